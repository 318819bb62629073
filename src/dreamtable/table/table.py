"""A table: one game, its people and its journal.

Nothing here stores anything. Each way in returns an `Advance`; whoever keeps the table stores
its `record`, and only then calls `adopt`.
"""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any

from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import read_values
from dreamtable.core.game import AnyGame
from dreamtable.core.offers import Command, Move, Offer
from dreamtable.core.refusal import Refusal
from dreamtable.core.sitting import Sitting
from dreamtable.core.text import listing, quoted
from dreamtable.table import events as happened
from dreamtable.table import rules, seating
from dreamtable.table.company import HOST, Company
from dreamtable.table.journal import Journal
from dreamtable.table.position import Advance, Position, Record
from dreamtable.table.sights import Sights

STAND_IN_MOVES = 200
"""In a row, before a person has to do something."""


class Table:
    """An empty table. `open` it, or `replay` its records."""

    def __init__(self, game: AnyGame, pack: Any) -> None:
        self.game = game
        # Defaults first, so that a stored table also has any option added since.
        sitting = Sitting(pack, rules.read_options(game, pack, {}), HOST, (), {})
        self.position = Position(Company(sitting), game.begin(pack))
        self.journal = Journal()
        self._sights: Sights | None = None
        self._stale = True

    @property
    def company(self) -> Company:
        """Who is here."""
        return self.position.company

    @property
    def sights(self) -> Sights:
        """What each seat is shown now: the same object for as long as that is unchanged."""
        if self._stale or self._sights is None:
            self._sights = Sights(self.game, self.position, self._sights)
            self._stale = False
        return self._sights

    def open(self, name: str, options: Mapping[str, Any]) -> Advance:
        """The host sets the options and sits down."""
        chosen = rules.read_options(self.game, self.company.sitting.pack, options)
        host = happened.SatDown(HOST, seating.free_name(self.company, name))
        return self.advance(HOST, [happened.OptionsSet(chosen), host])

    def join(self, name: str) -> Advance:
        """Someone sits down. Their seat is the record's."""
        events = list(seating.join(self.game, self.position, name))
        return self.advance(self.company.next_seat, events)

    def move(
        self, seat: SeatId, move: Move, dice: Random, present: Collection[SeatId] = ()
    ) -> Advance:
        """A seat answers one of its offers. `present` is who could agree to something now."""
        offer, of_game = self._offer(seat, move.offer)
        command = Command(offer.kind, offer.subject, read_values(offer.fields, move.values))
        if of_game:
            events = self._play(seat, command, dice)
        else:
            events = list(rules.decide(self.game, self.position, seat, command, present))
        return self.advance(None if offer.anonymous else seat, events)

    def stand_in_move(self, dice: Random) -> Advance | None:
        """The next move that a stand-in wants to make, if any does."""
        sitting = self.company.sitting
        if not sitting.stand_ins or self.company.paused or self.company.proposal:
            return None
        sights = self.sights
        for seat in sitting.seats:
            if seat in sitting.stand_ins:
                own = sights.of(seat)
                shown = (sitting.pack, sights.public, own.private, own.game_offers)
                if move := self.game.stand_in(*shown, dice):
                    return self.move(seat, move, dice)
        return None

    def advance(self, seat: SeatId | None, events: Sequence[Event]) -> Advance:
        """Where these events would lead."""
        return Advance(self.game, self.position, Record(seat, events))

    def adopt(self, advance: Advance) -> None:
        """Make it so. The advance must be from the present position."""
        before, self.position = self.position, advance.position
        if advance.company is not before.company or advance.play is not before.play:
            self._stale = True
            for seat in advance.company.members:
                if seat not in before.company.members:
                    self.journal.admit(seat)
        self._stale |= advance.history is not before.history
        for entry in advance.struck:
            entry.struck = True
        for entry, to in advance.told:
            self.journal.add(entry, to)
            if advance.revises:
                self.journal.revise(to)

    def replay(self, record: Record) -> None:
        """Apply a stored record."""
        self.adopt(Advance(self.game, self.position, record))

    def _offer(self, seat: SeatId, id: str) -> tuple[Offer, bool]:
        sight = self.sights.of(seat)
        for offer in sight.game_offers:
            if offer.id == id:
                return offer, True
        for offer in sight.table_offers + sight.undo:
            if offer.id == id:
                return offer, False
        raise self._not_on_offer(seat, id)

    def _not_on_offer(self, seat: SeatId, id: str) -> Refusal:
        sitting = self.company.sitting
        if self.company.paused:
            return Refusal("paused", "The game is paused. Anyone at the table can resume it.")
        waiting = [sitting.names[other] for other in self.sights.waiting_on if other != seat]
        return Refusal(
            "stale_offer",
            f"{quoted(id.partition('.')[0].partition(':')[0].replace('_', ' '))} is not on offer "
            "to you now: its moment has passed, or it is not your move."
            + (f" The table is waiting for {listing(waiting)}." if waiting else ""),
        )

    def _play(self, seat: SeatId, command: Command, dice: Random) -> Sequence[Event]:
        play, sitting = self.position.play, self.company.sitting
        if command.kind == "start" and (wanted := self.game.stand_ins_wanted(sitting)):
            arrivals = list(seating.stand_ins(self.company, wanted))
            sitting = self.advance(seat, arrivals).company.sitting
            return [*arrivals, *self.game.decide(play, sitting, seat, command, dice)]
        return self.game.decide(play, sitting, seat, command, dice)
