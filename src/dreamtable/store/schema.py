"""The stored format, and the way from each version to the next."""

import sqlite3
from typing import Any

from dreamtable.catalogue import GAMES
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.store.checksums import checksum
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
    # Moves get checksums. They are copied, because growing a row where it lies would leave stray
    # copies of its words: see `changes`. The pages of a dropped table are zeroed whole.
    """
    DROP TRIGGER moves_need_a_table;
    ALTER TABLE moves RENAME TO unchecked;
    CREATE TABLE moves (
        table_number INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        seat TEXT,
        receipt BLOB,
        at INTEGER NOT NULL,
        events BLOB NOT NULL,
        words BLOB,
        checksum BLOB NOT NULL,
        UNIQUE (table_number, seq)
    );
    INSERT INTO moves
    SELECT *, checksum(
        seq, CAST(seat AS BLOB), CAST(receipt AS BLOB), CAST(events AS BLOB), CAST(words AS BLOB)
    ) FROM unchecked ORDER BY rowid;
    DROP TABLE unchecked;
    CREATE TRIGGER moves_need_a_table BEFORE INSERT ON moves
    WHEN NOT EXISTS (SELECT 1 FROM tables WHERE number = NEW.table_number)
    BEGIN SELECT RAISE(ABORT, 'the table has been deleted'); END;
    ALTER TABLE tables ADD COLUMN epoch INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE later_packs (
        table_number INTEGER NOT NULL,
        hash TEXT NOT NULL,
        PRIMARY KEY (table_number, hash)
    ) WITHOUT ROWID;
    CREATE TABLE draft_pages (
        table_number INTEGER NOT NULL,
        seat TEXT NOT NULL,
        page INTEGER NOT NULL,
        body BLOB NOT NULL,
        UNIQUE (table_number, seat, page)
    );
    CREATE TABLE pictures (
        table_number INTEGER NOT NULL,
        seat TEXT NOT NULL,
        in_pack INTEGER NOT NULL,
        id TEXT NOT NULL,
        image BLOB NOT NULL
    );
    CREATE INDEX pictures_by_table ON pictures (table_number);
    CREATE TABLE notice_settings (
        table_number INTEGER NOT NULL,
        page INTEGER NOT NULL,
        body BLOB NOT NULL,
        UNIQUE (table_number, page)
    );
    CREATE TABLE notice_outbox (
        table_number INTEGER NOT NULL,
        id INTEGER NOT NULL,
        target TEXT NOT NULL,
        kind TEXT NOT NULL,
        seat TEXT NOT NULL,
        line INTEGER NOT NULL,
        part INTEGER NOT NULL,
        queued REAL NOT NULL,
        due REAL NOT NULL,
        tries INTEGER NOT NULL,
        UNIQUE (table_number, id)
    );
    CREATE TABLE notice_posts (
        table_number INTEGER NOT NULL,
        message TEXT NOT NULL,
        parts BLOB NOT NULL,
        digest BLOB NOT NULL,
        UNIQUE (table_number, message)
    );
    """,
)

TABLE_FORMAT = 2
"""The version of a table's events and pack.

A table from a later one is left untouched. One from an earlier takes this with its next move.
"""


def check_readable(row: TableRow) -> None:
    """Refuse a table that a later release wrote."""
    if row.format > TABLE_FORMAT or row.game not in GAMES:
        text = msg("This table was saved by a newer Dreamtable. Upgrade to open it.")
        raise Refusal("newer_data", text)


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


def is_current(connection: sqlite3.Connection) -> bool:
    """Whether the file needs no migration."""
    return version_of(connection) == len(MIGRATIONS)


def migrate(connection: sqlite3.Connection, to: int | None = None) -> None:
    """Bring the file up to date, or to one version: all the way, or not at all."""
    to = to or len(MIGRATIONS)
    if steps := MIGRATIONS[version_of(connection) : to]:
        connection.create_function("checksum", 5, _checksum_of_cells)
        with connection:
            connection.executescript(
                f"BEGIN IMMEDIATE; {';'.join(steps)}; PRAGMA user_version = {to};"
            )


def _checksum_of_cells(seq: Any, seat: Any, receipt: Any, events: Any, words: Any) -> bytes:
    # One table's damage must not stop the upgrade of the rest.
    return checksum(seq, seat and seat.decode(errors="replace"), receipt, events or b"", words)
