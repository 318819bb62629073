"""The tables that new missions are rolled from.

In any entry, {dreamer} stands for the dreamer's short name and {target} for the target's.
"""

import re
from typing import Annotated

from msgspec import Meta, field, json

from dreamtable.core.pictures import Picture
from dreamtable.games.dreamscapes.schema.depths import Depths
from dreamtable.games.dreamscapes.schema.missions import Clock, Hazard
from dreamtable.games.dreamscapes.schema.moves import Move, Oddity, Question, ThirdWay
from dreamtable.games.dreamscapes.schema.values import (
    Aside,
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

SECRETS = ("target", "twist")

_TABLE = Meta(min_length=1, max_length=200)
_OPTIONAL_TABLE = Meta(max_length=200)
_Questions = Annotated[tuple[Question, ...], Meta(max_length=4)]
_NAMES = ("dreamer", "target")


class Scene(Tagged, frozen=True):
    """A place. Each of `nooks` begins a clue's sentence, such as "Under the blotter"."""

    name: Name
    text: Prose
    nooks: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=6)]
    note: Aside = ""
    oddity: Oddity | None = None


class Dreamer(Tagged, frozen=True):
    """`name` is the short one, such as Mrs Okafor. `stake` is why Control cares.

    The road through their dream runs through three of their own `places`.
    """

    name: Name
    text: Prose
    stake: Prose
    picture: Picture | None = None
    places: Annotated[dict[Id, Scene], Meta(max_length=12)] = field(default_factory=dict)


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
    questions: _Questions = ()

    def __post_init__(self) -> None:
        _check_secrets(self.questions)


class Quarry(Tagged, frozen=True):
    """A target. `charge` is what Control holds against it; `text` is read on finding it.

    `name` goes inside sentences, and `heading` stands alone. It is found in its `lair`.
    """

    name: Name
    title: Name
    charge: Prose
    text: Prose
    truth: Prose
    clues: Leads
    deleted: Prose
    spared: Prose
    heading: Name | None = None
    lair: Scene | None = None
    questions: _Questions = ()
    third_way: ThirdWay | None = None

    def __post_init__(self) -> None:
        _check_secrets(self.questions)
        for id in self.third_way.needs if self.third_way else ():
            check_known("third_way.needs", id, SECRETS, "secret in a rolled dream")


class LawMove(Part, frozen=True):
    """What invoking one of the `laws` does. `law` is that line, word for word."""

    law: Prose
    move: Move


class WayEntry(Tagged, frozen=True):
    """A way that only the class it `needs` can open. It may join any two places."""

    needs: Id
    sign: Prose
    text: Prose


class Phrases(Part, frozen=True):
    """The words that join entries together. Down deeper, `somebody` is the dreamer's name."""

    orders: Prose = "Find {target}, and use your stamp."
    story: Prose = "What is the story of {target}?"
    found: Prose = "{nook} you find {clue}"
    heard: Prose = "{speaker}, in confidence: “{clue}”"
    held: Prose = "You hold the dream still. {clue}"
    passer_by: Name = "A passer-by"
    somebody: Name = "Somebody"

    def __post_init__(self) -> None:
        own = {"found": ("nook", "clue"), "heard": ("speaker", "clue"), "held": ("clue",)}
        for name in self.__struct_fields__:
            _check_blanks(f"tables.phrases.{name}", getattr(self, name), own.get(name, ()) + _NAMES)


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
    law_moves: Annotated[dict[Id, LawMove], _OPTIONAL_TABLE] = field(default_factory=dict)
    ways: Annotated[dict[Id, WayEntry], _OPTIONAL_TABLE] = field(default_factory=dict)
    phrases: Phrases = field(default_factory=Phrases)
    deeper: Depths = field(default_factory=Depths)

    def __post_init__(self) -> None:
        _check_blanks("tables.deeper", self.deeper, ())
        for name in self.__struct_fields__:
            table = getattr(self, name)
            if isinstance(table, dict):
                for id, entry in table.items():
                    _check_blanks(f"tables.{name}.{id}", entry, _NAMES)
            elif isinstance(table, tuple):
                _check_blanks(f"tables.{name}", table, _NAMES)


def _check_blanks(key: str, entry: object, known: tuple[str, ...]) -> None:
    for blank in BLANK.findall(json.encode(entry, enc_hook=str).decode()):
        check_known(key, blank, known, "word to put in braces")


def _check_secrets(questions: tuple[Question, ...]) -> None:
    for about in filter(None, (question.about for question in questions)):
        check_known("questions.about", about, SECRETS, "secret in a rolled dream")
