"""The tables that new missions are rolled from.

In any entry, {dreamer} stands for the dreamer's short name and {target} for the target's.
"""

import re
from typing import Annotated

from msgspec import Meta, json

from dreamtable.core.pictures import Picture
from dreamtable.games.dreamscapes.schema.missions import Clock, Hazard
from dreamtable.games.dreamscapes.schema.values import (
    Id,
    Lines,
    Name,
    Part,
    Prose,
    Tagged,
    check_known,
)

PLACES_ROLLED = 6
BLANK = re.compile(r"\{([\w ]{1,40})\}")

_TABLE = Meta(min_length=1, max_length=200)


class Dreamer(Tagged, frozen=True):
    """`name` is the short one, such as Mrs Okafor. `stake` is why Control cares."""

    name: Name
    text: Prose
    stake: Prose
    picture: Picture | None = None


class Scene(Tagged, frozen=True):
    """A place. Each of `nooks` begins a clue's sentence, such as "Under the blotter"."""

    name: Name
    text: Prose
    note: Prose
    nooks: tuple[Name, Name]


class Resident(Tagged, frozen=True):
    """One of the pack's foes, and what it is `doing` when the team walks in."""

    foe: Id
    doing: Prose
    number: Annotated[int, Meta(ge=1, le=12)] = 1


class Leads(Part, frozen=True):
    """Three clues to one truth. `found` is a thing, to follow a nook; the others are sentences.

    `found` is free. `noticed` takes Intelligence or Willpower, and `heard` takes Charisma.
    """

    found: Prose
    noticed: Prose
    heard: Prose


class Twist(Tagged, frozen=True):
    """A secret, with a sentence for the epilogue of each choice."""

    question: Prose
    truth: Prose
    clues: Leads
    deleted: Prose
    spared: Prose


class Quarry(Tagged, frozen=True):
    """A target. `charge` is what Control holds against it; `text` is read on finding it."""

    name: Name
    title: Name
    charge: Prose
    text: Prose
    truth: Prose
    clues: Leads
    deleted: Prose
    spared: Prose


class Waking(Tagged, frozen=True):
    """A clock, and the epilogue for when it runs out."""

    ticks: Clock
    late: Prose


class Tables(Part, frozen=True):
    """Everything that the generator picks from."""

    dreamers: Annotated[dict[Id, Dreamer], _TABLE]
    places: Annotated[dict[Id, Scene], Meta(min_length=PLACES_ROLLED, max_length=200)]
    distortions: Annotated[dict[Id, Hazard], _TABLE]
    laws: Lines
    residents: Annotated[dict[Id, Resident], _TABLE]
    targets: Annotated[dict[Id, Quarry], _TABLE]
    twists: Annotated[dict[Id, Twist], _TABLE]
    clocks: Annotated[dict[Id, Waking], _TABLE]
    exits: Lines

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            table = getattr(self, name)
            entries = table.items() if isinstance(table, dict) else [("", table)]
            for id, entry in entries:
                for blank in BLANK.findall(json.encode(entry, enc_hook=str).decode()):
                    key = f"tables.{name}.{id}".rstrip(".")
                    check_known(key, blank, ("dreamer", "target"), "word to put in braces")
