"""What each seat is shown of one position, worked out once and only when asked for."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from dreamtable.core.events import SeatId
from dreamtable.core.game import AnyGame
from dreamtable.core.offers import Offer
from dreamtable.table import mending
from dreamtable.table.history import may_undo, must_agree
from dreamtable.table.membership import Membership
from dreamtable.table.offers import table_offers, undo_offer, voices
from dreamtable.table.position import Position
from dreamtable.table.turns import Floor
from dreamtable.table.view import TableView, table_view


class SeatView(Struct, frozen=True, gc=False):
    """One seat's own part: its secrets and its offers, from the game and from the table."""

    private: Any
    game_offers: tuple[Offer, ...]
    undo: tuple[Offer, ...]
    table_offers: tuple[Offer, ...]

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Everything that the seat may do."""
        return self.game_offers + self.undo + self.table_offers


class SeatViews:
    """Views and offers for a position. The table's part is carried over while it holds."""

    def __init__(self, game: AnyGame, position: Position, earlier: "SeatViews | None") -> None:
        self._game, self.position = game, position
        play, membership = position.play, position.membership
        stage, gm = game.stage(play), game.gm(play, membership.sitting)
        self._standing = (stage, gm, game.free_seats(play, membership.sitting) > 0)
        self._seats: dict[SeatId, SeatView] = {}
        self._undos: dict[tuple[int, bool], tuple[Offer, ...]] = {}
        self._table_offers: dict[SeatId, tuple[Offer, ...]]
        self.table: TableView
        if (
            earlier
            and earlier._standing == self._standing
            and _looks_alike(earlier.position.membership, membership)
        ):
            self.table, self._table_offers = earlier.table, earlier._table_offers
        else:
            self.table, self._table_offers = table_view(game, membership, stage, gm), {}
        self.public: Struct = game.view(play, membership.sitting)
        self.floor = Floor(game, membership, play, position.turns)
        self.waiting_on = self.floor.waiting_on

    def of(self, seat: SeatId) -> SeatView:
        """A seat's own part. One that is not in play has no secrets and no game offers."""
        if seat not in self._seats:
            self._seats[seat] = self._look(seat)
        return self._seats[seat]

    def view(self, seat: SeatId) -> dict[str, Any]:
        """A seat's whole view, as one object."""
        return {
            **asdict(self.table),
            **asdict(self.public),
            "waiting_on": self.waiting_on,
            "you": seat or None,
            "private": self.of(seat).private,
        }

    def _look(self, seat: SeatId) -> SeatView:
        game, play, membership = self._game, self.position.play, self.position.membership
        if seat not in self._table_offers:
            self._table_offers[seat] = tuple(table_offers(game, membership, seat, *self._standing))
        offers = self._table_offers[seat]
        if membership.sitting.by_post and seat in membership.members:
            handing = self.floor.offers(seat, voices(membership, seat, *self._standing[:2]))
            offers = (*handing, *mending.offers(self.position.last_lines.get(seat)), *offers)
        if seat not in membership.sitting.seats:
            return SeatView(None, (), (), offers)
        private = game.private(play, membership.sitting, seat)
        return SeatView(private, self._game_offers(seat), self._undo(seat), offers)

    def _game_offers(self, seat: SeatId) -> tuple[Offer, ...]:
        position = self.position
        offers = self._game.offers(position.play, position.membership.sitting, seat)
        if position.membership.paused:
            offers = [offer for offer in offers if offer.anonymous]
        if position.retaken:
            offers = [_anew(offer, position.retaken.get((seat, offer.id))) for offer in offers]
        return tuple(offers)

    def _undo(self, seat: SeatId) -> tuple[Offer, ...]:
        membership, gm = self.position.membership, self.table.gm
        step = self.position.history.latest_for(seat)
        if step is None or membership.paused or not may_undo(step, seat, gm):
            return ()
        asked = bool(must_agree(step, seat, gm, membership.sitting))
        if asked and membership.proposal:
            return ()
        if (key := (step.number, asked)) not in self._undos:
            self._undos[key] = (undo_offer(step, asked),)
        return self._undos[key]


def _looks_alike(old: Membership, new: Membership) -> bool:
    """Who has met whom is in no view or offer, and changes with each seat's first move."""
    return old is new or (old.sitting is new.sitting and replace(old, met=new.met) == new)


def _anew(offer: Offer, times: int | None) -> Offer:
    return replace(offer, id=f"{offer.id}.r{times}") if times else offer
