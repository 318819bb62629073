"""Where a table's notices go, which are still to be sent, and what its channel has been told.

The outbox holds nobody's words: it points at a seat or a journal line, which is read when it is
sent. Settings hold secrets, so they are pages of one size that are only ever overwritten.
"""

from secrets import randbits
from sqlite3 import Connection
from time import time
from typing import Literal, NamedTuple

from dreamtable.core.events import SeatId
from dreamtable.store.changes import Statement, erase_notice_settings

PAGE = 1_000

Kind = Literal["turn", "story", "correction", "welcome", "trouble"]

_STILL_THERE = "FROM tables WHERE number = ?1"


class Notice(NamedTuple):
    """A row of the outbox. Times are in Unix seconds.

    A story's `line` is its number in the public journal, and `part` is how much has been sent.
    """

    id: int
    target: str
    kind: Kind
    seat: SeatId
    line: int
    part: int
    queued: float
    due: float
    tries: int


class Post(NamedTuple):
    """A message in the channel. `parts` is JSON: which part of which line it holds."""

    message: str
    parts: bytes
    digest: bytes


def every_tables_settings(connection: Connection) -> dict[tuple[int, str], bytes]:
    """By number and id, for the tables that have any."""
    sql = (
        "SELECT number, id, CAST(body AS BLOB) FROM notice_settings "
        "JOIN tables ON number = table_number ORDER BY number, page"
    )
    found: dict[tuple[int, str], bytes] = {}
    for number, id, page in connection.execute(sql):
        if body := page.rstrip(b"\0"):
            found[number, id] = found.get((number, id), b"") + body
    return found


def set_settings(table: int, body: bytes) -> list[Statement]:
    """Put these in the place of the old."""
    sql = (
        f"INSERT INTO notice_settings SELECT ?1, ?2, ?3 {_STILL_THERE} "
        "ON CONFLICT (table_number, page) DO UPDATE SET body = excluded.body"
    )
    pages = (body[at : at + PAGE].ljust(PAGE, b"\0") for at in range(0, len(body), PAGE))
    writes = (Statement(sql, (table, number, page)) for number, page in enumerate(pages))
    return [erase_notice_settings(table), *writes]


def tables_with_notices_to_send(connection: Connection) -> set[int]:
    """Their numbers."""
    return {n for (n,) in connection.execute("SELECT DISTINCT table_number FROM notice_outbox")}


def outbox(connection: Connection, table: int) -> list[Notice]:
    """A table's notices, oldest first."""
    columns = ", ".join(Notice._fields)
    sql = f"SELECT {columns} FROM notice_outbox WHERE table_number = ? ORDER BY rowid"
    return list(map(Notice._make, connection.execute(sql, (table,))))


def queue(
    table: int, target: str, kind: Kind, seat: SeatId = "", line: int = 0, delay: float = 0
) -> Statement:
    """One more to send. Its id is random, as SQLite's own would be used again."""
    sql = f"INSERT INTO notice_outbox SELECT ?1, ?2, ?3, ?4, ?5, ?6, 0, ?7, ?8, 0 {_STILL_THERE}"
    return Statement(sql, (table, randbits(62), target, kind, seat, line, time(), time() + delay))


def update(table: int, notice: Notice) -> Statement:
    """How far a notice has got."""
    sql = "UPDATE notice_outbox SET part = ?, due = ?, tries = ? WHERE table_number = ? AND id = ?"
    return Statement(sql, (notice.part, notice.due, notice.tries, table, notice.id))


def drop(table: int, **matching: str | int) -> Statement:
    """Take out the notices whose columns have these values."""
    where = "".join(f" AND {column} = ?" for column in matching)
    sql = f"DELETE FROM notice_outbox WHERE table_number = ?{where}"
    return Statement(sql, (table, *matching.values()))


def posts(connection: Connection, table: int) -> list[Post]:
    """The story as the channel has it, latest first."""
    sql = "SELECT message, parts, digest FROM notice_posts WHERE table_number = ?"
    return list(map(Post._make, connection.execute(f"{sql} ORDER BY rowid DESC", (table,))))


def keep_post(table: int, post: Post) -> Statement:
    """A message that has been sent or corrected."""
    sql = (
        f"INSERT INTO notice_posts SELECT ?1, ?2, ?3, ?4 {_STILL_THERE} "
        "ON CONFLICT (table_number, message) DO UPDATE SET digest = excluded.digest"
    )
    return Statement(sql, (table, *post))


def drop_posts(table: int, message: str | None = None) -> Statement:
    """Forget one message, or all of them."""
    sql = "DELETE FROM notice_posts WHERE table_number = ? AND message = ifnull(?, message)"
    return Statement(sql, (table, message))
