"""The operator's work on single tables. All of it can be done while a server is running."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from time import monotonic

from msgspec import Struct

from dreamtable.catalogue import game_named
from dreamtable.core.refusal import Refusal
from dreamtable.core.sitting import Sitting
from dreamtable.core.text import quoted
from dreamtable.store import changes
from dreamtable.store.backups import checked_copy, connect, database_in, explained, new_file
from dreamtable.store.changes import Statement
from dreamtable.store.codec import codec_for
from dreamtable.store.database import BUSY_SECONDS, FILE, Database
from dreamtable.store.folder import Folder
from dreamtable.store.rows import Key, TableRow
from dreamtable.store.schema import MIGRATIONS, check_readable, version_of
from dreamtable.store.troubles import UNSHREDDED
from dreamtable.table.events import TableEvent
from dreamtable.table.membership import HOST, Membership, evolve

_MOVES_A_STATEMENT = 256


class Overview(Struct):
    """A table in the operator's list. `people` is by seat; `fault` is why it cannot be read."""

    table: str
    game: str
    moves: int = 0
    last_move: datetime | None = None
    people: dict[str, str] = {}
    fault: str | None = None


@contextmanager
def opened(folder: Path, create: bool = False) -> Iterator[Database]:
    """A folder's database. It is locked only to be made or migrated."""
    with explained(f"use {folder}"):
        current = False
        if not create or (folder / FILE).exists():
            with closing(connect(database_in(folder))) as connection:
                current = version_of(connection) == len(MIGRATIONS)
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
        moves = database.moves(row.number)
        for move in moves:
            for event in codec.decode(move.events, move.words):
                membership = (
                    evolve(membership, event) if isinstance(event, TableEvent) else membership
                )
        last = datetime.fromtimestamp(moves[-1].at, UTC)
    except Refusal:
        return Overview(id, game, fault="newer")
    except Exception:
        return Overview(id, game, fault="damaged")
    people = {seat: membership.sitting.names[seat] for seat in membership.members}
    fault = None if moves[-1].seq == len(moves) and database.pack(row.pack) else "damaged"
    return Overview(id, game, len(moves), last, people, fault)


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


def export(database: Database, rows: Sequence[TableRow], file: Path, remove: bool) -> None:
    """Write tables to a file. To `remove` them, moves wait meanwhile, so that none is left out."""
    with database.connection:
        database.connection.execute("BEGIN IMMEDIATE" if remove else "BEGIN")
        with new_file(file) as draft, closing(Database(draft)) as copy:
            for number, row in enumerate(rows, 1):
                copy.commit(list(_copying(database, find(database, row.id), number)))
            copy.connection.execute("PRAGMA journal_mode = DELETE")
        if remove:
            for row in rows:
                _run(database, [*changes.delete_table(row), changes.COUNT_CHORE])
    if remove:
        _shred(database)


def take_in(database: Database, folder: Path, file: Path, ids: Sequence[str]) -> list[str]:
    """Add the tables of an export or a backup, or only those named: all of them, or none."""
    with checked_copy(file, folder) as source, database.connection:
        rows = [find(source, id) for id in dict.fromkeys(ids)] or source.tables()
        database.connection.execute("BEGIN IMMEDIATE")
        for number, row in zip(count(database.last_table_number() + 1), rows):
            if database.table(row.id):
                message = f"Table {row.id} is here already. Delete it first. Nothing was imported."
                raise Refusal("exists", message)
            _run(database, _copying(source, row, number))
    return [row.id for row in rows]


def _copying(source: Database, row: TableRow, number: int) -> Iterator[Statement]:
    packs = source.packs(row)
    yield from changes.add_table(row._replace(number=number), packs.pop(row.pack))
    for pack in packs.values():
        yield from changes.add_pack(number, pack)
    yield from (changes.add_key(number, key) for key in source.keys(row.number))
    after = 0
    while moves := source.moves(row.number, after, _MOVES_A_STATEMENT):
        yield changes.add_moves([move._replace(table_number=number) for move in moves])
        after = moves[-1].seq


def _run(database: Database, statements: Iterable[Statement]) -> None:
    for statement in statements:
        database.connection.execute(statement.sql, statement.values)


def _shred(database: Database) -> None:
    deadline = monotonic() + BUSY_SECONDS
    database.shred()
    while database.unshredded:
        if monotonic() > deadline:
            raise Refusal("storage", UNSHREDDED)
        database.shred()
