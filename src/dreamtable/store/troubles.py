"""What went wrong with the disk or the database, for someone who has never heard of SQLite."""

import sqlite3

from dreamtable.core.message import Text, msg
from dreamtable.core.refusal import Refusal

_DAMAGED = msg("The database is damaged, and needs restoring from a backup.")
_LOCKED = msg("Another program has locked the database.")
_TROUBLES = {
    sqlite3.SQLITE_FULL: msg("The disk is full."),
    sqlite3.SQLITE_READONLY: msg("The data folder is read-only."),
    sqlite3.SQLITE_CANTOPEN: msg("The data folder cannot be written to."),
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_CONSTRAINT: msg("The table was changed from outside at the same moment."),
    sqlite3.SQLITE_IOERR: msg("The disk reported an error, and may be full."),
}

UNSHREDDED = msg(
    "That is done, but an old copy stays in the data folder while a backup or another program "
    "is reading it, or the disk is full. It is cleared as soon as it can be."
)


def code_of(error: Exception) -> int:
    """SQLite's main result code, or 0. An error's own text may quote what was stored."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def trouble(error: Exception) -> Text:
    """The cause, as a sentence."""
    if isinstance(error, TimeoutError):
        return _LOCKED
    unknown = msg("The database failed with {error}.", error=type(error).__name__)
    return _TROUBLES.get(code_of(error), unknown)


def not_saved(error: Exception) -> Refusal:
    """For whoever made a move that could not be written."""
    text = msg(
        "That was not saved. {cause} Nothing earlier is lost. Try again.", cause=trouble(error)
    )
    return Refusal("storage", text)


def not_read(error: Exception) -> Refusal:
    """For whoever asked for something that could not be read."""
    return Refusal("storage", msg("That cannot be read. {cause}", cause=trouble(error)))
