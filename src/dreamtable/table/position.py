"""Everything about a table but its journal, and how one command's events move it on."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import Event, Evolved, Line, SeatId, Undo
from dreamtable.core.game import AnyGame
from dreamtable.table import events as happened
from dreamtable.table.events import TableEvent
from dreamtable.table.history import History, Written, undo_line
from dreamtable.table.journal import Entry
from dreamtable.table.membership import Membership, evolve
from dreamtable.table.narration import narrate

_REVISIONS = (happened.Undone, happened.Erased)


class Record(Struct, frozen=True, gc=False):
    """One command's events: the unit that is stored. An anonymous one has no seat."""

    seat: SeatId | None
    events: Sequence[Event]


class Position(Struct, frozen=True, gc=False):
    """`play` is the game's state. `retaken` counts how often undo has revived a seat's offer."""

    membership: Membership
    play: Any
    history: History = History()
    retaken: Mapping[tuple[SeatId, str], int] = {}


class Advance:
    """The position after a record, and what the journal is to be told. It changes nothing."""

    def __init__(
        self, game: AnyGame, before: Position, record: Record, packs: Mapping[str, Any]
    ) -> None:
        self.game, self.record, self.packs = game, record, packs
        self.membership, self.play = before.membership, before.play
        self.history, self.retaken = before.history, before.retaken
        self.told: list[tuple[Entry, tuple[SeatId, ...] | None]] = []
        self.struck: tuple[Written, ...] = ()
        self.keyed: tuple[Written, ...] = ()
        self.revises = False
        played: list[Event] = []
        written: list[Written] = []
        states = record.events.states if isinstance(record.events, Evolved) else None
        for at, event in enumerate(record.events):
            if isinstance(event, TableEvent):
                self._at_table(event)
            else:
                played.append(event)
                self.play = states[at] if states else game.evolve(self.play, event)
                lines = game.narrate(self.play, self.membership.sitting, event)
                written += map(self._tell, lines)
        if played:
            self._remember(before.play, played, written)
        self._note_who_is_here(before, bool(played))

    @property
    def position(self) -> Position:
        """Where the table would stand."""
        return Position(self.membership, self.play, self.history, self.retaken)

    def _note_who_is_here(self, before: Position, played: bool) -> None:
        membership, seat = self.membership, self.record.seat
        in_lobby = self.game.stage(before.play) == "lobby"
        if in_lobby and played and self.game.stage(self.play) != "lobby":
            self.membership = membership.seen_by(*membership.members)
        # Just sitting down in the lobby does not make strangers of those who come next.
        elif not in_lobby or seat in before.membership.members:
            self.membership = membership.seen_by(seat)

    def _tell(self, line: Line) -> Written:
        name = line.speaker or (self.membership.sitting.names[line.seat] if line.seat else None)
        private = line.to is not None
        entry = Entry(line.kind, line.text, line.seat, name, private, False, line.data)
        entry.picture = line.picture
        self.told.append((entry, line.to))
        written = Written(entry, line)
        if line.key or line.retracts:
            self.keyed += (written,)
            self.revises |= bool(line.retracts)
        return written

    def _at_table(self, event: TableEvent) -> None:
        sitting = self.membership.sitting
        self.membership = evolve(self.membership, event)
        for line in narrate(self.membership, event):
            self._tell(line)
        self.revises |= isinstance(event, _REVISIONS)
        if isinstance(event, happened.Undone):
            self._undo(event)
        elif isinstance(event, happened.PackChanged):
            self._change_pack(self.packs[event.pack])
        elif self.membership.sitting is not sitting and _unsettles(event):
            self._set_history(self.history.closed())

    def _remember(self, before: Any, played: list[Event], written: list[Written]) -> None:
        undo, seat = max(event.undo for event in played), self.record.seat
        if undo is Undo.ASIDE:
            self.history = self.history.after_aside(tuple(played))
        elif undo is Undo.NEVER or seat is None or any(map(_unsettles, self.record.events)):
            self._set_history(self.history.closed())
        elif seat in self.membership.sitting.stand_ins:
            self.history = self.history.after_stand_in(undo, written)
        else:
            self._set_history(self.history.after(seat, before, undo, played, written))

    def _set_history(self, history: History) -> None:
        self.history = history
        # What was asked about is no longer the latest move.
        if self.membership.proposal and self.membership.proposal.request == "undo":
            self.membership = replace(self.membership, proposal=None)

    def _undo(self, event: happened.Undone) -> None:
        offered = self._offered()
        history, step, self.play = self.history.undone(event.past, self.game.evolve)
        self._set_history(history)
        self.struck = step.written + step.replies
        # A late tap that was meant for the first time round must not land on the second.
        revived = {key: self.retaken.get(key, 0) + 1 for key in offered ^ self._offered()}
        self.retaken = {**self.retaken, **revived}
        self._tell(undo_line(step, event.seat, self.membership.sitting.names[event.seat]))

    def _change_pack(self, pack: Any) -> None:
        sitting = self.membership.sitting
        if self.play == self.game.begin(sitting.pack):
            self.play = self.game.begin(pack)
        self.membership = replace(
            self.membership, sitting=replace(sitting, pack=pack), topics=self.game.topics(pack)
        )
        self._set_history(self.history.closed())

    def _offered(self) -> set[tuple[SeatId, str]]:
        sitting = self.membership.sitting
        return {
            (seat, offer.id)
            for seat in sitting.seats
            for offer in self.game.offers(self.play, sitting, seat)
        }


def _unsettles(event: Event) -> bool:
    """Whether earlier states of the game would no longer fit the table."""
    if isinstance(event, happened.SatDown | happened.CameBack):
        return event.replacing is not None
    return isinstance(event, happened.Left | happened.OptionsSet | happened.HostChanged)
