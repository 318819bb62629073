"""One connection to the SQLite file. It blocks, and serves one thread at a time."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from dreamtable.store.changes import Statement
from dreamtable.store.rows import Key, MoveRow, TableRow
from dreamtable.store.schema import is_current, migrate
from dreamtable.store.write_lock import WriteLock

FILE = "dreamtable.sqlite3"
BUSY_SECONDS = 3
_SHRED_WAIT_MS = 20
_MOVES_A_PAGE = 256


class Database:
    """When `commit` returns, what it wrote survives a kill or a power cut.

    Hold `writing` round any write that is made on the `connection` itself.
    """

    def __init__(self, file: Path | None) -> None:
        """With no file, it is in memory."""
        # True at first, because the last process may have been killed before it could shred.
        self.unshredded = True
        self.folder = file.parent if file else Path()
        self.writing = WriteLock(file, BUSY_SECONDS) if file else nullcontext()
        self.connection = sqlite3.connect(
            file or ":memory:",
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=512,
        )
        try:
            current = is_current(self.connection)
            self.connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                # macOS only reaches the disk itself with fullfsync.
                "PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
            )
            if not current:
                with self.writing:
                    migrate(self.connection)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Let go of the file."""
        self.connection.close()

    def commit(self, statements: Sequence[Statement]) -> None:
        """Run all of these, or none."""
        if len(statements) == 1:
            # One statement is its own transaction, and hands over the GIL fewer times.
            with self.writing:
                self.connection.execute(statements[0].sql, statements[0].values)
        else:
            with self.writing, self.connection:
                self.connection.execute("BEGIN IMMEDIATE")
                for statement in statements:
                    self.connection.execute(statement.sql, statement.values)
        if any(statement.shreds for statement in statements):
            self.unshredded = True

    def shred(self) -> None:
        """Try to empty the write-ahead log. While anyone is reading, it stays `unshredded`."""
        self.connection.execute(f"PRAGMA busy_timeout = {_SHRED_WAIT_MS}")
        try:
            with self.writing:
                ((busy, _, _),) = self.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self.unshredded = bool(busy)
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    def size(self) -> int:
        """The bytes that are in use. Deleted tables count until they are compacted away."""
        pages = "pragma_page_count, pragma_freelist_count, pragma_page_size"
        sql = f"SELECT (page_count - freelist_count) * page_size FROM {pages}"
        ((size,),) = self.connection.execute(sql)
        return int(size)

    def chores_done(self) -> int:
        """How often the operator's commands have changed the file."""
        ((done,),) = self.connection.execute("SELECT done FROM chores")
        return int(done)

    def last_table_number(self) -> int:
        """The highest number that any table has had."""
        rows = self.connection.execute("SELECT seq FROM sqlite_sequence").fetchall()
        return int(rows[0][0]) if rows else 0

    def tables(self) -> list[TableRow]:
        """Every table, oldest first."""
        return self._tables("TRUE ORDER BY number")

    def table(self, id: str) -> TableRow | None:
        """The table with this id."""
        return next(iter(self._tables("id = ?", id)), None)

    def table_with_code(self, code: str) -> TableRow | None:
        """The table with this spoken code."""
        return next(iter(self._tables("code = ?", code)), None)

    def tables_opened_by(self, hash: bytes, most: int) -> list[TableRow]:
        """The newest tables that a key opens."""
        holds = "number IN (SELECT table_number FROM keys WHERE hash = ?)"
        return self._tables(f"{holds} ORDER BY number DESC LIMIT ?", hash, most)

    def pack(self, hash: str) -> bytes:
        """A pack as JSON; empty if it is missing."""
        sql = "SELECT CAST(body AS BLOB) FROM packs WHERE hash = ?"
        rows = self.connection.execute(sql, (hash,)).fetchall()
        return (rows and rows[0][0]) or b""

    def packs(self, table: TableRow) -> dict[str, bytes]:
        """Every pack that a table has used, by hash."""
        sql = "SELECT hash FROM later_packs WHERE table_number = ?"
        later = [hash for (hash,) in self.connection.execute(sql, (table.number,))]
        return {hash: self.pack(hash) for hash in (table.pack, *later)}

    def keys(self, table: int) -> frozenset[Key]:
        """Every key to a table."""
        sql = "SELECT hash, seat, kind FROM keys WHERE table_number = ?"
        return frozenset(map(Key._make, self.connection.execute(sql, (table,))))

    def moves(self, table: int, after: int = 0, most: int = -1) -> list[MoveRow]:
        """A table's next moves, in order."""
        sql = "SELECT * FROM moves WHERE table_number = ? AND seq > ? ORDER BY seq LIMIT ?"
        return list(map(MoveRow._make, self.connection.execute(sql, (table, after, most))))

    def moves_tagged(self, table: int, tag: str) -> list[MoveRow]:
        """A table's moves that begin with an event of this kind, in order."""
        sql = "SELECT * FROM moves WHERE table_number = ? AND instr(events, ?) = 1 ORDER BY seq"
        opening = f'[{{"type":"{tag}"'.encode()
        return list(map(MoveRow._make, self.connection.execute(sql, (table, opening))))

    def pages_of_moves(self, table: int) -> Iterator[list[MoveRow]]:
        """All of a table's moves, a few at a time."""
        after = 0
        while moves := self.moves(table, after, _MOVES_A_PAGE):
            yield moves
            after = moves[-1].seq

    def _tables(self, where: str, *values: object) -> list[TableRow]:
        rows = self.connection.execute(f"SELECT * FROM tables WHERE {where}", values)
        return list(map(TableRow._make, rows))
