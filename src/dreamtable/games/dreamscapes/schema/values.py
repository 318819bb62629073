"""The kinds of value that every part of a pack is made from."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from dreamtable.core.passages import PROSE
from dreamtable.core.spelling import suggestion
from dreamtable.core.text import quoted
from dreamtable.core.topics import Topics

Id = Annotated[
    str,
    Meta(
        pattern=r"\A[a-z0-9][a-z0-9_-]{0,39}\Z",
        description="a short name in small letters, digits and hyphens, such as night-porter",
    ),
]
Dice = Annotated[
    str,
    Meta(
        pattern=r"\A[1-9]?d([2-9]|1[0-9]|20)(\+[1-9]?[0-9])?\Z",
        description="dice such as d6, 2d6 or d8+2",
    ),
]
Name = Annotated[str, Meta(min_length=1, max_length=80, extra=PROSE)]
Prose = Annotated[str, Meta(min_length=1, max_length=2000, extra=PROSE)]
Aside = Annotated[str, Meta(max_length=2000, extra=PROSE)]
PersonName = Annotated[str, Meta(min_length=1, max_length=80)]
Names = Annotated[tuple[PersonName, ...], Meta(min_length=1, max_length=200)]
Lines = Annotated[tuple[Prose, ...], Meta(min_length=1, max_length=200)]

Face = Annotated[int, Meta(ge=1, le=20)]
Defence = Annotated[int, Meta(ge=2, le=21)]
HitPoints = Annotated[int, Meta(ge=1, le=200)]
Beats = Annotated[int, Meta(ge=0, le=300)]

Attribute = Literal["intelligence", "willpower", "charisma"]
Save = Literal["hazards", "trauma", "glitches", "hacking", "malfunction"]

Reference = tuple[str, str, Collection[str], str]
_MOST_COMPLAINTS = 50


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part of a pack. A misspelt key is a mistake to report, never one to pass over."""


class Tagged(Part, frozen=True, kw_only=True):
    """A part that is left out at a table that has ruled out any of its `topics`."""

    topics: Topics = ()


class Throw(NamedTuple):
    """`Dice` as numbers: 2d6+1 is 2, 6 and 1."""

    number: int
    sides: int
    bonus: int


@lru_cache(maxsize=256)
def throw_of(dice: str) -> Throw:
    """The numbers in a pack's `Dice`."""
    number, _, rest = dice.partition("d")
    sides, _, bonus = rest.partition("+")
    return Throw(int(number or 1), int(sides), int(bonus or 0))


def check_known(key: str, value: str, known: Collection[str], noun: str) -> None:
    """Complain unless `value`, found at `key`, is one of the `known` things called `noun`."""
    check_all_known([(key, value, known, noun)])


def check_all_known(references: Iterable[Reference]) -> None:
    """`check_known` for many at once, with a line for each complaint."""
    complaints = (
        f"`{key}` names {quoted(value)}, but there is no such {noun}.{suggestion(value, known)}"
        for key, value, known, noun in references
        if value not in known
    )
    if listed := "\n".join(islice(complaints, _MOST_COMPLAINTS)):
        raise ValueError(listed)
