"""A mission, in a form that a GM can read, a program can run and one page can hold."""

from typing import Annotated

from msgspec import Meta, field
from msgspec.structs import force_setattr, replace

from dreamtable.core.pictures import Picture
from dreamtable.core.topics import Topics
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
    """`text` is read aloud. Each agent saves once; failure costs `harm` in HP, or a condition."""

    text: Prose
    save: Save
    harm: Dice | None = None
    condition: Id | None = None

    def __post_init__(self) -> None:
        if self.harm is None and self.condition is None:
            raise ValueError("a hazard needs `harm`, a `condition`, or both")


class Place(Part, frozen=True):
    """`text` is read aloud, and `note` is for the GM alone.

    `links` run both ways. `foes` says how many of each foe or resident a team of four meets.
    `at` is where the workshop's map draws it: hundredths of the way across, and down.
    """

    name: Name
    text: Aside = ""
    note: Aside = ""
    links: Annotated[tuple[Id, ...], Meta(max_length=12)] = ()
    foes: Annotated[dict[Id, Annotated[int, Meta(ge=1, le=12)]], Meta(max_length=6)] = field(
        default_factory=dict
    )
    hazard: Hazard | None = None
    at: tuple[Percent, Percent] | None = None
    picture: Picture | None = None


class Clue(Part, frozen=True):
    """`text` is read aloud to whoever finds it. With no `attribute` it is free on looking."""

    place: Id
    text: Prose
    attribute: Attribute | None = None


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


class Exit(Part, frozen=True):
    """The way out. `text` is read aloud on finding it. With no `place` it is at the target."""

    place: Id = ""
    text: Aside = ""


class Epilogues(Part, frozen=True):
    """Read aloud at the debrief. `late` is for when the clock runs out, or the team does."""

    deleted: Aside = ""
    spared: Aside = ""
    late: Aside = ""


class Mission(Part, frozen=True, kw_only=True):
    """One dream.

    Players are told `title`, `dreamer`, `orders`, `law` and the target's name at the outset, and
    begin at `start`. Each tick of the `clock` is read aloud; the last ends the dream. With no
    clock, time never runs out. `topics` is None until someone has gone through it for them.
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

    def __post_init__(self) -> None:
        if not self.exit.place:
            force_setattr(self, "exit", replace(self.exit, place=self.target.place))
        noun = f"place in {self.title}"
        check_all_known((key, place, self.places, noun) for key, place in self._places_named())
        reached = self.distances()
        for id in self.places:
            if id not in reached:
                raise ValueError(f"no `links` lead from `start` to `places.{id}` in {self.title}")

    def neighbours(self, place: str) -> tuple[str, ...]:
        """The places one step from this one."""
        links = self.places[place].links
        return tuple(
            id
            for id, other in self.places.items()
            if id != place and (id in links or place in other.links)
        )

    def distances(self) -> dict[str, int]:
        """How many steps each place is from the start, nearest first."""
        steps = {self.start: 0}
        queue = [self.start]
        for here in queue:
            for there in self.neighbours(here):
                if there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps

    def clues_at(self, place: str) -> tuple[tuple[str, int, Clue], ...]:
        """Each clue in a place, after its secret's id and its index among that secret's clues."""
        return tuple(
            (id, index, clue)
            for id, secret in self.secrets.items()
            for index, clue in enumerate(secret.clues)
            if clue.place == place
        )

    def _places_named(self) -> list[tuple[str, str]]:
        named = [
            ("start", self.start),
            ("target.place", self.target.place),
            ("exit.place", self.exit.place),
        ]
        for id, place in self.places.items():
            named += [(f"places.{id}.links", link) for link in place.links]
        for id, secret in self.secrets.items():
            named += [(f"secrets.{id}.clues", clue.place) for clue in secret.clues]
        return named
