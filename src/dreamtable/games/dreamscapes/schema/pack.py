"""The words and numbers of Dreamscapes & Deletions that a pack may change."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, field

from dreamtable.core.house_rules import HouseRules
from dreamtable.core.memo import ByIdentity
from dreamtable.core.passages import PROSE, LanguageCode, Translations
from dreamtable.core.pictures import Picture
from dreamtable.games.dreamscapes.schema.agents import AgentClass, Condition, Heart
from dreamtable.games.dreamscapes.schema.foes import Foe, Tier
from dreamtable.games.dreamscapes.schema.missions import Hazard, Mission
from dreamtable.games.dreamscapes.schema.tables import Tables
from dreamtable.games.dreamscapes.schema.values import (
    Aside,
    Id,
    Lines,
    Name,
    Names,
    Part,
    Prose,
    Reference,
    Tagged,
    check_all_known,
    check_known,
)

Cue = Literal["start", "target", "resident", "crisis", "debrief", "deletion"]


class Briefing(Tagged, frozen=True, kw_only=True, omit_defaults=False):
    """A handout. Lower stages come first. `when` tells the GM, alone, when to release it.

    With no GM it waits for its `cue`, in mission number `from_mission` or a later one. One that
    comes `before` a mission waits until that mission is next, and is given as it begins at latest.
    """

    stage: Annotated[int, Meta(ge=1, le=100)] = 1
    title: Name
    stamp: Annotated[str, Meta(max_length=80, extra=PROSE)] = ""
    text: Prose
    when: Aside = ""
    cue: Cue | None = None
    from_mission: Annotated[int, Meta(ge=1, le=100)] = 1
    before: Id | None = None
    picture: Picture | None = None


class AgentNames(Part, frozen=True):
    """An agent's name is one of each."""

    given: Names
    family: Names


class Oracle(Part, frozen=True):
    """Ways to answer a yes-or-no question when there is no GM."""

    yes_and: Lines
    yes: Lines
    yes_but: Lines
    no_but: Lines
    no: Lines
    no_and: Lines


class Control(Part, frozen=True):
    """Control's stock replies. `answers` lead in to a true answer; the rest stand alone."""

    items: Lines
    strikes: Lines
    answers: Lines
    exits: Lines
    rests: Lines
    refusals: Lines


class DreamscapesPack(Part, ByIdentity, frozen=True):
    """A setting for Dreamscapes & Deletions. `advice` is for a GM who has never run it."""

    title: Name
    credit: Prose
    setting: Prose
    advice: Lines
    heart: Heart
    classes: Annotated[dict[Id, AgentClass], Meta(min_length=1, max_length=20)]
    names: AgentNames
    conditions: Annotated[dict[Id, Condition], Meta(max_length=50)]
    tiers: Annotated[dict[Id, Tier], Meta(min_length=1, max_length=20)]
    foes: Annotated[dict[Id, Foe], Meta(min_length=1, max_length=200)]
    briefings: Annotated[dict[Id, Briefing], Meta(max_length=100)]
    missions: Annotated[dict[Id, Mission], Meta(min_length=1, max_length=50)]
    oracle: Oracle
    control: Control
    tables: Tables
    house_rules: HouseRules = field(default_factory=dict)
    language: LanguageCode = "en"
    translations: Translations = field(default_factory=dict)

    basics: ClassVar = ("title", "credit", "setting", "classes", "conditions")
    """The keys that every language translates: those that the playbooks print."""

    def __post_init__(self) -> None:
        self._check_ready_made()
        check_all_known(self._references())

    @property
    def may_outlive(self) -> Iterator[tuple[tuple[str, ...], str, str, str]]:
        """Keys that may name a dropped mission: each with that name, its table and its noun."""
        for id, briefing in self.briefings.items():
            if briefing.before:
                yield ("briefings", id, "before"), briefing.before, "missions", "mission"
        for id, mission in self.missions.items():
            for name, echo in mission.echoes.items():
                yield ("missions", id, "echoes", name, "after"), echo.after, "missions", "mission"

    def check_mission(self, mission: Mission) -> None:
        """Raise `ValueError` if a mission names a foe or a condition that this pack lacks."""
        check_all_known(self._mission_references(mission, "mission"))

    def _references(self) -> Iterator[Reference]:
        for id, foe in self.foes.items():
            yield f"foes.{id}.tier", foe.tier, self.tiers, "tier"
            if foe.rule and foe.rule.condition:
                yield f"foes.{id}.rule.condition", foe.rule.condition, self.conditions, "condition"
        for id, mission in self.missions.items():
            yield from self._mission_references(mission, f"missions.{id}")
        for id, hazard in self.tables.distortions.items():
            yield from self._hazard_references(hazard, f"tables.distortions.{id}")
        for id, resident in self.tables.residents.items():
            yield f"tables.residents.{id}.foe", resident.foe, self.foes, "foe"

    def _mission_references(self, mission: Mission, key: str) -> Iterator[Reference]:
        for id, place in mission.places.items():
            for foe in place.foes:
                yield f"{key}.places.{id}.foes", foe, self.foes, "foe"
            if place.hazard:
                yield from self._hazard_references(place.hazard, f"{key}.places.{id}.hazard")
        for id, echo in mission.echoes.items():
            for foe in echo.foes or ():
                yield f"{key}.echoes.{id}.foes", foe, self.foes, "foe"
            # A pack may drop the earlier mission, and then the echo never comes.
            if echo.visited and (earlier := self.missions.get(echo.after)):
                noun = f"place in {earlier.title}"
                yield f"{key}.echoes.{id}.visited", echo.visited, earlier.places, noun

    def _hazard_references(self, hazard: Hazard, key: str) -> Iterator[Reference]:
        if hazard.condition:
            yield f"{key}.condition", hazard.condition, self.conditions, "condition"

    def _check_ready_made(self) -> None:
        ages, rates = self.heart.ages, [str(rate) for rate in self.heart.resting]
        for class_id, playbook in self.classes.items():
            for id, agent in playbook.ready_made.items():
                key = f"classes.{class_id}.ready_made.{id}"
                check_known(f"{key}.resting", str(agent.resting), rates, "rate in `heart.resting`")
                if agent.age not in ages:
                    raise ValueError(
                        f"`{key}.age` is {agent.age}, but `heart.age` gives {ages[0]} to {ages[-1]}"
                    )
