"""How a feature takes part in every move, without the room knowing about it."""

from collections.abc import Sequence

from dreamtable.core.events import SeatId
from dreamtable.store.changes import Statement
from dreamtable.store.stored_table import StoredTable
from dreamtable.table.position import Advance


class Observer:
    """Add one to `Rooms.observers`. Both methods hold up the table, so neither may wait."""

    def statements(self, stored: StoredTable, advance: Advance) -> Sequence[Statement]:
        """Writes that stand or fall with this move, which the table has not yet adopted."""
        return ()

    def committed(self, stored: StoredTable, advance: Advance, present: Sequence[SeatId]) -> None:
        """The move is on disk, and the seats that are `present` have been told of it.

        A fault here is logged, and spoils nothing.
        """
