"""Copies of a whole data folder's tables in one file, and putting such a copy back."""

import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import listing
from dreamtable.store import changes, drafts, pictures
from dreamtable.store.checksums import Damage, check_move, check_packs
from dreamtable.store.database import BUSY_SECONDS, FILE, Database
from dreamtable.store.folder import Folder, half_restored
from dreamtable.store.rows import MoveRow, TableRow
from dreamtable.store.schema import MIGRATIONS, migrate, version_of
from dreamtable.store.troubles import trouble

MEND = "`dreamtable tables delete` and then `tables import` from an earlier backup will mend one."

_NO_LATER_PACKS = "CREATE TEMP TABLE later_packs (hash); CREATE TEMP TABLE pictures (id);"
_PRUNE = f"""
    DELETE FROM pictures WHERE id = '{changes.NO_PICTURE}';
    DELETE FROM moves WHERE table_number NOT IN (SELECT number FROM tables);
    DELETE FROM packs
    WHERE hash NOT IN (SELECT pack FROM tables UNION SELECT hash FROM later_packs);
    VACUUM;
"""


def back_up(folder: Path, file: Path) -> int:
    """Copy every table as of one moment, while a server plays on. Gives how many."""
    source = database_in(folder)
    with explained(f"back up {folder}"), new_file(folder, file) as draft:
        tables, current = _snapshot(source, draft)
        # Older data has no checksums. Nor is it upgraded: this may be the way back to its release.
        if current:
            with closing(Database(draft)) as copy:
                check_tables(copy, copy.tables(), folder, f"No backup was made. {MEND}")
                copy.connection.execute("PRAGMA journal_mode = DELETE")
        return tables


def restore(file: Path, folder: Path, replace: bool) -> tuple[int, Path | None]:
    """Make a backup the folder's data. Gives how many tables, and where the old data went."""
    with (
        explained(f"restore to {folder}"),
        closing(Folder(folder)) as locked,
        checked_copy(file, folder) as (copy, draft),
    ):
        tables = copy.tables()
        advice = "Nothing was changed. `dreamtable tables import` can take the others by their ids."
        check_tables(copy, tables, file, advice)
        copy.commit([changes.new_epoch(row.number) for row in tables])
        copy.connection.execute("PRAGMA journal_mode = DELETE")
        copy.close()
        in_use = not _is_empty(folder / FILE)
        if in_use and not replace:
            raise Refusal(
                "not_empty",
                f"{folder} already holds data. Add --replace to set it aside, or use "
                "`dreamtable tables import` to add the backup's tables to it.",
            )
        return len(tables), locked.replace_data(draft, keep_old=in_use)


def compact(folder: Path) -> int:
    """Give back the space of deleted tables. Gives how many bytes."""
    file = database_in(folder)
    with explained(f"compact {folder}"), closing(Folder(folder)) as locked:
        database = locked.open()
        with drafts.draft(folder) as draft, database.writing:
            database.shred()
            if database.unshredded:
                raise Refusal("storage", f"Another program is using {file}. Close it first.")
            before = file.stat().st_size
            _snapshot(file, draft)
            # Copied back as one transaction, so that no open connection is left with an old file.
            with closing(connect(draft)) as smaller:
                smaller.backup(database.connection)
            database.shred()
    return max(0, before - file.stat().st_size)


def checked_moves(database: Database, row: TableRow) -> Iterator[MoveRow]:
    """A table's moves, until the first sign of `Damage` to them or to its packs."""
    check_packs(database.packs(row))
    seq = 0
    for moves in database.pages_of_moves(row.number):
        for move in moves:
            check_move(move, seq := seq + 1)
            yield move
    if not seq:
        raise Damage


def check_tables(database: Database, rows: Iterable[TableRow], source: Path, advice: str) -> None:
    """Refuse to copy damage, and name every table that has any."""
    damaged = []
    for row in rows:
        try:
            images = pictures.copying(database.connection, row.number, row.number)
            for _ in chain(checked_moves(database, row), images):
                pass
        except Damage:
            damaged.append(str(row.id))
    if damaged:
        raise Refusal("damaged", f"{source} has damaged tables: {listing(damaged)}. {advice}")


def database_in(folder: Path) -> Path:
    """The file of a folder that has been served."""
    if half_restored(folder):
        Folder(folder).close()
    drafts.sweep(folder)
    if not os.access(folder / FILE, os.R_OK):
        message = f"There is no Dreamtable data that you can read in {folder}. Check --data."
        raise Refusal("no_data", message)
    return folder / FILE


def connect(file: Path) -> sqlite3.Connection:
    """A connection that does not migrate the file."""
    return sqlite3.connect(file, timeout=BUSY_SECONDS, isolation_level=None)


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn the disk's and the database's errors into a refusal."""
    try:
        yield
    except (sqlite3.Error, TimeoutError) as error:
        raise Refusal("storage", f"Cannot {doing}. {trouble(error)!s}") from error
    except OSError as error:
        raise Refusal("storage", f"Cannot {doing}: {error.strerror}.") from error


@contextmanager
def new_file(folder: Path, file: Path) -> Iterator[Path]:
    """A draft that becomes `file` once it is whole and on disk. Nothing is overwritten."""
    if file.exists():
        raise Refusal("exists", f"{file} already exists. Choose another name.")
    with (
        explained(f"write {file}"),
        drafts.draft(folder, file.parent) as draft,
        explained(f"make {file}"),
    ):
        yield draft
        drafts.put(draft, file)


@contextmanager
def checked_copy(file: Path, folder: Path) -> Iterator[tuple[Database, Path]]:
    """A copy of a backup, checked as a file and brought up to date, and where that copy is."""
    with drafts.draft(folder) as copy:
        with explained(f"read {file}"):
            shutil.copyfile(file, copy)
            # A server's own file, after a kill, has its latest moves in the log beside it.
            if (log := file.with_name(f"{file.name}-wal")).exists():
                shutil.copyfile(log, f"{copy}-wal")
        if not _is_sound(copy):
            message = f"{file} is not a Dreamtable backup, or is damaged. Nothing was changed."
            raise Refusal("damaged", message)
        with closing(Database(copy)) as database:
            yield database, copy


def _snapshot(source: Path, draft: Path) -> tuple[int, bool]:
    """Gives how many tables were copied, and whether their file is of the current version."""
    with closing(connect(source)) as connection:
        version = version_of(connection)
        connection.execute("VACUUM INTO ?", (str(draft),))
    with closing(connect(draft)) as connection:
        if not _is_whole(connection):
            raise Refusal("damaged", f"{source} is damaged, and needs restoring from a backup.")
        connection.executescript(_NO_LATER_PACKS + _PRUNE if version < 3 else _PRUNE)
        ((tables,),) = connection.execute("SELECT count(*) FROM tables")
    return tables, version == len(MIGRATIONS)


def _is_whole(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def _is_sound(file: Path) -> bool:
    # Versions of SQLite space an altered table's text differently.
    text = "replace(replace(sql, ' ', ''), char(10), '')"
    layout = f"SELECT name, {text} FROM sqlite_master ORDER BY name"
    try:
        with closing(connect(file)) as found, closing(sqlite3.connect(":memory:")) as model:
            migrate(model, max(1, version_of(found)))
            same = found.execute(layout).fetchall() == model.execute(layout).fetchall()
            return same and _is_whole(found)
    except (sqlite3.DatabaseError, UnicodeError):
        return False


def _is_empty(file: Path) -> bool:
    """A file that cannot be read may yet hold something worth having."""
    if not file.exists():
        return True
    try:
        with closing(connect(file)) as connection:
            return not connection.execute("SELECT 1 FROM tables").fetchone()
    except sqlite3.Error:
        return not file.stat().st_size
