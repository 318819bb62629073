"""Everything about a table but its journal, and how one command's events move it on."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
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
from dreamtable.table.mending import LastLine, last_line
from dreamtable.table.narration import narrate
from dreamtable.table.turns import Turns

_REVISIONS = (happened.Undone, happened.Erased, happened.Mended)
_UNDO, _ASIDE, _NEVER = attrgetter("undo"), Undo.ASIDE, Undo.NEVER
_IN_THE_STORY = ("character", "story")


class Record(Struct, frozen=True, gc=False):
    """One command's events: the unit that is stored. An anonymous one has no seat."""

    seat: SeatId | None
    events: Sequence[Event]


class Position(Struct, frozen=True, gc=False):
    """`play` is the game's state. `retaken` counts how often undo has revived a seat's offer.

    `moves` counts the records so far. `turns` and `last_lines` are for play by post.
    """

    membership: Membership
    play: Any
    history: History = History()
    retaken: Mapping[tuple[SeatId, str], int] = {}
    moves: int = 0
    turns: Turns = Turns()
    last_lines: Mapping[SeatId, LastLine] = {}


class Advance:
    """The position after a record, and what the journal is to be told. It changes nothing."""

    struck: tuple[Written, ...] = ()
    keyed: tuple[Written, ...] = ()
    revises = False
    mended: Entry | None = None

    def __init__(
        self, game: AnyGame, before: Position, record: Record, packs: Mapping[str, Any]
    ) -> None:
        self.game, self.record, self.packs = game, record, packs
        self.membership, self.play = before.membership, before.play
        self.history, self.retaken = before.history, before.retaken
        self.told: list[tuple[Entry, tuple[SeatId, ...] | None]] = []
        self.moves, self.turns, self.last_lines = before.moves + 1, before.turns, before.last_lines
        self._written: list[Written] = []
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
        if played and self.turns.latest:
            self.turns = self.turns.during(game.talk(self.play, self.membership.sitting))
        self._note_who_is_here(before, bool(played))
        if record.seat and self.membership.sitting.by_post:
            self._note_last_line(record.seat)
        self.position = Position(
            self.membership,
            self.play,
            self.history,
            self.retaken,
            self.moves,
            self.turns,
            self.last_lines,
        )

    def _note_last_line(self, seat: SeatId) -> None:
        earlier = self.last_lines.get(seat)
        if last := last_line(seat, self.moves, self.record.events, self._written, earlier):
            self.last_lines = {**self.last_lines, seat: last}

    def _note_who_is_here(self, before: Position, played: bool) -> None:
        membership, seat = self.membership, self.record.seat
        in_lobby = self.game.stage(before.play) == "lobby"
        if in_lobby and played and self.game.stage(self.play) != "lobby":
            self.membership = membership.seen_by(*membership.members)
        # Just sitting down in the lobby does not make strangers of those who come next.
        elif not in_lobby or seat in before.membership.members:
            self.membership = membership.seen_by(seat)

    def _tell(self, line: Line) -> Written:
        sitting, seat = self.membership.sitting, line.seat
        name = line.speaker or (sitting.names[seat] if seat else None)
        private = line.to is not None
        entry = Entry(line.kind, line.text, seat, name, private, False, line.data, 0, line.picture)
        self.told.append((entry, line.to))
        if seat and sitting.by_post and line.kind in _IN_THE_STORY and not line.speaker:
            entry.character = self.game.character(self.play, sitting, seat)
        written = Written(entry, line)
        self._written.append(written)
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
        elif isinstance(event, happened.HandedOver):
            self.turns = self.turns.after(event)
        elif isinstance(event, happened.Mended) and (last := self.last_lines.get(event.seat)):
            self.mended = last.entry
            self.last_lines = {**self.last_lines, event.seat: last._replace(mended_in=self.moves)}
        elif isinstance(event, happened.Erased):
            self.last_lines = {s: each for s, each in self.last_lines.items() if s != event.seat}
        elif isinstance(event, happened.PackChanged):
            self._change_pack(self.packs[event.pack])
        elif self.membership.sitting is not sitting and _unsettles(event):
            self._set_history(self.history.closed())

    def _remember(self, before: Any, played: list[Event], written: list[Written]) -> None:
        undo, seat = max(map(_UNDO, played)), self.record.seat
        if undo is _ASIDE:
            self.history = self.history.after_aside(tuple(played))
        elif undo is _NEVER or seat is None or any(map(_unsettles, self.record.events)):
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
        else:
            self.play = self.game.with_pack(self.play, sitting.pack, pack)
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
