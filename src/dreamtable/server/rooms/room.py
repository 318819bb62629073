"""A table in memory: it takes one command at a time, stores it, and only then tells anyone."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from random import SystemRandom
from time import monotonic

from dreamtable.core.events import SeatId
from dreamtable.core.message import msg
from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Invites, Order, Problem, Snapshot, Update
from dreamtable.server import shares
from dreamtable.server.auth import keyring
from dreamtable.server.auth.keyring import Caller, Keys
from dreamtable.server.picture_shares import check_pictures
from dreamtable.server.rates import Rate
from dreamtable.server.reach import Reach
from dreamtable.server.rooms.broadcast import Broadcast
from dreamtable.server.rooms.connection import Connection
from dreamtable.server.rooms.lookahead import Lookahead
from dreamtable.server.rooms.observers import Observer
from dreamtable.server.rooms.receipts import anonymous_receipt, new_receipt
from dreamtable.server.rooms.rekeying import check_connections, rekeying
from dreamtable.server.settings import Settings
from dreamtable.store import changes
from dreamtable.store.rows import Key
from dreamtable.store.store import Store
from dreamtable.store.stored_table import StoredTable
from dreamtable.table.engine import Engine
from dreamtable.table.journal import WATCHER
from dreamtable.table.position import Advance
from dreamtable.table.seat_offers import ERASING
from dreamtable.table.untranslated import untranslated

log = logging.getLogger(__name__)

DELETED = ("unknown_table", msg("There is no such table. The host may have deleted it."))

_DICE = SystemRandom()
_NONE: Keys = frozenset()


class Room:
    """Hold `turn` while changing anything."""

    def __init__(
        self,
        store: Store,
        stored: StoredTable,
        keys: Keys,
        settings: Settings,
        reach: Reach,
        observers: Sequence[Observer],
        lookahead: Lookahead,
    ) -> None:
        self.store, self.stored, self.keys, self.settings = store, stored, keys, settings
        self._observers, self._lookahead = observers, lookahead
        self.broadcast = Broadcast()
        self.lock = asyncio.Lock()
        self._reach = reach
        self.used = monotonic()
        self.deleted = self.stalled = False
        self._commands = Rate(
            settings.limits.commands_per_minute, 60, msg("Too many commands in a minute.")
        )
        self._anonymous = Rate(10, 60, msg("Too many safety requests in a minute."))

    @property
    def table(self) -> Engine:
        """The table as it stands on disk."""
        return self.stored.table

    def caller(self, secret: str, wanted: SeatId | None = None) -> Caller:
        """Whoever holds this secret, as the seat that they want or else as their first."""
        return keyring.identify(self.keys, self.stored.row.watch, secret, wanted)

    def snapshot(self, caller: Caller, after: int | None = None) -> Snapshot:
        """All that a caller may see now."""
        seat, journal, views = caller.seat, self.table.journal, self.table.views
        continues = after is not None and journal.follows(seat, after)
        links = Invites(*self.stored.row.links, self._reach.base, self._reach.kind)
        return Snapshot(
            table=self.stored.row.id,
            seat=seat or None,
            view=views.view(seat),
            offers=views.of(seat).offers,
            journal=journal.since(seat, after or 0) if continues else journal.latest(seat),
            continues=continues,
            present=self.broadcast.present,
            held=caller.held,
            links=links if seat != WATCHER else None,
            epoch=self.stored.row.epoch,
            untranslated=untranslated(self.table.membership.sitting.pack),
        )

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Be the only one changing this table, as it stands on disk."""
        async with self.lock:
            await self._ready()
            yield

    def command(
        self, caller: Caller, order: Order, mover: Connection | None = None
    ) -> Awaitable[None]:
        """Carry out a command once, however often it is sent."""
        # Watchers share one allowance, and none of them may use up another's Pause.
        if order.offer != "pause":
            self._commands.spend(caller.seat)
        if order.offer in ERASING or order.offer.startswith("mend."):
            return self._erase(caller, order, mover)
        return self._carry_out(caller, order, mover)

    async def _erase(self, caller: Caller, order: Order, mover: Connection | None) -> None:
        # The eraser hears only once the words are in no file. The table need not wait for that.
        await self._carry_out(caller, order, None)
        await self.store.shredded()
        if mover:
            mover.send(Update(ack=order.id))

    async def _carry_out(self, caller: Caller, order: Order, mover: Connection | None) -> None:
        # Not `turn`: this is the hot path, and a generator costs as much as the rules do.
        async with self.lock:
            if self.deleted or self.stored.outdated:
                await self._ready()
            if Key(caller.key, caller.seat) not in self.keys:
                self.caller(caller.secret, caller.seat)
            move = Move(order.offer, order.values or {})
            if named := new_receipt(self.stored.receipts, caller, order.id, move):
                self.settings.limits.check_text(move.values)
                advance = self.table.move(caller.seat, move, _DICE, self.broadcast.present)
                if advance.record.seat is None:
                    self._slow_a_flood(caller, order)
                kept = named if advance.record.seat else anonymous_receipt(caller, order.id, move)
                await self.commit(advance, kept, mover, order.id)
            elif mover:
                mover.send(Update(ack=order.id))
            if self.table.membership.sitting.stand_ins:
                await self.play_stand_ins()

    async def commit(
        self,
        advance: Advance,
        receipt: bytes | None = None,
        mover: Connection | None = None,
        ack: str | None = None,
        add: Keys = _NONE,
        drop: Keys = _NONE,
        statements: Sequence[changes.Statement] = (),
    ) -> None:
        """Store a record, with any keys and statements that go with it, and tell everyone."""
        stored, table = self.stored, self.stored.table
        rekeyed = rekeying(stored.row, self.keys, advance.record.events, add, drop)
        plain = not (rekeyed or advance.revises)
        shares.check_share(self.settings.limits, stored, advance.record, self.store.size)
        if statements:
            check_pictures(self.settings.limits, stored, statements)
        if advance.membership is not table.membership:
            self.settings.limits.check_seats(table.membership, advance.membership)
        if rekeyed:
            statements = [*statements, *rekeyed.statements]
        for observer in self._observers:
            if more := observer.statements(stored, advance):
                statements = [*statements, *more]
        if advance.play is not table.position.play:
            self._lookahead.add(table, advance, self.broadcast.present)
        await stored.commit(advance, receipt, statements)
        self._lookahead.work_out(table)
        if rekeyed:
            self.keys, stored.row = rekeyed.keys, stored.row._replace(**rekeyed.links._asdict())
        if plain:
            self.broadcast.tell(table, mover, ack)
        else:
            self._retell()
            await self._ready()
            if mover:
                mover.send(Update(ack=ack))
        for observer in self._observers:
            try:
                observer.committed(self.stored, advance, self.broadcast.present)
            except Exception:
                log.exception("Fault in an observer at %s", stored.row.id)

    async def rekey(self, add: Keys = _NONE, drop: Keys = _NONE) -> None:
        """Change who can open which seat, with nothing for the journal."""
        keys = self.keys - drop | add
        await self.store.write(None, keyring.rekeying(self.stored.row.number, self.keys, keys))
        self.keys = keys
        check_connections(self.broadcast, self.caller)

    async def refresh(self) -> None:
        """Take up what the operator has done on disk: new keys, or the table's deletion."""
        async with self.lock:
            await self._reread()
            check_connections(self.broadcast, self.caller)

    async def play_stand_ins(self) -> None:
        """Let stand-ins make the moves that are theirs. If one is not saved, it is `stalled`."""
        self.stalled = bool(await self.stored.play_stand_ins(_DICE, self.commit))

    async def delete(self) -> None:
        """Remove the table from disk, and send everyone away."""
        await self.store.write(None, changes.delete_table(self.stored.row))
        self._close_down()

    def _slow_a_flood(self, caller: Caller, order: Order) -> None:
        # Anonymous moves are in no seat's share. Pause needs no limit, as it takes a Resume.
        if order.offer != "pause" and shares.flooded(self.settings.limits, self.stored):
            self._anonymous.spend(caller.seat)

    def _close_down(self) -> None:
        self.deleted, self.stalled = True, False
        for connection in self.broadcast:
            self.broadcast.dismiss(connection, Problem(*DELETED))

    async def _ready(self) -> None:
        if self.stored.outdated:
            await self._reread()
        if self.deleted:
            raise Refusal(*DELETED)
        if self.stored.outdated:
            self.stored = await self.stored.reloaded()
            self._retell(afresh=True)

    async def _reread(self) -> None:
        old = self.stored.row
        row, keys = await self.store.read(lambda db: (db.table(old.id), db.keys(old.number)))
        if row and row.number == old.number:
            self.stored.row, self.keys = row, keys
        else:
            self._close_down()

    def _retell(self, afresh: bool = False) -> None:
        check_connections(self.broadcast, self.caller)
        self.broadcast.retell(self.table, self.snapshot, afresh)
