"""Copies of a whole data folder's tables in one file, and putting such a copy back."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from dreamtable.core.refusal import Refusal
from dreamtable.store.database import BUSY_SECONDS, FILE, Database
from dreamtable.store.folder import Folder
from dreamtable.store.schema import migrate, version_of
from dreamtable.store.troubles import trouble

# The log goes first: left behind, it would be played into whichever file next had the name.
_FILES = (f"{FILE}-wal", f"{FILE}-shm", FILE)
_NO_LATER_PACKS = "CREATE TEMP TABLE later_packs (hash)"
_PRUNE = """
    DELETE FROM moves WHERE table_number NOT IN (SELECT number FROM tables);
    DELETE FROM packs
    WHERE hash NOT IN (SELECT pack FROM tables UNION SELECT hash FROM later_packs);
    VACUUM;
"""


def back_up(folder: Path, file: Path) -> int:
    """Copy every table as of one moment, while a server plays on. Gives how many."""
    with explained(f"back up {folder}"), new_file(file) as draft:
        return _snapshot(database_in(folder), draft)


def restore(file: Path, folder: Path, replace: bool) -> tuple[int, Path | None]:
    """Make a backup the folder's data. Gives how many tables, and where the old data went."""
    with (
        explained(f"restore to {folder}"),
        closing(Folder(folder)),
        checked_copy(file, folder) as copy,
    ):
        tables, aside = len(copy.tables()), None
        _, _, path = copy.connection.execute("PRAGMA database_list").fetchall()[0]
        copy.close()
        if not _is_empty(folder / FILE):
            if not replace:
                raise Refusal(
                    "not_empty",
                    f"{folder} already holds data. Add --replace to set it aside, or use "
                    "`dreamtable tables import` to add the backup's tables to it.",
                )
            aside = _set_aside(folder)
        for name in _FILES:
            (folder / name).unlink(missing_ok=True)
        _put(Path(path), folder / FILE)
    return tables, aside


def compact(folder: Path) -> int:
    """Give back the space of deleted tables. Gives how many bytes."""
    file = database_in(folder)
    with explained(f"compact {folder}"), closing(Folder(folder)), _scratch(folder) as draft:
        with closing(Database(file)) as database:
            database.shred()
            if database.unshredded:
                raise Refusal("storage", f"Another program is using {file}. Close it first.")
        before = file.stat().st_size
        _snapshot(file, draft)
        if (folder / _FILES[0]).exists():
            raise Refusal("storage", f"Another program is using {file}. Close it first.")
        _put(draft, file)
    return max(0, before - file.stat().st_size)


def database_in(folder: Path) -> Path:
    """The file of a folder that has been served."""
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
    except sqlite3.Error as error:
        raise Refusal("storage", f"Cannot {doing}. {trouble(error)!s}") from error
    except OSError as error:
        raise Refusal("storage", f"Cannot {doing}: {error.strerror}.") from error


@contextmanager
def new_file(file: Path) -> Iterator[Path]:
    """A draft that becomes `file` once it is whole and on disk. Nothing is overwritten."""
    if file.exists():
        raise Refusal("exists", f"{file} already exists. Choose another name.")
    with explained(f"write {file}"), _scratch(file.parent) as draft, explained(f"make {file}"):
        yield draft
        _put(draft, file)


@contextmanager
def checked_copy(file: Path, within: Path) -> Iterator[Database]:
    """A backup, checked and brought up to date, without touching the file itself."""
    with _scratch(within) as copy:
        with explained(f"read {file}"):
            shutil.copyfile(file, copy)
            # A server's own file, after a kill, has its latest moves in the log beside it.
            if (log := file.with_name(f"{file.name}-wal")).exists():
                shutil.copyfile(log, f"{copy}-wal")
        if not _is_sound(copy):
            message = f"{file} is not a Dreamtable backup, or is damaged. Nothing was changed."
            raise Refusal("damaged", message)
        with closing(Database(copy)) as database:
            yield database


@contextmanager
def _scratch(within: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".dreamtable-", dir=within) as folder:
        draft = Path(folder, FILE)
        draft.touch(0o600)
        yield draft


def _snapshot(source: Path, draft: Path) -> int:
    with closing(connect(source)) as connection:
        version_of(connection)
        connection.execute("VACUUM INTO ?", (str(draft),))
    with closing(connect(draft)) as connection:
        # Older data is not upgraded here: its backup is the way back to an older release.
        connection.execute(_NO_LATER_PACKS if version_of(connection) < 3 else "")
        connection.executescript(_PRUNE)
        return int(connection.execute("SELECT count(*) FROM tables").fetchone()[0])


def _is_sound(file: Path) -> bool:
    layout = "SELECT name, sql FROM sqlite_master ORDER BY name"
    try:
        with closing(connect(file)) as found, closing(sqlite3.connect(":memory:")) as model:
            migrate(model, max(1, version_of(found)))
            if found.execute(layout).fetchall() != model.execute(layout).fetchall():
                return False
            return bool(found.execute("PRAGMA integrity_check").fetchone() == ("ok",))
    except (sqlite3.DatabaseError, UnicodeError):
        return False


def _is_empty(file: Path) -> bool:
    """A file that cannot be read may yet hold something worth having."""
    try:
        with closing(connect(file)) as connection:
            return not connection.execute("SELECT 1 FROM tables").fetchone()
    except sqlite3.Error:
        return not file.stat().st_size


def _set_aside(folder: Path) -> Path:
    aside = folder / f"replaced-{datetime.now():%Y%m%d-%H%M%S-%f}"
    aside.mkdir(0o700)
    # The file before its log, so that a crash here never leaves one to be served without the other.
    for name in reversed(_FILES):
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    return aside


def _put(draft: Path, file: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.replace(file)
    if sys.platform != "win32":
        folder = os.open(file.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
