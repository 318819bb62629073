"""The moves that can still be taken back, and who may take them."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import Event, Line, SeatId, Undo
from dreamtable.core.message import Text, clipped, msg
from dreamtable.core.sitting import Sitting
from dreamtable.table.journal import Entry

DEPTH = 20
"""Stored games replay their undos, so this may grow but never shrink."""

# Before Python 3.12, looking up an enum's member costs as much as a call.
_SECRET, _AGREED = Undo.SECRET, Undo.AGREED
_INDEPENDENT = attrgetter("independent")


class Written(Struct, frozen=True, gc=False):
    """A line, and the entry that its readers share."""

    entry: Entry
    line: Line

    def strike(self) -> None:
        """Mark it as undone for every reader, and take out any secret that it gave away."""
        self.entry.struck = True
        self.redact()

    def redact(self) -> None:
        """Take out its secret. The move itself stands."""
        self.entry.picture = None
        if self.line.redacted is not None:
            self.entry.text, self.entry.data = self.line.redacted, None


class Asides(NamedTuple):
    """Events that undo passes over, chained so that adding some never copies the rest."""

    earlier: "Asides | None"
    events: tuple[Event, ...]


def _unchained(asides: Asides | None) -> tuple[Event, ...]:
    batches = []
    while asides is not None:
        asides, events = asides
        batches.append(events)
    return tuple(event for events in reversed(batches) for event in events)


class Step(Struct, frozen=True, gc=False):
    """One game command, with the `replies` of stand-ins to it.

    `summary` is the move as everyone heard of it, less any secret; None if they did not.
    `asides` came after it and survive its undoing. It keeps its `events` only if they are
    independent, so that they can be evolved again when an earlier move is undone.
    """

    number: int
    seat: SeatId
    before: Any
    undo: Undo
    written: tuple[Written, ...]
    summary: Text | None
    events: tuple[Event, ...] = ()
    replies: tuple[Written, ...] = ()
    asides: Asides | None = None


def _summary(written: Sequence[Written]) -> Text | None:
    speech = None
    for each in written:
        if (line := each.line).to is None:
            # What was done names a move better than what was said along with it.
            if line.seat is None:
                return clipped(line.text if line.redacted is None else line.redacted, 120)
            speech = speech or each.entry
    return msg("{name} speaks.", name=speech.name) if speech else None


class History(Struct, frozen=True, gc=False):
    """The latest steps, oldest first, and how many there have ever been."""

    steps: tuple[Step, ...] = ()
    taken: int = 0

    def passed_over(self, seat: SeatId) -> int:
        """How many of the latest steps are other people's independent secrets, which stand."""
        count = 0
        for step in reversed(self.steps):
            if not (step.events and step.undo is _SECRET and step.seat != seat):
                break
            count += 1
        return count

    def latest_for(self, seat: SeatId) -> Step | None:
        """What this seat's undo would take back."""
        at = len(self.steps) - self.passed_over(seat)
        return self.steps[at - 1] if at else None

    def after(
        self, seat: SeatId, before: Any, undo: Undo, events: list[Event], written: list[Written]
    ) -> "History":
        """With a person's move on top."""
        if (summary := _summary(written)) is None:
            undo = max(undo, _SECRET)
        kept = tuple(events) if all(map(_INDEPENDENT, events)) else ()
        step = Step(self.taken + 1, seat, before, undo, tuple(written), summary, kept)
        return History((*self.steps[1 - DEPTH :], step), step.number)

    def after_stand_in(self, undo: Undo, written: list[Written]) -> "History":
        """A stand-in's move goes with the one that led to it, or it would only be made again."""
        if not self.steps:
            return self
        step = self.steps[-1]
        undo = max(step.undo, undo) if undo is _AGREED else step.undo
        replies = (*step.replies, *written)
        summary = _summary(step.written) or _summary(replies)
        return self._topped(replace(step, undo=undo, summary=summary, events=(), replies=replies))

    def after_aside(self, events: tuple[Event, ...]) -> "History":
        """With events that undo will pass over."""
        if not self.steps:
            return self
        return self._topped(replace(self.steps[-1], asides=Asides(self.steps[-1].asides, events)))

    def undone(self, past: int, evolve: Callable[[Any, Event], Any]) -> tuple["History", Step, Any]:
        """Without the step that lies under the latest `past`: the rest, that step, and the state.

        Its asides must survive the next undo too.
        """
        at = len(self.steps) - 1 - past
        step = self.steps[at]
        asides = _unchained(step.asides)
        steps = History(self.steps[:at]).after_aside(asides).steps
        state = reduce(evolve, asides, step.before)
        for later in self.steps[at + 1 :]:
            steps += (replace(later, before=state),)
            state = reduce(evolve, later.events + _unchained(later.asides), state)
        return History(steps, self.taken), step, state

    def closed(self) -> "History":
        """With nothing left to take back."""
        return History((), self.taken)

    def _topped(self, step: Step) -> "History":
        return History((*self.steps[:-1], step), self.taken)


def undo_line(step: Step, seat: SeatId, name: str) -> Line:
    """The news of an undo, for all who heard of the move: their journals have changed."""
    if summary := step.summary:
        return Line("undo", msg("{name} takes back: {move}", name=name, move=summary))
    heard: Sequence[SeatId] = [
        reader for each in step.written + step.replies for reader in each.line.to or ()
    ]
    return Line("undo", msg("{name} takes back a secret move.", name=name), to=(seat, *heard))


def may_undo(step: Step, seat: SeatId, gm: SeatId | None) -> bool:
    """Whether this seat may undo the step, or ask to."""
    if seat == step.seat:
        return True
    return gm in (None, seat) and step.undo is not _SECRET and step.summary is not None


def must_agree(
    step: Step, seat: SeatId, gm: SeatId | None, sitting: Sitting[Any]
) -> tuple[SeatId, ...]:
    """Whose agreement this seat needs. Without it, undo would be a reroll at no cost."""
    if step.undo is not _AGREED:
        return ()
    return tuple([other for other in ((gm,) if gm else sitting.people) if other != seat])
