"""The moves that can still be taken back, and who may take them."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.sitting import Sitting
from dreamtable.core.text import shortened
from dreamtable.table.journal import Entry

DEPTH = 20
"""Stored games replay their undos, so this may grow but never shrink."""


class Step(Struct, frozen=True, gc=False):
    """One game command. `asides` came after it and survive its undoing."""

    number: int
    seat: SeatId
    before: Any
    undo: Undo
    entries: tuple[Entry, ...]
    asides: tuple[Event, ...] = ()

    @property
    def summary(self) -> str | None:
        """The move as everyone heard of it; None if they did not."""
        for entry in self.entries:
            if not entry.private:
                return f"{entry.name} speaks." if entry.seat else shortened(str(entry.text), 120)
        return None


class History(Struct, frozen=True, gc=False):
    """The latest steps, oldest first, and how many there have ever been."""

    steps: tuple[Step, ...] = ()
    taken: int = 0

    @property
    def latest(self) -> Step | None:
        """What undo would take back."""
        return self.steps[-1] if self.steps else None

    def after(self, seat: SeatId, before: Any, undo: Undo, entries: list[Entry]) -> "History":
        """With a person's move on top."""
        if all(entry.private for entry in entries):
            undo = max(undo, Undo.SECRET)
        step = Step(self.taken + 1, seat, before, undo, tuple(entries))
        return History((*self.steps[1 - DEPTH :], step), step.number)

    def after_stand_in(self, undo: Undo, entries: list[Entry]) -> "History":
        """A stand-in's move goes with the one that led to it, or it would only be made again."""
        if not self.steps:
            return self
        step = self.steps[-1]
        undo = max(step.undo, undo) if undo is Undo.AGREED else step.undo
        return self._topped(replace(step, undo=undo, entries=(*step.entries, *entries)))

    def after_aside(self, events: tuple[Event, ...]) -> "History":
        """With events that undo will pass over."""
        if not self.steps:
            return self
        return self._topped(replace(self.steps[-1], asides=self.steps[-1].asides + events))

    def undone(self) -> "History":
        """Without the latest step. Its asides must survive the next undo too."""
        return History(self.steps[:-1], self.taken).after_aside(self.steps[-1].asides)

    def closed(self) -> "History":
        """With nothing left to take back."""
        return History((), self.taken)

    def _topped(self, step: Step) -> "History":
        return History((*self.steps[:-1], step), self.taken)


def may_undo(step: Step, seat: SeatId, gm: SeatId | None) -> bool:
    """Whether this seat may undo the step, or ask to."""
    if seat == step.seat:
        return True
    if step.undo is Undo.SECRET or step.summary is None:
        return False
    return gm is None or seat == gm


def must_agree(
    step: Step, seat: SeatId, gm: SeatId | None, sitting: Sitting[Any]
) -> tuple[SeatId, ...]:
    """Whose agreement this seat needs. Without it, undo would be a reroll at no cost."""
    if step.undo is not Undo.AGREED:
        return ()
    return tuple(other for other in ((gm,) if gm else sitting.people) if other != seat)
