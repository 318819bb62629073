"""The data folder, which one process owns at a time."""

import os
import sqlite3
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from dreamtable.core.refusal import Refusal
from dreamtable.store.database import FILE, Database
from dreamtable.store.troubles import trouble


def default_folder() -> Path:
    """The user's own data folder."""
    return user_data_path("dreamtable", appauthor=False)


class Folder:
    """Holds the folder's lock, and every database opened through it, until closed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held = ExitStack()
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._held.enter_context(FileLock(path / "dreamtable.lock", blocking=False))
            if not (path / FILE).exists():
                # SQLite would let everyone on the machine read it.
                (path / FILE).touch(0o600)
        except Timeout:
            message = f"Another Dreamtable is using {path}. Stop it, or choose another --data."
            raise Refusal("folder_in_use", message) from None
        except OSError as error:
            self.close()
            raise Refusal("storage", f"Cannot keep data in {path}: {error.strerror}.") from error

    def open(self) -> Database:
        """A new connection. If there can be none, the folder is let go."""
        try:
            database = Database(self.path / FILE)
            self._held.callback(database.close)
            # A file that cannot be played on should stop the start, not the first move.
            database.last_table_number()
            if not os.access(self.path / FILE, os.W_OK):
                raise Refusal("storage", f"Cannot use {self.path}: its database is read-only.")
        except Refusal:
            self.close()
            raise
        except sqlite3.Error as error:
            self.close()
            raise Refusal("storage", f"Cannot use {self.path}. {trouble(error)!s}") from error
        return database

    def close(self) -> None:
        """Close every connection, and unlock."""
        self._held.close()
