"""Every way that the store is written to, as statements for one transaction.

A row of `moves` or `packs` is never deleted or resized, only overwritten with as many zeros.
Otherwise SQLite would shuffle its neighbours between pages and leave copies of them behind, which
`secure_delete` does not find when their own turn comes. `backups.compact` frees the space.
"""

from collections.abc import Sequence
from itertools import chain
from secrets import randbelow
from typing import Any, NamedTuple

from dreamtable.core.events import SeatId
from dreamtable.store import checksums
from dreamtable.store.rows import RECEIPT_HALF, Key, Links, MoveRow, TableRow


class Statement(NamedTuple):
    """`shreds` asks that what it overwrites be cleared from the write-ahead log too."""

    sql: str
    values: Sequence[Any]
    shreds: bool = False


SHRED = Statement("SELECT 1", (), shreds=True)
COUNT_CHORE = Statement("UPDATE chores SET done = done + 1", ())
ADD_PICTURE = "INSERT INTO pictures VALUES (?, ?, ?, ?, ?)"
NO_PICTURE = "-" * 32
"""In place of an erased image's id, which could confirm a guess at it."""

_NO_IMAGE = f"UPDATE pictures SET id = '{NO_PICTURE}', image = zeroblob(length(image))"
_NO_WORDS = (
    "words = CASE WHEN words NOT NULL THEN zeroblob(length(words)) END, "
    # The second half of a receipt or a checksum could confirm a guess at the words.
    f"receipt = CAST(substr(receipt, 1, {RECEIPT_HALF}) || zeroblob({RECEIPT_HALF}) AS BLOB), "
    f"checksum = CAST(substr(checksum, 1, {checksums.HALF}) || zeroblob({checksums.HALF}) AS BLOB)"
)
_NOTHING = ", ".join(
    [
        *(
            f"{cell} = CASE WHEN {cell} NOT NULL THEN zeroblob(length({cell})) END"
            for cell in ("receipt", "events", "words", "checksum")
        ),
        "seat = substr('----------------', 1, length(seat))",
        # The least number that SQLite stores in as many bytes.
        "at = CASE WHEN at >> 31 THEN 1 << 31 WHEN at >> 23 THEN 1 << 23 ELSE at END",
    ]
)


def add_table(table: TableRow, pack: bytes) -> list[Statement]:
    """A new table, and its pack unless another table has the same."""
    return [
        _keep_pack(table.pack, pack),
        Statement("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", table),
    ]


def add_pack(table: int, pack: bytes) -> list[Statement]:
    """Another pack for a table that is under way, kept under its `pack_hash`."""
    hash = checksums.pack_hash(pack)
    using = Statement("INSERT OR IGNORE INTO later_packs VALUES (?, ?)", (table, hash))
    return [_keep_pack(hash, pack), using]


def set_format(table: TableRow) -> Statement:
    """The version of a table's events."""
    return Statement("UPDATE tables SET format = ? WHERE number = ?", (table.format, table.number))


def new_epoch(table: int) -> Statement:
    """Mark a table as put back from a file, so that no client builds on lines that it held."""
    return Statement(
        "UPDATE tables SET epoch = ? WHERE number = ?", (1 + randbelow(2**31 - 1), table)
    )


def add_moves(moves: Sequence[MoveRow]) -> Statement:
    """One statement for many rows, which is quicker than one each."""
    rows = ",".join(["(?,?,?,?,?,?,?,?)"] * len(moves))
    return Statement(f"INSERT INTO moves VALUES {rows}", [*chain.from_iterable(moves)])


def add_key(table: int, key: Key) -> Statement:
    """Another way into a seat."""
    return Statement("INSERT OR IGNORE INTO keys VALUES (?, ?, ?, ?)", (table, *key))


def drop_key(table: int, key: Key) -> Statement:
    """One way into a seat, gone."""
    sql = "DELETE FROM keys WHERE table_number = ? AND hash = ? AND seat = ?"
    return Statement(sql, (table, key.hash, key.seat))


def set_links(table: int, links: Links) -> Statement:
    """A new invite, code and watchers' link."""
    sql = "UPDATE tables SET invite = ?, code = ?, watch = ? WHERE number = ?"
    return Statement(sql, (*links, table))


def erase_words(table: int, seat: SeatId) -> Statement:
    """All that one seat wrote, gone."""
    sql = f"UPDATE moves SET {_NO_WORDS} WHERE table_number = ? AND seat = ? AND words NOT NULL"
    return Statement(sql, (table, seat), shreds=True)


def erase_move_words(table: int, seq: int) -> Statement:
    """What was written in one move, gone."""
    sql = f"UPDATE moves SET {_NO_WORDS} WHERE table_number = ? AND seq = ?"
    return Statement(sql, (table, seq), shreds=True)


def erase_drafts(table: int, seat: SeatId | None = None) -> Statement:
    """One seat's draft in the workshop, or every seat's, gone."""
    sql = (
        "UPDATE draft_pages SET body = zeroblob(length(body)) "
        "WHERE table_number = ? AND seat = ifnull(?, seat)"
    )
    return Statement(sql, (table, seat), shreds=True)


def erase_pictures(table: int, seat: SeatId, id: str | None = None) -> Statement:
    """One picture that a seat showed, or all of them, gone."""
    theirs = "table_number = ? AND seat = ? AND NOT in_pack AND id = ifnull(?, id)"
    return Statement(f"{_NO_IMAGE} WHERE {theirs}", (table, seat, id), shreds=True)


def erase_notice_settings(table: int) -> Statement:
    """A table's webhook and push subscriptions, gone."""
    sql = "UPDATE notice_settings SET body = zeroblob(length(body)) WHERE table_number = ?"
    return Statement(sql, (table,), shreds=True)


def delete_table(table: TableRow) -> list[Statement]:
    """A table, gone, with those of its packs that no other uses."""
    unused = (
        "UPDATE packs SET body = zeroblob(length(body)) "
        "WHERE hash IN (SELECT ?2 UNION SELECT hash FROM later_packs WHERE table_number = ?1) "
        "AND hash NOT IN (SELECT pack FROM tables) "
        "AND hash NOT IN (SELECT hash FROM later_packs WHERE table_number != ?1)"
    )
    return [
        Statement(
            f"UPDATE moves SET {_NOTHING} WHERE table_number = ?", (table.number,), shreds=True
        ),
        erase_drafts(table.number),
        erase_notice_settings(table.number),
        Statement("DELETE FROM notice_outbox WHERE table_number = ?", (table.number,)),
        Statement("DELETE FROM notice_posts WHERE table_number = ?", (table.number,)),
        Statement(f"{_NO_IMAGE} WHERE table_number = ?", (table.number,)),
        Statement("DELETE FROM keys WHERE table_number = ?", (table.number,)),
        Statement("DELETE FROM tables WHERE number = ?", (table.number,)),
        Statement(unused, (table.number, table.pack)),
        Statement("DELETE FROM later_packs WHERE table_number = ?", (table.number,)),
    ]


def _keep_pack(hash: str, body: bytes) -> Statement:
    # A copy that differs has been zeroed or damaged, and this mends it.
    mend = "ON CONFLICT (hash) DO UPDATE SET body = excluded.body WHERE body != excluded.body"
    return Statement(f"INSERT INTO packs VALUES (?, ?) {mend}", (hash, body))
