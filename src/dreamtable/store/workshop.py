"""Each seat's draft in the workshop.

A draft changes size with every word, and a row that is resized leaves stray copies: see `changes`.
So it is cut into pages of one size, which are only ever overwritten.
"""

from collections.abc import Iterator
from itertools import zip_longest
from sqlite3 import Connection

from dreamtable.core.events import SeatId
from dreamtable.store.changes import Statement

PAGE = 8_000

_WRITE = (
    "INSERT INTO draft_pages SELECT ?1, ?2, ?3, ?4 FROM tables WHERE number = ?1 "
    "ON CONFLICT (table_number, seat, page) DO UPDATE SET body = excluded.body"
)


def read(connection: Connection, table: int, seat: SeatId) -> bytes:
    """A seat's draft; empty if it has none."""
    sql = "SELECT body FROM draft_pages WHERE table_number = ? AND seat = ? ORDER BY page"
    return b"".join(body for (body,) in connection.execute(sql, (table, seat))).rstrip(b"\0")


def rewriting(table: int, seat: SeatId, old: bytes, new: bytes) -> list[Statement]:
    """Put one draft in the place of another, writing only the pages that differ."""
    pairs = zip_longest(_pages(old), _pages(new), fillvalue=bytes(PAGE))
    return [
        Statement(_WRITE, (table, seat, number, page))
        for number, (was, page) in enumerate(pairs)
        if page != was
    ]


def copying(source: Connection, table: int, number: int) -> Iterator[Statement]:
    """Every draft at a table, for its copy under another number."""
    sql = "SELECT DISTINCT seat FROM draft_pages WHERE table_number = ?"
    for (seat,) in source.execute(sql, (table,)).fetchall():
        yield from rewriting(number, seat, b"", read(source, table, seat))


def _pages(body: bytes) -> Iterator[bytes]:
    return (body[at : at + PAGE].ljust(PAGE, b"\0") for at in range(0, len(body), PAGE))
