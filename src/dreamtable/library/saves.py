"""Where a local table is stored: in memory, or in a folder of the same format as a server's."""

import sqlite3
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.store import changes
from dreamtable.store.changes import Statement
from dreamtable.store.database import FILE, Database
from dreamtable.store.folder import Folder
from dreamtable.store.rows import MoveRow, TableRow
from dreamtable.store.troubles import UNSHREDDED, not_read, not_saved

Result = TypeVar("Result")

NUMBER, ID = 1, "0" * 16
"""Of the one table in a save."""


def holds_a_save(path: Path) -> bool:
    """Whether this folder has been saved to."""
    return (path / FILE).is_file()


def no_save(path: str | Path) -> Refusal:
    """For a folder with nothing to resume."""
    return Refusal("no_save", msg("There is no saved game in {folder}.", folder=str(path)))


def finish(work: Coroutine[Any, Any, Result]) -> Result:
    """Run a `StoredTable`'s coroutine with no event loop. A `Save` never suspends one."""
    try:
        work.send(None)
    except StopIteration as finished:
        result: Result = finished.value
        return result
    raise RuntimeError("A local table has nothing to wait for.")


class Save:
    """A local table's `Storage`. Until it has a folder, writes are only listed in memory.

    It holds its folder's lock until closed, so that two programs never play one game.
    """

    def __init__(self) -> None:
        self._unsaved: list[Statement | MoveRow] = []
        self._folder: Folder | None = None
        self._database: Database | None = None
        self.closed = False

    def begin(self, path: Path) -> None:
        """Store all that has been written so far in a new folder, and carry on there."""
        database = self._open(path)
        if database.last_table_number():
            text = msg(
                "{folder} already holds a game. Resume it, or choose another folder.",
                folder=str(path),
            )
            raise Refusal("file_exists", text)
        self._commit(database, self._unsaved)
        self._unsaved = []

    def resume(self, path: Path) -> TableRow:
        """Carry on in a folder that has been saved to. Gives its table."""
        self._open(path)
        row = finish(self.read(lambda db: db.table(ID)))
        if row is None:
            raise no_save(path)
        return row

    def close(self) -> None:
        """Let go of the folder, if there is one."""
        if self._folder:
            self._folder.close()
            self.closed = True

    async def write(self, move: MoveRow | None, statements: Sequence[Statement] = ()) -> None:
        """Store a move and its statements together."""
        writes: list[Statement | MoveRow] = [*statements, move] if move else [*statements]
        if self._database:
            self._commit(self._database, writes)
            if self._folder and self._database.unshredded and any(s.shreds for s in statements):
                raise Refusal("storage", UNSHREDDED)
        else:
            self._unsaved += writes

    async def read(self, query: Callable[[Database], Result]) -> Result:
        """Ask the database something. With no folder, the first question makes one in memory."""
        if self._database is None:
            self._database = Database(None)
            self._commit(self._database, self._unsaved)
            self._unsaved = []
        try:
            return query(self._database)
        except sqlite3.Error as error:
            raise not_read(error) from error

    async def pause(self) -> None:
        """There is no other table to wait for."""

    def _open(self, path: Path) -> Database:
        try:
            self._folder = Folder(path)
        except Refusal as refusal:
            if refusal.code != "folder_in_use":
                raise
            text = msg("{folder} is open in another Dreamtable.", folder=str(path))
            raise Refusal(refusal.code, text) from None
        self._database = self._folder.open()
        return self._database

    def _commit(self, database: Database, writes: Sequence[Statement | MoveRow]) -> None:
        try:
            database.commit(
                [changes.add_moves([w]) if isinstance(w, MoveRow) else w for w in writes]
            )
        except (sqlite3.Error, OSError) as error:
            raise not_saved(error) from error
        if database.unshredded:
            # The move is stored, whatever happens here. The next one tries again.
            with suppress(sqlite3.Error, OSError):
                database.shred()
