"""How much of a table each seat has used."""

from collections import defaultdict

from dreamtable.core.events import SeatId
from dreamtable.store.rows import MoveRow


class Usage:
    """`moves` and `size` in bytes, by seat, where None is nobody's. Erased words do not count.

    `latest` is when the last move was made, in Unix seconds.
    """

    def __init__(self) -> None:
        self.moves: dict[SeatId | None, int] = defaultdict(int)
        self.size: dict[SeatId | None, int] = defaultdict(int)
        self.latest = 0

    def count(self, move: MoveRow) -> None:
        """Add a stored move."""
        words = len(move.words) if move.words and move.words[0] else 0
        self.moves[move.seat] += 1
        self.size[move.seat] += len(move.events) + words
        self.latest = move.at
