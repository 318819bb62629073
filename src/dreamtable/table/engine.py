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
from dreamtable.core.message import joined, listed, msg
from dreamtable.core.offers import Command, Move, Offer
from dreamtable.core.passages import mark
from dreamtable.core.refusal import Refusal
from dreamtable.core.sitting import Sitting
from dreamtable.core.text import quoted
from dreamtable.table import events as happened
from dreamtable.table import mending, pack_change, rules, safety, seating
from dreamtable.table.history import Written
from dreamtable.table.journal import Journal
from dreamtable.table.membership import HOST, Membership
from dreamtable.table.position import Advance, Position, Record
from dreamtable.table.seat_views import SeatViews

STAND_IN_MOVES = 200
"""In a row, before a person has to do something."""


class Engine:
    """An empty table. `open` it, or `replay` its records."""

    def __init__(self, game: AnyGame, pack: Any) -> None:
        self.game = game
        # Defaults first, so that a stored table also has any option added since.
        sitting = Sitting(pack, rules.read_options(game, pack, {}), HOST, (), {})
        self.position = Position(Membership(sitting, topics=game.topics(pack)), game.begin(pack))
        self.journal = Journal()
        self.packs: dict[str, Any] = {}
        """By digest, each pack that a record changes to. It must be here before the replay."""
        self._keyed: dict[str, list[Written]] = {}
        self._views: SeatViews | None = None
        self._foreseen: tuple[Advance, SeatViews] | None = None
        self._stale = True

    @property
    def membership(self) -> Membership:
        """Who is here."""
        return self.position.membership

    @property
    def views(self) -> SeatViews:
        """What each seat is shown now: the same object for as long as that is unchanged."""
        if self._stale or self._views is None:
            self._views = SeatViews(self.game, self.position, self._views)
            self._stale = False
        return self._views

    def open(self, name: str, options: Mapping[str, Any]) -> Advance:
        """The host sets the options and sits down."""
        chosen = rules.read_options(self.game, self.membership.sitting.pack, options)
        host = happened.SatDown(HOST, seating.free_name(self.membership, name))
        return self.advance(HOST, [happened.OptionsSet(chosen), host])

    def join(self, name: str) -> Advance:
        """Someone sits down. Their seat is the record's."""
        events = list(seating.join(self.game, self.position, name))
        return self.advance(self.membership.next_seat, events)

    def move(
        self, seat: SeatId, move: Move, dice: Random, present: Collection[SeatId] = ()
    ) -> Advance:
        """A seat answers one of its offers. `present` is who could agree to something now."""
        offer, of_game = self._offer(seat, move.offer)
        command = Command(offer.kind, offer.subject, read_values(offer.fields, move.values))
        if of_game:
            events = self._play(seat, command, dice)
        elif command.kind == "over":
            events = list(self.views.floor.hand_over(seat, command))
        elif command.kind == "mend":
            events = [mending.mend(seat, self.position.last_lines[seat], command)]
        elif command.kind in safety.COMMANDS:
            events = safety.decide(self.game, self.membership, self.position.play, command, dice)
        else:
            events = list(rules.decide(self.game, self.position, seat, command, present))
        return self.advance(None if offer.anonymous else seat, events)

    def change_pack(self, seat: SeatId, pack: Any, digest: str) -> Advance:
        """The host goes on with another pack, which the advance's `packs` holds by its digest."""
        pack_change.check(self.game, self.position, seat, pack)
        if digest not in self.packs and len(self.packs) >= pack_change.MAX_PACKS:
            text = msg("This table has used its limit of {n} packs.", n=pack_change.MAX_PACKS)
            raise Refusal("too_large", text)
        record = Record(seat, [happened.PackChanged(digest)])
        return Advance(self.game, self.position, record, {**self.packs, digest: pack})

    def stand_in_move(self, dice: Random) -> Advance | None:
        """The next move that a stand-in wants to make, if any does."""
        sitting = self.membership.sitting
        if not sitting.stand_ins or self.membership.paused or self.membership.proposal:
            return None
        views = self.views
        for seat in sitting.seats:
            if seat in sitting.stand_ins:
                own = views.of(seat)
                shown = (sitting.pack, views.public, own.private, own.game_offers)
                if move := self.game.stand_in(*shown, dice):
                    return self.move(seat, move, dice)
        return None

    def advance(self, seat: SeatId | None, events: Sequence[Event]) -> Advance:
        """Where these events would lead."""
        self._mark(events)
        return Advance(self.game, self.position, Record(seat, events), self.packs)

    def foresee(self, advance: Advance) -> SeatViews | None:
        """The views that `adopt` will then take up. None if they depend on what it does."""
        if advance.revises or advance.membership.sitting.by_post:
            return None
        views = SeatViews(self.game, advance.position, self._views)
        self._foreseen = advance, views
        return views

    def adopt(self, advance: Advance, at: int = 0) -> None:
        """Make it so, `at` this Unix time. The advance must be from the present position."""
        before, self.position = self.position, advance.position
        if advance.packs is not self.packs:
            self.packs.update(advance.packs)
        if advance.play is not before.play or advance.history is not before.history:
            self._stale = True
        if advance.membership is not before.membership:
            self._stale = True
            for seat in advance.membership.members:
                if seat not in before.membership.members:
                    self.journal.admit(seat)
            for seat in before.membership.members:
                if seat not in advance.membership.members:
                    self.journal.dismiss(seat)
        if self._foreseen and self._foreseen[0] is advance:
            self._views, self._stale = self._foreseen[1], False
        self._foreseen = None
        if advance.membership.sitting.by_post:
            self._note_post(advance, at)
        for written in advance.struck:
            written.strike()
        for written in advance.keyed:
            for earlier in self._keyed.pop(written.line.retracts, ()):
                earlier.redact()
            if written.line.key:
                self._keyed.setdefault(written.line.key, []).append(written)
        for entry, to in advance.told:
            self.journal.add(entry, to)
            if advance.revises:
                self.journal.revise(to)

    def replay(self, record: Record, at: int = 0) -> None:
        """Apply a stored record."""
        self._mark(record.events)
        self.adopt(Advance(self.game, self.position, record, self.packs), at)

    def _note_post(self, advance: Advance, at: int) -> None:
        self._stale = True
        if advance.mended:
            advance.mended.mended = True
        # Only a person's own, named move has a time. Set beside who was here, the time of an
        # anonymous one, or of a stand-in's reply to it, could tell who made it.
        if advance.record.seat in advance.membership.members:
            for entry, _ in advance.told:
                entry.at = at

    def _mark(self, events: Sequence[Event]) -> None:
        """A pack's prose comes back as plain text from the store, and from a player's choice."""
        for event in events:
            mark(event, self.membership.sitting.pack)

    def _offer(self, seat: SeatId, id: str) -> tuple[Offer, bool]:
        for section, offers in enumerate(self.views.of(seat).sections):
            for offer in offers:
                if offer.id == id:
                    return offer, section == 0
        raise self._not_on_offer(seat, id)

    def _not_on_offer(self, seat: SeatId, id: str) -> Refusal:
        sitting = self.membership.sitting
        if self.membership.paused:
            return Refusal("paused", msg("The game is paused. Anyone at the table can resume it."))
        waiting = [sitting.names[other] for other in self.views.waiting_on if other != seat]
        kind = quoted(id.partition(".")[0].partition(":")[0].replace("_", " "))
        stale = msg(
            "{move} is not on offer to you now: its moment has passed, or it is not your move.",
            move=kind,
        )
        due = msg("The table is waiting for {names}.", names=listed(waiting)) if waiting else None
        return Refusal("stale_offer", joined(stale, due))

    def _play(self, seat: SeatId, command: Command, dice: Random) -> Sequence[Event]:
        play, sitting = self.position.play, self.membership.sitting
        if command.kind == "start" and (wanted := self.game.stand_ins_wanted(sitting)):
            arrivals = list(seating.stand_ins(self.membership, wanted))
            sitting = self.advance(seat, arrivals).membership.sitting
            return [*arrivals, *self.game.decide(play, sitting, seat, command, dice)]
        return self.game.decide(play, sitting, seat, command, dice)
