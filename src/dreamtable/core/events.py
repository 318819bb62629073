"""Events are what is stored. Lines are what players are told of them."""

from enum import IntEnum
from typing import Any, ClassVar

from msgspec import Struct

from dreamtable.core.message import Text
from dreamtable.core.pictures import Picture

SeatId = str


class Undo(IntEnum):
    """What it takes to take an event back. A command takes the highest among its events."""

    ASIDE = 0
    """Undo passes over it, and evolves it again on the earlier state: notes, preferences."""
    PLAIN = 1
    SECRET = 2
    """Only its owner can take it back."""
    AGREED = 3
    """A roll or a reveal: it needs the GM, or everyone where there is none."""
    NEVER = 4
    """Nothing up to and including this can be taken back."""


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """Something that happened, with its consequences.

    Each subclass names its own `tag`. Tags, field names and defaults are a stored format.
    """

    undo: ClassVar[Undo] = Undo.PLAIN
    independent: ClassVar[bool] = False
    """It evolves on any earlier state. If it is secret too, others' undos reach past it."""


class Evolved(list[Event]):
    """Events with the state after each, from a game that evolves them while it decides.

    `decide` may return one, and the table then evolves none of them a second time.
    """

    __slots__ = ("states",)

    def __init__(self) -> None:
        self.states: list[Any] = []

    def add(self, event: Event, state: Any) -> None:
        """An event, and the state that `evolve` gave for it."""
        self.append(event)
        self.states.append(state)


class Line(Struct, frozen=True, gc=False):
    """A line of the journal.

    `text` reads whole by itself, except that speech leaves its speaker to `seat`. `kind` picks
    its look. `to` lists the only seats that get it; None is everyone, watchers included.
    `data` holds figures for a screen or a keepsake, and goes wherever the line goes.

    A line that gives away a secret has a `redacted` wording, which says only what kind of thing
    happened. Undo labels use it and, once the move is undone, it replaces `text` and `data`.
    Past the reach of undo, a line that `retracts` a `key` does the same to the earlier lines with
    that key. It must go to everyone who read them.

    Only those who hold a line can fetch its `picture`. Undoing or retracting it takes that away.
    """

    kind: str
    text: Text
    seat: SeatId | None = None
    to: tuple[SeatId, ...] | None = None
    data: Any = None
    redacted: Text | None = None
    speaker: Text | None = None
    """Who is speaking, if the seat is speaking as somebody else."""
    key: str = ""
    retracts: str = ""
    picture: Picture | None = None
