"""What a game tells the workshop beyond its schema. A game's `workshop` part has a `GUIDE`."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from dreamtable.catalogue import part_of
from dreamtable.core.message import Text, msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.sitting import Sitting
from dreamtable.printing.kit import Kit, Order

Path = tuple[str | int, ...]
"""The keys and indexes that lead to a value in a pack."""


class Note(Struct, frozen=True):
    """Something to say beside the value at `path`."""

    path: Path
    text: Text


class About(NamedTuple):
    """How a key is asked for. `names` is where its ids come from; a `*` is as in its own path."""

    label: Text
    hint: Text = ""
    names: str = ""
    rolls: bool = False


class Figure(Struct, frozen=True):
    """How often something happened in the simulated games, from 0 to 1."""

    label: Text
    share: float


class Difficulty(Struct, frozen=True):
    """`level` runs from 0, easy, to 3. `basis` says who played, and how often."""

    level: int
    rating: Text
    figures: tuple[Figure, ...]
    basis: Text


class Guide:
    """A game with no guide of its own still gets forms, from its schema alone."""

    about: ClassVar[Mapping[str, About]] = {}
    """By `Struct.key`, or by `key` wherever it is found."""
    choices: ClassVar[Mapping[str, Text]] = {}
    """The labels of fixed choices, by `key.value` or by value."""

    def advice(self, pack: Any) -> Iterable[Note]:
        """What would make a playable pack better."""
        return ()

    def roll(self, sitting: Sitting[Any], draft: dict[str, Any], path: Path, dice: Random) -> Any:
        """A new value for a path in a draft, which may be unfinished."""
        raise cannot_roll()

    def difficulty(self, state: Any, sitting: Sitting[Any], path: Path) -> Difficulty:
        """How this table would fare with what is at `path` in the sitting's pack."""
        raise Refusal("bad_request", msg("There is nothing here to simulate."))

    def kit(self, order: Order, path: Path) -> Kit:
        """The printed pages that hold what is at `path`."""
        raise Refusal("no_handouts", msg("This game has no handouts."))


def cannot_roll() -> Refusal:
    """For a path with no table to roll on."""
    return Refusal("bad_request", msg("There is nothing to roll for that."))


def guide_of(game: str) -> Guide:
    """A game's guide."""
    part = part_of(game, "workshop")
    return part.GUIDE if part else Guide()
