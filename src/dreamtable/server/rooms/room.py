"""A table in memory: it takes one command at a time, stores it, and only then tells anyone."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import SystemRandom
from time import monotonic

from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Invites, Order, Problem, Snapshot, Update
from dreamtable.server.auth import keyring
from dreamtable.server.auth.keyring import Keys
from dreamtable.server.auth.keys import new_links
from dreamtable.server.rates import Rate
from dreamtable.server.rooms.broadcast import Broadcast
from dreamtable.server.rooms.connection import Caller, Connection
from dreamtable.server.rooms.receipts import receipt
from dreamtable.server.rooms.stored_table import StoredTable
from dreamtable.server.settings import Settings
from dreamtable.store import changes
from dreamtable.store.rows import Key
from dreamtable.table import events as happened
from dreamtable.table.engine import STAND_IN_MOVES, Engine
from dreamtable.table.journal import WATCHER
from dreamtable.table.offers import ERASE
from dreamtable.table.position import Advance

log = logging.getLogger(__name__)

DELETED = ("unknown_table", "There is no such table. The host may have deleted it.")

_DICE = SystemRandom()
_REKEYING = frozenset({happened.Left, happened.Reissued, happened.LinksChanged, happened.Erased})
_NONE: Keys = frozenset()


class Room:
    """Hold `turn` while changing anything."""

    def __init__(self, stored: StoredTable, keys: Keys, settings: Settings) -> None:
        self.stored, self.keys, self.settings = stored, keys, settings
        self.broadcast = Broadcast()
        self.lock = asyncio.Lock()
        self.used = monotonic()
        self.deleted = self.stalled = False
        self._doubtful = False
        self._commands = Rate(settings.limits.commands_per_minute, 60, "commands a minute")

    @property
    def table(self) -> Engine:
        """The table as it stands on disk."""
        return self.stored.table

    def caller(self, secret: str, wanted: SeatId | None = None) -> Caller:
        """Whoever holds this secret, as the seat that they want or else as their first."""
        return keyring.identify(self.keys, self.stored.row.watch, secret, wanted)

    def admits(self, caller: Caller) -> bool:
        """Whether someone who was let in a moment ago still would be."""
        try:
            self.caller(caller.secret, caller.seat)
        except Refusal:
            return False
        return not self.deleted

    def snapshot(self, caller: Caller, after: int | None = None) -> Snapshot:
        """All that a caller may see now."""
        seat, journal, views = caller.seat, self.table.journal, self.table.views
        continues = after is not None and journal.follows(seat, after)
        base = self.settings.address_to_share
        return Snapshot(
            table=self.stored.row.id,
            seat=seat or None,
            view=views.view(seat),
            offers=views.of(seat).offers,
            journal=journal.since(seat, after or 0) if continues else journal.latest(seat),
            continues=continues,
            present=self.broadcast.present,
            held=caller.held,
            links=Invites(*self.stored.row.links, base) if seat != WATCHER else None,
        )

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Be the only one changing this table, as it stands on disk."""
        async with self.lock:
            await self._ready()
            yield

    async def command(self, caller: Caller, order: Order, mover: Connection | None = None) -> None:
        """Carry out a command once, however often it is sent."""
        self._commands.spend(caller.seat)
        if order.offer == ERASE.id:
            # The eraser hears only once the words are in no file. The table need not wait for that.
            await self._carry_out(caller, order, None)
            await self.stored.store.shredded()
            if mover:
                await mover.send(Update(ack=order.id))
        else:
            await self._carry_out(caller, order, mover)

    async def _carry_out(self, caller: Caller, order: Order, mover: Connection | None) -> None:
        # Not `turn`: this is the hot path, and a generator costs as much as the rules do.
        async with self.lock:
            if self.deleted or self._doubtful:
                await self._ready()
            if Key(caller.key, caller.seat) not in self.keys:
                self.caller(caller.secret, caller.seat)
            move = Move(order.offer, order.values or {})
            receipts, named = self.stored.receipts, receipt(caller.seat, order.id, move)
            done = receipts.seen(named, order.id)
            if not done and receipts.any_anonymous:
                done = receipts.seen(_unnamed(caller, order, move), order.id)
            if not done:
                self.settings.limits.check_text(move.values)
                advance = self.table.move(caller.seat, move, _DICE, self.broadcast.present)
                kept = named if advance.record.seat else _unnamed(caller, order, move)
                await self.commit(advance, kept, mover, order.id)
            elif mover:
                await mover.send(Update(ack=order.id))
            if self.table.membership.sitting.stand_ins:
                await self.play_stand_ins()

    async def commit(
        self,
        advance: Advance,
        receipt: bytes | None,
        mover: Connection | None = None,
        ack: str | None = None,
        add: Keys = _NONE,
        drop: Keys = _NONE,
    ) -> None:
        """Store a record, with any keys that go with it, and tell everyone."""
        same_keys = not (add or drop) and _REKEYING.isdisjoint(map(type, advance.record.events))
        plain = same_keys and not advance.revises
        self.settings.limits.check_table(self.stored.moves, self.stored.size, spare=not plain)
        if advance.membership is not self.table.membership:
            self.settings.limits.check_seats(self.table.membership, advance.membership)
        try:
            if plain:
                await self.stored.commit(advance, receipt)
                await self.broadcast.tell(self.table, mover, ack)
                return
            await self._commit_and_retell(advance, receipt, add, drop)
        except Refusal:
            # The write may have reached the disk after all.
            self._doubtful = True
            raise
        if mover:
            await mover.send(Update(ack=ack))

    async def rekey(self, add: Keys = _NONE, drop: Keys = _NONE) -> None:
        """Change who can open which seat, with nothing for the journal."""
        keys = self.keys - drop | add
        await self.stored.store.write(
            None, keyring.rekeying(self.stored.row.number, self.keys, keys)
        )
        self.keys = keys
        await self._check_connections()

    async def refresh(self) -> None:
        """Take up what the operator has done on disk: new keys, or the table's deletion."""
        async with self.lock:
            await self._reread()
            await self._check_connections()

    async def play_stand_ins(self) -> None:
        """Let stand-ins make the moves that are theirs. A failure spoils nobody else's."""
        self.stalled = False
        try:
            for _ in range(STAND_IN_MOVES):
                if (advance := self.table.stand_in_move(_DICE)) is None:
                    return
                await self.commit(advance, None)
        except Refusal as refusal:
            self.stalled = refusal.code == "storage"
            if not self.stalled:
                log.warning("A stand-in at %s could not move: %s", self.stored.row.id, refusal.code)
        except Exception:
            log.exception("Fault in a stand-in at %s", self.stored.row.id)

    async def delete(self) -> None:
        """Remove the table from disk, and send everyone away."""
        await self.stored.store.write(None, changes.delete_table(self.stored.row))
        await self._close_down()

    async def _close_down(self) -> None:
        self.deleted, self.stalled = True, False
        for connection in self.broadcast:
            await self.broadcast.dismiss(connection, Problem(*DELETED))

    async def _ready(self) -> None:
        if self._doubtful:
            await self._reread()
        if self.deleted:
            raise Refusal(*DELETED)
        if self._doubtful:
            self.stored = await StoredTable.load(self.stored.store, self.stored.row)
            self._doubtful = False
            await self._retell(afresh=True)

    async def _reread(self) -> None:
        old = self.stored.row
        row, keys = await self.stored.store.read(lambda db: (db.table(old.id), db.keys(old.number)))
        if row and row.number == old.number:
            self.stored.row, self.keys = row, keys
        else:
            await self._close_down()

    async def _commit_and_retell(
        self, advance: Advance, receipt: bytes | None, add: Keys, drop: Keys
    ) -> None:
        row, events = self.stored.row, advance.record.events
        keys = self.keys - drop - keyring.voided(self.keys, events) | add
        statements = keyring.rekeying(row.number, self.keys, keys)
        for event in events:
            match event:
                case happened.LinksChanged():
                    row = row._replace(**new_links(row.id)._asdict())
                    statements.append(changes.set_links(row.number, row.links))
                case happened.Erased(seat):
                    statements.append(changes.erase_words(row.number, seat))
        await self.stored.commit(advance, receipt, statements)
        self.stored.row, self.keys = row, keys
        await self._retell()
        if any(statement.shreds for statement in statements):
            # The words are still in memory, until the table is read again without them.
            self._doubtful = True
            await self._ready()

    async def _retell(self, afresh: bool = False) -> None:
        await self._check_connections()
        await self.broadcast.retell(self.table, self.snapshot, afresh)

    async def _check_connections(self) -> None:
        for connection in self.broadcast:
            was = connection.caller
            try:
                connection.caller = replace(was, held=self.caller(was.secret, was.seat).held)
            except Refusal as refusal:
                await self.broadcast.dismiss(connection, Problem(refusal.code, refusal.text))


def _unnamed(caller: Caller, order: Order, move: Move) -> bytes:
    """An anonymous receipt is made from a secret that is not stored, so it names no seat."""
    return receipt(caller.secret + caller.seat, order.id, move)
