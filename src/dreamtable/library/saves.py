"""A local table's own folder, which holds one table in the same format as a server's."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from time import time
from typing import Any

from msgspec import json

from dreamtable.catalogue import GAMES, game_named
from dreamtable.core.events import SeatId
from dreamtable.core.game import AnyGame
from dreamtable.core.refusal import Refusal
from dreamtable.server.auth.keys import new_links
from dreamtable.store import changes
from dreamtable.store.changes import Statement
from dreamtable.store.codec import codec_for
from dreamtable.store.database import FILE
from dreamtable.store.folder import Folder, trouble
from dreamtable.store.rows import MoveRow, TableRow
from dreamtable.store.schema import TABLE_FORMAT
from dreamtable.table.position import Record

_NUMBER, _ID = 1, "0" * 16


def holds_a_save(path: Path) -> bool:
    """Whether this folder has been saved to."""
    return (path / FILE).is_file()


class Save:
    """Holds the folder's lock until closed, so that two programs never play one game."""

    def __init__(self, path: Path) -> None:
        self.path, self._moves = path, 0
        try:
            self._folder = Folder(path)
        except Refusal as refusal:
            if refusal.code != "folder_in_use":
                raise
            raise Refusal(refusal.code, f"{path} is open in another Dreamtable.") from None
        self._database = self._folder.open()

    def close(self) -> None:
        """Let go of the folder."""
        self._folder.close()

    def begin(self, game: AnyGame, pack: Any, records: Sequence[Record]) -> None:
        """Store a table whole, with its own copy of the pack."""
        if self._database.last_table_number():
            message = f"{self.path} already holds a game. Resume it, or choose another folder."
            raise Refusal("file_exists", message)
        body = json.encode(pack)
        digest, links = sha256(body).hexdigest(), new_links(_ID)
        row = TableRow(_NUMBER, _ID, game.id, digest, TABLE_FORMAT, *links)
        self._store(game, records, changes.add_table(row, body))

    def add(self, game: AnyGame, record: Record, erasing: SeatId | None) -> None:
        """Store one more record, and perhaps delete what a seat wrote."""
        self._store(game, [record], [changes.erase_words(_NUMBER, erasing)] if erasing else [])
        if self._database.unshredded:
            # The move is stored, whatever happens here. The next one tries again.
            with suppress(sqlite3.Error):
                self._database.shred()

    def read(self) -> tuple[AnyGame, Any, list[Record]]:
        """The game, its pack and every record. Call it while `reading`."""
        row = self._database.table(_ID)
        if row is None:
            raise Refusal("no_save", f"There is no saved game in {self.path}.")
        if row.format > TABLE_FORMAT or row.game not in GAMES:
            message = f"{self.path} was saved by a newer Dreamtable. Upgrade to open it."
            raise Refusal("newer_data", message)
        game = game_named(row.game)
        pack = json.decode(self._database.pack(row.pack), type=game.pack_type)
        if not (records := list(self._records(game))):
            raise LookupError("there are no moves")
        return game, pack, records

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Whatever goes wrong in reading or replaying a save means that it is damaged."""
        try:
            yield
        except Refusal:
            raise
        except Exception as error:
            raise Refusal("damaged", f"The saved game in {self.path} is damaged.") from error

    def _records(self, game: AnyGame) -> Iterator[Record]:
        for move in self._database.moves(_NUMBER):
            self._moves += 1
            if move.seq != self._moves:
                raise LookupError("a move is missing")
            yield Record(move.seat, codec_for(game).decode(move.events, move.words))

    def _store(self, game: AnyGame, records: Sequence[Record], first: list[Statement]) -> None:
        encode, now = codec_for(game).encode, int(time())
        moves = [
            changes.add_moves([MoveRow(_NUMBER, seq, each.seat, None, now, *encode(each.events))])
            for seq, each in enumerate(records, self._moves + 1)
        ]
        try:
            self._database.commit([*first, *moves])
        except sqlite3.Error as error:
            message = f"That was not saved, because {trouble(error)}. Nothing earlier is lost."
            raise Refusal("storage", message) from error
        self._moves += len(records)
