"""A table together with its stored copy. Nothing is adopted until it is on disk."""

import asyncio
import logging
from collections.abc import Sequence
from functools import lru_cache
from time import time
from typing import Any

from msgspec import json

from dreamtable.catalogue import game_named
from dreamtable.core.refusal import Refusal
from dreamtable.server.rooms.receipts import Receipts
from dreamtable.store.changes import Statement
from dreamtable.store.codec import codec_for
from dreamtable.store.rows import MoveRow, TableRow
from dreamtable.store.schema import check_readable
from dreamtable.store.store import Store
from dreamtable.table.engine import Engine
from dreamtable.table.position import Advance, Record

log = logging.getLogger(__name__)

READ_AT_ONCE = 256
REPLAY_AT_ONCE = 32


@lru_cache(maxsize=32)
def read_stored_pack(game: str, body: bytes) -> Any:
    """A pack from its JSON. Tables with the same pack share one copy."""
    return json.decode(body, type=game_named(game).pack_type)


class StoredTable:
    """`moves` is how many records are stored, and `size` how many bytes they hold."""

    def __init__(self, store: Store, row: TableRow, pack: bytes) -> None:
        self.store, self.row = store, row
        self.table = Engine(game_named(row.game), read_stored_pack(row.game, pack))
        self.receipts = Receipts()
        self.moves = self.size = 0
        self._codec = codec_for(self.table.game)

    @classmethod
    async def load(cls, store: Store, row: TableRow) -> "StoredTable":
        """Replay a table from disk, a little at a time so that other tables play on."""
        try:
            check_readable(row)
            stored = cls(store, row, await store.read(lambda db: db.pack(row.pack)))
            await stored._replay_all()
            for seat in stored.table.membership.members:
                stored.table.views.view(seat)
        except Refusal:
            raise
        except Exception as error:
            # The kind only: the error's own text could quote a secret.
            log.error("Table %s is damaged (%s)", row.id, type(error).__name__)
            message = "This table's data is damaged. The operator can restore it from a backup."
            raise Refusal("damaged", message) from error
        return stored

    async def commit(
        self, advance: Advance, receipt: bytes | None, statements: Sequence[Statement] = ()
    ) -> None:
        """Store a record, with any statements that go with it, and then adopt it."""
        record = advance.record
        events, words = self._codec.encode(record.events)
        seq = self.moves + 1
        move = MoveRow(self.row.number, seq, record.seat, receipt, int(time()), events, words)
        await self.store.write(move, statements)
        self.table.adopt(advance)
        self._count(move)

    async def _replay_all(self) -> None:
        number = self.row.number
        while moves := await self.store.read(lambda db: db.moves(number, self.moves, READ_AT_ONCE)):
            for move in moves:
                if move.seq != self.moves + 1:
                    raise LookupError("a move is missing")
                self.table.replay(Record(move.seat, self._codec.decode(move.events, move.words)))
                self._count(move)
                if move.seq % REPLAY_AT_ONCE == 0:
                    await asyncio.sleep(0)
        if not self.moves:
            raise LookupError("there are no moves")

    def _count(self, move: MoveRow) -> None:
        self.moves = move.seq
        self.size += len(move.events) + len(move.words or b"")
        if move.receipt:
            self.receipts.add(move.receipt, anonymous=move.seat is None)
