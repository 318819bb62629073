"""The data folder, which one process owns at a time."""

import logging
import os
import sqlite3
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from dreamtable.core.refusal import Refusal
from dreamtable.store import drafts
from dreamtable.store.database import FILE, Database
from dreamtable.store.troubles import trouble

log = logging.getLogger(__name__)

_FILES = (FILE, f"{FILE}-wal", f"{FILE}-shm")
_ASIDE, _INCOMING = "replaced-", ".incoming"


def default_folder() -> Path:
    """The user's own data folder."""
    return user_data_path("dreamtable", appauthor=False)


def half_restored(path: Path) -> bool:
    """Whether a restore was interrupted here. Opening the `Folder` finishes it."""
    return any(path.glob(f"{_ASIDE}*{_INCOMING}"))


class Folder:
    """Holds the folder's lock, and every database opened through it, until closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held = ExitStack()
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._held.enter_context(FileLock(path / "dreamtable.lock", blocking=False))
            # Made now, so that it is the server's even if root runs the first backup.
            (path / drafts.LOCK).touch()
            drafts.sweep(path)
            if aside := self._finish_replacing():
                log.warning("An interrupted restore is now finished. The old data is in %s", aside)
        except Timeout:
            message = f"Another Dreamtable is using {path}. Stop it, or choose another --data."
            raise Refusal("folder_in_use", message) from None
        except OSError as error:
            raise self._unusable(error) from error

    def open(self) -> Database:
        """A new connection. If there can be none, the folder is let go."""
        try:
            if not (self.path / FILE).exists():
                self._create()
            database = Database(self.path / FILE)
            self._held.callback(database.close)
            # A file that cannot be played on should stop the start, not the first move.
            database.last_table_number()
            if not os.access(self.path / FILE, os.W_OK):
                raise Refusal("storage", f"Cannot use {self.path}: its database is read-only.")
        except Refusal:
            self.close()
            raise
        except OSError as error:
            raise self._unusable(error) from error
        except sqlite3.Error as error:
            self.close()
            raise Refusal("storage", f"Cannot use {self.path}. {trouble(error)!s}") from error
        return database

    def replace_data(self, draft: Path, keep_old: bool) -> Path | None:
        """Make a draft the folder's database. Gives where the old one was kept."""
        if keep_old:
            # Once this file is there, whoever next opens the folder can finish the job.
            drafts.put(draft, self.path / f"{_ASIDE}{datetime.now():%Y%m%d-%H%M%S-%f}{_INCOMING}")
            return self._finish_replacing()
        # Left behind, a log would be played into whichever file next had the name.
        for name in _FILES[1:]:
            (self.path / name).unlink(missing_ok=True)
        drafts.put(draft, self.path / FILE)
        return None

    def close(self) -> None:
        """Close every connection, and unlock."""
        self._held.close()

    def _create(self) -> None:
        if aside := max(self.path.glob(f"{_ASIDE}*"), default=None):
            raise Refusal(
                "no_data",
                f"{self.path} has no database, but a restore set one aside in {aside}. Run "
                "`dreamtable restore` again, or move that folder away to start with no tables.",
            )
        # SQLite would let everyone on the machine read it.
        (self.path / FILE).touch(0o600)

    def _finish_replacing(self) -> Path | None:
        aside = None
        for incoming in sorted(self.path.glob(f"{_ASIDE}*{_INCOMING}")):
            aside = incoming.with_suffix("")
            aside.mkdir(0o700, exist_ok=True)
            for name in _FILES:
                if (self.path / name).exists():
                    (self.path / name).rename(aside / name)
            drafts.sync(aside)
            drafts.put(incoming, self.path / FILE)
        return aside

    def _unusable(self, error: OSError) -> Refusal:
        self.close()
        cause = f"{error.strerror}." if error.strerror else str(trouble(error))
        return Refusal("storage", f"Cannot keep data in {self.path}: {cause}")
