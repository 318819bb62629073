"""Working out views while moves are on their way to the disk."""

from contextlib import suppress
from operator import itemgetter

from dreamtable.core.events import SeatId
from dreamtable.table.engine import Engine
from dreamtable.table.position import Advance

_SEAT = itemgetter(0)


class Lookahead:
    """Takes all the moves of one turn of the loop a step at a time.

    A processor runs the same code for many tables much faster than a table's worth of different
    code for each. Nothing depends on it: a view that is not ready is worked out when asked for.
    """

    def __init__(self) -> None:
        self._moves: dict[Engine, tuple[Advance, tuple[SeatId, ...]]] = {}

    def add(self, table: Engine, advance: Advance, seats: tuple[SeatId, ...]) -> None:
        """These seats will be told of this move once it is stored."""
        self._moves[table] = advance, seats

    def work_out(self, stored: Engine) -> None:
        """One table's move has been stored, so the others' will be soon."""
        self._moves.pop(stored, None)
        if not self._moves:
            return
        moves, self._moves = self._moves, {}
        # A fault is not this table's. It comes up again, and is logged, at the one that has it.
        with suppress(Exception):
            ahead = [(table.foresee(advance), seats) for table, (advance, seats) in moves.items()]
            looks = [(seat, views) for views, seats in ahead if views for seat in seats]
            for seat, views in sorted(looks, key=_SEAT):
                views.of(seat)
