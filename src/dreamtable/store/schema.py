"""The stored format, and the way from each version to the next."""

import sqlite3

from dreamtable.catalogue import GAMES
from dreamtable.core.refusal import Refusal
from dreamtable.store.rows import TableRow

# Each script takes the file one version further. A released one is never edited.
MIGRATIONS = (
    """
    CREATE TABLE packs (hash TEXT PRIMARY KEY, body BLOB NOT NULL);
    CREATE TABLE tables (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        pack TEXT NOT NULL,
        format INTEGER NOT NULL,
        invite TEXT NOT NULL,
        code TEXT NOT NULL UNIQUE,
        watch TEXT NOT NULL
    );
    CREATE TABLE moves (
        table_number INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat TEXT,
        receipt BLOB,
        at INTEGER NOT NULL,
        events BLOB NOT NULL,
        words BLOB,
        UNIQUE (table_number, seq)
    );
    CREATE TABLE keys (
        table_number INTEGER NOT NULL,
        hash BLOB NOT NULL,
        seat TEXT NOT NULL,
        kind TEXT NOT NULL,
        PRIMARY KEY (table_number, hash, seat)
    ) WITHOUT ROWID;
    CREATE INDEX keys_by_hash ON keys (hash);
    """,
    # The operator's commands may now change the file under a running server.
    """
    CREATE TABLE chores (done INTEGER NOT NULL);
    INSERT INTO chores VALUES (0);
    CREATE TRIGGER moves_need_a_table BEFORE INSERT ON moves
    WHEN NOT EXISTS (SELECT 1 FROM tables WHERE number = NEW.table_number)
    BEGIN SELECT RAISE(ABORT, 'the table has been deleted'); END;
    """,
)

TABLE_FORMAT = 1
"""The version of a table's events and pack. A table from a later one is left untouched."""


def check_readable(row: TableRow) -> None:
    """Refuse a table that a later release wrote."""
    if row.format > TABLE_FORMAT or row.game not in GAMES:
        message = "This table was saved by a newer Dreamtable. Upgrade the server to open it."
        raise Refusal("newer_data", message)


def version_of(connection: sqlite3.Connection) -> int:
    """How many migrations the file has had. One from a later release is refused."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise Refusal(
            "newer_data",
            f"This data was written by a newer Dreamtable (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). Upgrade Dreamtable. Nothing was changed.",
        )
    return int(version)


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the file up to date: all the way, or not at all."""
    if steps := MIGRATIONS[version_of(connection) :]:
        with connection:
            connection.executescript(
                f"BEGIN IMMEDIATE; {';'.join(steps)}; PRAGMA user_version = {len(MIGRATIONS)};"
            )
