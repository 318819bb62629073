"""What each seat is shown of one position, worked out once and only when asked for."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from dreamtable.core.events import SeatId
from dreamtable.core.game import AnyGame
from dreamtable.core.offers import Offer
from dreamtable.table import mending
from dreamtable.table.membership import Membership
from dreamtable.table.offers import table_offers, voices
from dreamtable.table.position import Position
from dreamtable.table.turns import Floor
from dreamtable.table.undos import Undos
from dreamtable.table.view import TableView, table_view

Sections = tuple[tuple[Offer, ...], ...]
"""A seat's offers in their order, grouped so that each group changes on its own."""


class SeatView(Struct, frozen=True, gc=False):
    """One seat's own part: its secrets, and the `sections` of the game, undo and the table."""

    private: Any
    sections: Sections

    @property
    def game_offers(self) -> tuple[Offer, ...]:
        """What the game lets the seat do."""
        return self.sections[0]

    @property
    def undo(self) -> tuple[Offer, ...]:
        """The offer to take back a move, or none."""
        return self.sections[1]

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Everything that the seat may do."""
        return sum(self.sections, ())


class SeatViews:
    """Views and offers for a position. Whatever still holds is carried over from the last."""

    def __init__(self, game: AnyGame, position: Position, earlier: "SeatViews | None") -> None:
        self._game, self.position = game, position
        play, membership = position.play, position.membership
        sitting = membership.sitting
        stage, gm = game.stage(play), game.gm(play, sitting)
        self._standing = (stage, gm, game.free_seats(play, sitting) > 0)
        self._seats: dict[SeatId, SeatView] = {}
        self._untouched: dict[SeatId, SeatView] = {}
        self._undos = Undos(position.history, membership, gm)
        self._table_offers: dict[SeatId, tuple[Offer, ...]]
        self.table: TableView
        if earlier and earlier._standing == self._standing and earlier._looks_like(membership):
            self.table, self._table_offers = earlier.table, earlier._table_offers
            if earlier.position.retaken is position.retaken:
                was = earlier.position.play
                for seat in sitting.seats if was is play else game.untouched(was, play, sitting):
                    if seat in earlier._seats:
                        self._untouched[seat] = earlier._seats[seat]
        else:
            self.table, self._table_offers = table_view(game, membership, stage, gm), {}
        self.public: Struct = game.view(play, sitting)
        self.floor = Floor(game, membership, play, position.turns)
        self.waiting_on = self.floor.waiting_on

    def of(self, seat: SeatId) -> SeatView:
        """A seat's own part. One that is not in play has no secrets and no game offers."""
        if (own := self._seats.get(seat)) is None:
            own = self._seats[seat] = self._look(seat)
        return own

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
        game, membership = self._game, self.position.membership
        if (offers := self._table_offers.get(seat)) is None:
            offers = tuple(table_offers(game, membership, seat, *self._standing))
            self._table_offers[seat] = offers
        if membership.sitting.by_post and seat in membership.members:
            handing = self.floor.offers(seat, voices(membership, seat, *self._standing[:2]))
            offers = (*handing, *mending.offers(self.position.last_lines.get(seat)), *offers)
        if seat not in membership.sitting.seats:
            return SeatView(None, ((), (), offers))
        undo = self._undos.offered_to(seat)
        if kept := self._untouched.get(seat):
            sections = kept.game_offers, undo, offers
            return kept if sections == kept.sections else SeatView(kept.private, sections)
        game_offers = self._game_offers(seat)
        private = game.private(self.position.play, membership.sitting, seat)
        return SeatView(private, (game_offers, undo, offers))

    def _game_offers(self, seat: SeatId) -> tuple[Offer, ...]:
        position = self.position
        offers = self._game.offers(position.play, position.membership.sitting, seat)
        if position.membership.paused:
            offers = [offer for offer in offers if offer.anonymous]
        if position.retaken:
            offers = [_anew(offer, position.retaken.get((seat, offer.id))) for offer in offers]
        return tuple(offers)

    def _looks_like(self, new: Membership) -> bool:
        """Who has met whom is in no view or offer, and changes with each seat's first move."""
        old = self.position.membership
        return old is new or (old.sitting is new.sitting and replace(old, met=new.met) == new)


def _anew(offer: Offer, times: int | None) -> Offer:
    return replace(offer, id=f"{offer.id}.r{times}") if times else offer
