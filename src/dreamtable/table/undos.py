"""The offer to take back a move, as each seat has it."""

from dreamtable.core.events import SeatId
from dreamtable.core.message import msg
from dreamtable.core.offers import Offer, offer
from dreamtable.table.history import History, Step, may_undo, must_agree
from dreamtable.table.membership import Membership


class Undos:
    """Seats that could take back the same step on the same terms share one offer."""

    __slots__ = ("_gm", "_history", "_membership", "_offers")

    def __init__(self, history: History, membership: Membership, gm: SeatId | None) -> None:
        self._history, self._membership, self._gm = history, membership, gm
        self._offers: dict[tuple[int, bool], tuple[Offer, ...]] = {}

    def offered_to(self, seat: SeatId) -> tuple[Offer, ...]:
        """One offer, or none."""
        membership, gm = self._membership, self._gm
        step = self._history.latest_for(seat)
        if step is None or membership.paused or not may_undo(step, seat, gm):
            return ()
        asked = bool(must_agree(step, seat, gm, membership.sitting))
        if asked and membership.proposal:
            return ()
        if (offers := self._offers.get(key := (step.number, asked))) is None:
            offers = self._offers[key] = (_undo_offer(step, asked),)
        return offers


def _undo_offer(step: Step, needs_agreement: bool) -> Offer:
    move = step.summary or msg("your secret move")
    if needs_agreement:
        label = msg("Ask to undo: {move}", move=move)
    else:
        label = msg("Undo: {move}", move=move)
    return offer("undo", label, moment=step.number, group="table")
