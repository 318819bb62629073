"""Every way that the store is written to, as statements for one transaction."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dreamtable.core.events import SeatId
from dreamtable.store.rows import Key, KeyKind, Links, MoveRow, TableRow


class Statement(NamedTuple):
    """`shreds` asks that what it deletes be gone from every file before anyone is told."""

    sql: str
    values: Sequence[Any]
    shreds: bool = False


def add_table(table: TableRow, pack: bytes) -> list[Statement]:
    """A new table, and its pack unless another table has the same."""
    return [
        Statement("INSERT OR IGNORE INTO packs VALUES (?, ?)", (table.pack, pack)),
        Statement("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?, ?)", table),
    ]


def add_moves(moves: Sequence[MoveRow]) -> Statement:
    """One statement for many rows, which is quicker than one each."""
    rows = ",".join(["(?,?,?,?,?,?,?)"] * len(moves))
    return Statement(f"INSERT INTO moves VALUES {rows}", [cell for move in moves for cell in move])


def add_key(table: int, key: Key) -> Statement:
    """Another way into a seat."""
    return Statement("INSERT OR IGNORE INTO keys VALUES (?, ?, ?, ?)", (table, *key))


def drop_key(table: int, key: Key) -> Statement:
    """One way into a seat, gone."""
    sql = "DELETE FROM keys WHERE table_number = ? AND hash = ? AND seat = ?"
    return Statement(sql, (table, key.hash, key.seat))


def drop_keys(table: int, kind: KeyKind) -> Statement:
    """Every key of one kind, gone."""
    return Statement("DELETE FROM keys WHERE table_number = ? AND kind = ?", (table, kind))


def set_links(table: int, links: Links) -> Statement:
    """A new invite, code and watchers' link."""
    sql = "UPDATE tables SET invite = ?, code = ?, watch = ? WHERE number = ?"
    return Statement(sql, (*links, table))


def erase_words(table: int, seat: SeatId) -> Statement:
    """All that one seat wrote, gone."""
    sql = "UPDATE moves SET words = NULL WHERE table_number = ? AND seat = ? AND words NOT NULL"
    return Statement(sql, (table, seat), shreds=True)


def delete_table(table: TableRow) -> list[Statement]:
    """A table, gone, with its pack if no other uses it."""
    unused = (
        "DELETE FROM packs WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM tables WHERE pack = ?1)"
    )
    return [
        Statement("DELETE FROM moves WHERE table_number = ?", (table.number,), shreds=True),
        Statement("DELETE FROM keys WHERE table_number = ?", (table.number,)),
        Statement("DELETE FROM tables WHERE number = ?", (table.number,)),
        Statement(unused, (table.pack,)),
    ]
