"""A mission, in a form that a GM can read, a program can run and one page can hold."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import force_setattr, replace

from dreamtable.core.memo import ByIdentity
from dreamtable.core.pictures import Picture
from dreamtable.core.topics import Topics
from dreamtable.games.dreamscapes.schema.echoes import Company, Echo
from dreamtable.games.dreamscapes.schema.moves import Move, Oddity, Questions, ThirdWay
from dreamtable.games.dreamscapes.schema.values import (
    Aside,
    Attribute,
    Dice,
    Id,
    Name,
    Part,
    Prose,
    Save,
    Tagged,
    check_all_known,
)

Clock = Annotated[tuple[Prose, ...], Meta(min_length=3, max_length=12)]
Percent = Annotated[int, Meta(ge=0, le=100)]


class Hazard(Tagged, frozen=True):
    """`text` is read aloud. Each agent saves once; failure costs `harm` in HP, or a condition.

    `careful` and `reckless` say in a few words what an agent does to save in that manner.
    """

    text: Prose
    save: Save
    harm: Dice | None = None
    condition: Id | None = None
    careful: Name | None = None
    reckless: Name | None = None

    def __post_init__(self) -> None:
        if self.harm is None and self.condition is None:
            raise ValueError("a hazard needs `harm`, a `condition`, or both")


class Way(Part, frozen=True):
    """A way `to` another place that only an agent of the class it `needs` can open.

    `sign` is read aloud to any team that comes upon it, from either end, and `text` when it is
    opened. From then on it is a link like any other, for the whole team. A pack that drops the
    class leaves the way shut.
    """

    to: Id
    needs: Id
    sign: Prose
    text: Prose


class Place(Part, frozen=True):
    """`text` is read aloud, and `note` is for the GM alone.

    `links` run both ways. `foes` says how many of each foe or resident a team of four meets.
    `at` is where the workshop's map draws it: hundredths of the way across, and down. With no
    GM, a `steady` place never has a distortion rolled for it.
    """

    name: Name
    text: Aside = ""
    note: Aside = ""
    links: Annotated[tuple[Id, ...], Meta(max_length=12)] = ()
    foes: Company = field(default_factory=dict)
    hazard: Hazard | None = None
    ways: Annotated[tuple[Way, ...], Meta(max_length=4)] = ()
    at: tuple[Percent, Percent] | None = None
    picture: Picture | None = None
    oddity: Oddity | None = None
    steady: bool = False


class Clue(Part, frozen=True):
    """`text` is read aloud to whoever finds it. With no `attribute` it is free on looking.

    `careful` and `reckless` say in a few words how it is looked for in that manner, such as "Read
    every file in order" and "Tip the cabinet out". They are shown first, so they give nothing away.
    """

    place: Id
    text: Prose
    attribute: Attribute | None = None
    careful: Name | None = None
    reckless: Name | None = None


class Secret(Part, frozen=True):
    """`question` gives nothing away. `truth` is for the GM, until the clues have told it."""

    question: Prose
    truth: Prose
    clues: Annotated[tuple[Clue, ...], Meta(max_length=6)] = ()


class Target(Part, frozen=True):
    """What Control wants deleted. `name` is in the orders; `text` is read aloud on finding it."""

    name: Name
    place: Id
    text: Aside = ""
    questions: Questions = ()
    third_way: ThirdWay | None = None


class Exit(Part, frozen=True):
    """The way out. `text` is read aloud on finding it. With no `place` it is at the target."""

    place: Id = ""
    text: Aside = ""


class Epilogues(Part, frozen=True):
    """Read aloud at the debrief. `late` is for when the clock runs out, or the team does."""

    deleted: Aside = ""
    spared: Aside = ""
    late: Aside = ""


class Mission(Part, ByIdentity, frozen=True, kw_only=True):
    """One dream.

    Players are told `title`, `dreamer`, `orders`, `law` and the target's name at the outset, and
    begin at `start`. Each tick of the `clock` is read aloud; the last ends the dream. With no
    clock, time never runs out. `topics` is None until someone has gone through it for them.

    `law_move` is what invoking the law does. Without one, it gets the team past foes on a
    Willpower roll. `echoes` are what comes back from earlier missions. With no GM, each new place
    adds `strain` beats to every heart, but never past its maximum.
    """

    title: Name
    dreamer: Prose
    orders: Aside = ""
    law: Aside = ""
    start: Id
    target: Target
    exit: Exit = Exit()
    places: Annotated[dict[Id, Place], Meta(min_length=1, max_length=20)]
    secrets: Annotated[dict[Id, Secret], Meta(max_length=10)] = field(default_factory=dict)
    clock: Annotated[tuple[Prose, ...], Meta(max_length=12)] = ()
    epilogues: Epilogues = Epilogues()
    topics: Topics | None = None
    dreamer_picture: Picture | None = None
    law_move: Move | None = None
    strain: Annotated[int, Meta(ge=0, le=30)] = 0
    echoes: Annotated[dict[Id, Echo], Meta(max_length=60)] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.exit.place:
            force_setattr(self, "exit", replace(self.exit, place=self.target.place))
        noun = f"place in {self.title}"
        check_all_known((key, place, self.places, noun) for key, place in self._places_named())
        noun = f"secret in {self.title}"
        check_all_known((key, id, self.secrets, noun) for key, id in self._secrets_named())
        reached = self.distances()
        for id in self.places:
            if id not in reached:
                raise ValueError(f"no `links` lead from `start` to `places.{id}` in {self.title}")
        self._check_ways()

    def neighbours(self, place: str, opened: Collection[Way] = ()) -> tuple[str, ...]:
        """The places one step from this one, by links and by the ways that have been `opened`."""
        near = {*self.places[place].links}
        if opened:
            near.update(there for there, way in self.ways_at(place) if way in opened)
        return tuple(
            id
            for id, other in self.places.items()
            if id != place and (id in near or place in other.links)
        )

    def ways(self) -> tuple[tuple[str, Way], ...]:
        """Every way that needs a class, after the place that it is written under."""
        return tuple((id, way) for id, place in self.places.items() for way in place.ways)

    def ways_at(self, place: str) -> tuple[tuple[str, Way], ...]:
        """The ways with one end in this place, each after its other end."""
        return tuple(
            (way.to if id == place else id, way) for id, way in self.ways() if place in (id, way.to)
        )

    def distances(self, *, by_ways: bool = True) -> dict[str, int]:
        """How many steps each place is from the start, nearest first."""
        opened = [way for _, way in self.ways()] if by_ways else []
        steps = {self.start: 0}
        queue = [self.start]
        for here in queue:
            for there in self.neighbours(here, opened):
                if there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps

    def _check_ways(self) -> None:
        """Whatever its classes, a team can finish the mission."""
        for id, way in self.ways():
            ends = [there for there, _ in self.ways_at(id)]
            if way.to in (id, *self.neighbours(id)) or ends.count(way.to) > 1:
                raise ValueError(f"`places.{id}.ways` has a way to `{way.to}`, which needs none")
        for id, echo in self.echoes.items():
            for there, _ in self.ways_at(echo.place):
                if there in echo.links:
                    raise ValueError(f"`echoes.{id}.links` names `{there}`, which has a way to it")
        open_to_all = self.distances(by_ways=False)
        for key, id in (("target", self.target.place), ("exit", self.exit.place)):
            if id not in open_to_all:
                raise ValueError(
                    f"`links` alone must lead from `start` to the `{key}` in {self.title}, "
                    "since a team may have nobody who can open its `ways`"
                )

    def clues_at(self, place: str) -> tuple[tuple[str, int, Clue], ...]:
        """Each clue in a place, after its secret's id and its index among that secret's clues."""
        return tuple(
            (id, index, clue)
            for id, secret in self.secrets.items()
            for index, clue in enumerate(secret.clues)
            if clue.place == place
        )

    def echoes_at(self, place: str) -> tuple[str, ...]:
        """What the echoes add to a place's text."""
        return tuple(e.text for e in self.echoes.values() if e.place == place and e.text)

    def names_of(self, place: str) -> set[str]:
        """Every name that a place may go by, with or without its echoes."""
        others = (e.name for e in self.echoes.values() if e.place == place and e.name)
        return {self.places[place].name, *others}

    def _secrets_named(self) -> list[tuple[str, str]]:
        target = self.target
        named = [("target.questions.about", each.about) for each in target.questions if each.about]
        needs = target.third_way.needs if target.third_way else ()
        return named + [("target.third_way.needs", id) for id in needs]

    def _places_named(self) -> list[tuple[str, str]]:
        named = [
            ("start", self.start),
            ("target.place", self.target.place),
            ("exit.place", self.exit.place),
        ]
        for id, place in self.places.items():
            named += [(f"places.{id}.links", link) for link in place.links]
            named += [(f"places.{id}.ways", way.to) for way in place.ways]
        for id, secret in self.secrets.items():
            named += [(f"secrets.{id}.clues", clue.place) for clue in secret.clues]
        for id, echo in self.echoes.items():
            named += [(f"echoes.{id}.place", echo.place)]
            named += [(f"echoes.{id}.links", link) for link in echo.links]
        return named
