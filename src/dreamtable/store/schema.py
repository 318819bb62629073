"""The stored format, and the way from each version to the next."""

import sqlite3

from dreamtable.core.refusal import Refusal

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
)

TABLE_FORMAT = 1
"""The version of a table's events and pack. A table from a later one is left untouched."""


def migrate(connection: sqlite3.Connection) -> None:
    """Bring the file up to date, one whole step at a time."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise Refusal(
            "newer_data",
            f"This data was written by a newer Dreamtable (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). Upgrade Dreamtable. Nothing was changed.",
        )
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {reached}; COMMIT;")
