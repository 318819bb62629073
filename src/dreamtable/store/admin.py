"""The operator's work on single tables. All of it can be done while a server is running."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from time import monotonic, sleep, time

from msgspec import Struct

from dreamtable.catalogue import game_named
from dreamtable.core.refusal import Refusal
from dreamtable.core.sitting import Sitting
from dreamtable.core.text import quoted
from dreamtable.store import changes, drafts, pictures, workshop
from dreamtable.store.backups import (
    MEND,
    check_tables,
    checked_copy,
    checked_moves,
    connect,
    database_in,
    explained,
    new_file,
)
from dreamtable.store.changes import Statement
from dreamtable.store.codec import codec_for
from dreamtable.store.database import BUSY_SECONDS, FILE, Database
from dreamtable.store.folder import Folder, half_restored
from dreamtable.store.rows import Key, TableRow
from dreamtable.store.schema import check_readable, is_current
from dreamtable.store.troubles import UNSHREDDED
from dreamtable.table.events import TableEvent
from dreamtable.table.membership import HOST, Membership, evolve

_CLOCK_SLACK = 3600
"""Seconds by which a clock may be put right without its moves' times being doubted."""


class Overview(Struct):
    """A table in the operator's list. `people` is by seat; `fault` is why it cannot be read."""

    table: str
    game: str
    moves: int = 0
    last_move: datetime | None = None
    people: dict[str, str] = {}
    fault: str | None = None
    host: str = HOST


@contextmanager
def opened(folder: Path, create: bool = False) -> Iterator[Database]:
    """A folder's database. It is locked only to be made or migrated."""
    with explained(f"use {folder}"):
        current = False
        if not create or (folder / FILE).exists() or half_restored(folder):
            with closing(connect(database_in(folder))) as connection:
                current = is_current(connection)
        if not current:
            with closing(Folder(folder)) as locked:
                locked.open()
        with closing(Database(folder / FILE)) as database:
            yield database


def find(database: Database, id: str) -> TableRow:
    """The table with this id."""
    row = database.table(id) if id.isascii() else None
    if row is None:
        message = f"There is no table {quoted(id)}. `dreamtable tables list` shows their ids."
        raise Refusal("unknown_table", message)
    return row


def overview(database: Database, row: TableRow) -> Overview:
    """Who sits at a table and when it was last played, without playing its game through."""
    # Damage can turn any cell into bytes or a number.
    id, game = str(row.id), str(row.game)
    membership = Membership(Sitting(None, {}, HOST, (), {}))
    try:
        check_readable(row)
        codec = codec_for(game_named(row.game))
        moves = latest = 0
        for move in checked_moves(database, row):
            moves, latest = move.seq, max(latest, move.at)
            for event in codec.decode(move.events, move.words):
                membership = (
                    evolve(membership, event) if isinstance(event, TableEvent) else membership
                )
        last = datetime.fromtimestamp(latest, UTC)
    except Refusal:
        return Overview(id, game, fault="newer")
    except Exception:
        return Overview(id, game, fault="damaged")
    people = {seat: membership.sitting.names[seat] for seat in membership.members}
    return Overview(id, game, moves, last, people, host=membership.owner)


def expire(database: Database, cutoff: datetime, really: bool) -> list[Overview]:
    """The tables that have surely had no move since then, which are deleted if `really`.

    A move's time is only as good as the clock was, but the order of storing is certain. So a
    table is kept if its last move came after any recent one, at whichever table.
    """
    recent = "SELECT min(rowid) FROM moves WHERE at BETWEEN ? AND ?"
    ((first_recent,),) = database.connection.execute(recent, (cutoff.timestamp(), time()))
    idle = []
    for row in database.tables():
        seen = overview(database, row)
        if not seen.last_move or seen.last_move >= cutoff:
            continue
        with database.writing:
            if _rested(database, row, seen, first_recent):
                idle.append(seen)
                if really:
                    database.commit([*changes.delete_table(row), changes.COUNT_CHORE])
    if really and idle:
        _shred(database)
    return idle


def _rested(database: Database, row: TableRow, seen: Overview, first_recent: int | None) -> bool:
    last = "SELECT rowid, seq, at FROM moves WHERE table_number = ? ORDER BY seq DESC LIMIT 1"
    ((rowid, seq, at),) = database.connection.execute(last, (row.number,))
    if not seen.last_move or seq != seen.moves or (first_recent and rowid > first_recent):
        return False
    latest = seen.last_move.timestamp()
    if at >= latest - _CLOCK_SLACK:
        return True
    # The clock had gone back. Only a later move, made once it was right again, dates this one.
    later = "SELECT 1 FROM moves WHERE rowid > ? AND rowid < ifnull(?, 9e18) AND at BETWEEN ? AND ?"
    return bool(
        database.connection.execute(later, (rowid, first_recent, latest, time())).fetchone()
    )


def delete(database: Database, rows: Iterable[TableRow]) -> None:
    """Remove tables from every file. One at a time, so that a server's moves get in between."""
    for row in rows:
        database.commit([*changes.delete_table(row), changes.COUNT_CHORE])
    _shred(database)


def replace_keys(database: Database, row: TableRow, keys: Sequence[Key]) -> None:
    """Put each key in place of any of its kind to the same seat."""
    places = {(key.seat, key.kind) for key in keys}
    old = [key for key in database.keys(row.number) if (key.seat, key.kind) in places]
    database.commit(
        [
            *(changes.drop_key(row.number, key) for key in old),
            *(changes.add_key(row.number, key) for key in keys),
            changes.COUNT_CHORE,
        ]
    )


def export(database: Database, ids: Sequence[str], file: Path, remove: bool) -> None:
    """Write tables to a file. To `remove` them, moves wait meanwhile, so that none is left out."""
    folder = database.folder
    with ExitStack() as locked:
        with new_file(folder, file) as draft, closing(Database(draft)) as copy:
            if remove:
                locked.enter_context(database.writing)
            locked.enter_context(database.connection)
            database.connection.execute("BEGIN IMMEDIATE" if remove else "BEGIN")
            rows = [find(database, id) for id in ids]
            check_tables(database, rows, folder, f"Nothing was exported. {MEND}")
            with copy.connection:
                copy.connection.execute("BEGIN")
                for number, row in enumerate(rows, 1):
                    _run(copy, _copying(database, row, number))
            copy.connection.execute("PRAGMA journal_mode = DELETE")
        if remove:
            for row in rows:
                _run(database, [*changes.delete_table(row), changes.COUNT_CHORE])
    if remove:
        _shred(database)


def take_in(database: Database, file: Path, ids: Sequence[str]) -> list[str]:
    """Add the tables of an export or a backup, or only those named: all of them, or none."""
    with checked_copy(file, database.folder) as (source, _):
        rows = [find(source, id) for id in dict.fromkeys(ids)] or source.tables()
        check_tables(source, rows, file, "Nothing was imported. Name the others to take them.")
        with database.writing, database.connection:
            database.connection.execute("BEGIN IMMEDIATE")
            for number, row in zip(count(database.last_table_number() + 1), rows):
                if database.table(row.id):
                    problem = f"Table {row.id} is here already. Delete it first."
                    raise Refusal("exists", f"{problem} Nothing was imported.")
                _run(database, _copying(source, row, number))
                _run(database, [changes.new_epoch(number), changes.COUNT_CHORE])
    return [row.id for row in rows]


def _copying(source: Database, row: TableRow, number: int) -> Iterator[Statement]:
    packs = source.packs(row)
    yield from changes.add_table(row._replace(number=number), packs.pop(row.pack))
    for pack in packs.values():
        yield from changes.add_pack(number, pack)
    yield from (changes.add_key(number, key) for key in source.keys(row.number))
    yield from workshop.copying(source.connection, row.number, number)
    yield from pictures.copying(source.connection, row.number, number)
    for moves in source.pages_of_moves(row.number):
        yield changes.add_moves([move._replace(table_number=number) for move in moves])


def _run(database: Database, statements: Iterable[Statement]) -> None:
    for statement in statements:
        database.connection.execute(statement.sql, statement.values)


def _shred(database: Database) -> None:
    deadline = monotonic() + BUSY_SECONDS
    database.shred()
    while database.unshredded or not drafts.sweep(database.folder):
        if monotonic() > deadline:
            raise Refusal("storage", UNSHREDDED)
        sleep(0.02)
        database.shred()
