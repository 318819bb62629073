"""A table in memory: it takes one command at a time, stores it, and only then tells anyone."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from random import SystemRandom
from time import monotonic

from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.server.audience import Audience
from dreamtable.server.feed import Caller, Listener
from dreamtable.server.keys import hashed, new_links, same
from dreamtable.server.ledger import Ledger
from dreamtable.server.messages import Invites, Order, Problem, Snapshot, Update
from dreamtable.server.rates import Rate
from dreamtable.server.receipts import receipt
from dreamtable.server.settings import Settings
from dreamtable.store import changes
from dreamtable.store.changes import Statement
from dreamtable.store.rows import Key
from dreamtable.table import events as happened
from dreamtable.table.journal import WATCHER
from dreamtable.table.position import Advance
from dreamtable.table.table import Table

log = logging.getLogger(__name__)

STAND_IN_MOVES = 200
"""In a row, before a person has to do something."""

CUT_OFF = ("bad_token", "This device or token does not hold a seat at this table.")
DELETED = ("unknown_table", "There is no such table. The host may have deleted it.")

_DICE = SystemRandom()
_REKEYING = (happened.Left, happened.Reissued, happened.LinksChanged, happened.Erased)


class Room:
    """Hold `turn` while changing anything."""

    def __init__(self, ledger: Ledger, keys: list[Key], settings: Settings) -> None:
        self.ledger, self.keys, self.settings = ledger, keys, settings
        self.audience = Audience()
        self.lock = asyncio.Lock()
        self.used = monotonic()
        self.deleted = False
        self._doubtful = False
        self._commands = Rate(settings.limits.commands_per_minute, 60, "commands a minute")

    @property
    def table(self) -> Table:
        """The table as it stands on disk."""
        return self.ledger.table

    def caller(self, secret: str, wanted: SeatId | None = None) -> Caller:
        """Whoever holds this secret, as the seat that they want or else as their first."""
        key = hashed(secret)
        held = tuple(seat for seat in self._opened_by(key) if seat != WATCHER)
        if wanted in held or (held and wanted is None):
            return Caller(wanted or held[0], held, secret, key)
        watches = held or Key(key, WATCHER) in self.keys or same(secret, self.ledger.row.watch)
        if watches and not wanted:
            return Caller(WATCHER, held, secret, key)
        raise Refusal(*CUT_OFF)

    def snapshot(self, caller: Caller, after: int | None = None) -> Snapshot:
        """All that a caller may see now."""
        seat, journal, sights = caller.seat, self.table.journal, self.table.sights
        continues = after is not None and journal.follows(seat, after)
        base = self.settings.address_to_share
        return Snapshot(
            table=self.ledger.row.id,
            seat=seat or None,
            view=sights.view(seat),
            offers=sights.of(seat).offers,
            journal=journal.since(seat, after or 0) if continues else journal.latest(seat),
            continues=continues,
            present=self.audience.present,
            held=caller.held,
            links=Invites(*self.ledger.row.links, base) if seat != WATCHER else None,
        )

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Be the only one changing this table, as it stands on disk."""
        async with self.lock:
            await self._ready()
            yield

    async def command(self, caller: Caller, order: Order, mover: Listener | None = None) -> None:
        """Carry out a command once, however often it is sent."""
        self._commands.spend(caller.seat)
        # Not `turn`: this is the hot path, and a generator costs as much as the rules do.
        async with self.lock:
            if self.deleted or self._doubtful:
                await self._ready()
            if Key(caller.key, caller.seat) not in self.keys:
                self.caller(caller.secret, caller.seat)
            move = Move(order.offer, order.values or {})
            # An anonymous receipt is made from a secret that is not stored, so it names no seat.
            named = receipt(caller.seat, order.id, move)
            unnamed = receipt(caller.secret + caller.seat, order.id, move)
            seen = self.ledger.receipts.seen
            if not (seen(named, order.id) or seen(unnamed, order.id)):
                advance = self.table.move(caller.seat, move, _DICE, self.audience.present)
                await self.commit(
                    advance, named if advance.record.seat else unnamed, mover, order.id
                )
            elif mover:
                await mover.send(Update(ack=order.id))
            if self.table.company.sitting.stand_ins:
                await self.play_stand_ins()

    async def commit(
        self,
        advance: Advance,
        receipt: bytes | None,
        mover: Listener | None = None,
        ack: str | None = None,
        keys: list[Key] | None = None,
    ) -> None:
        """Store a record, with a new set of `keys` if given, and tell everyone."""
        self._check_size(advance)
        try:
            if keys is None and not advance.revises and not _rekeys(advance):
                await self.ledger.commit(advance, receipt)
                await self.audience.tell(self.table, mover, ack)
                return
            await self._commit_and_retell(advance, receipt, self.keys if keys is None else keys)
        except Refusal:
            # The write may have reached the disk after all.
            self._doubtful = True
            raise
        if mover:
            await mover.send(Update(ack=ack))

    async def set_keys(self, keys: list[Key]) -> None:
        """Change who can open which seat, with nothing for the journal."""
        await self.ledger.store.write(None, self._key_changes(keys))
        self.keys = keys
        await self._check_listeners()

    async def play_stand_ins(self) -> None:
        """Let stand-ins make the moves that are theirs. A failure spoils nobody else's."""
        try:
            for _ in range(STAND_IN_MOVES):
                if (advance := self.table.stand_in_move(_DICE)) is None:
                    return
                await self.commit(advance, None)
        except Refusal as refusal:
            log.warning("A stand-in at %s could not move: %s", self.ledger.row.id, refusal.code)

    async def delete(self) -> None:
        """Remove the table from disk, and send everyone away."""
        await self.ledger.store.write(None, changes.delete_table(self.ledger.row))
        self.deleted = True
        for listener in self.audience:
            await self.audience.dismiss(listener, Problem(*DELETED))

    async def _ready(self) -> None:
        if self.deleted:
            raise Refusal(*DELETED)
        if self._doubtful:
            await self._reload()
            self._doubtful = False
            await self._retell(afresh=True)

    def _check_size(self, advance: Advance) -> None:
        most = self.settings.limits.moves
        if self.ledger.moves >= most and not _rekeys(advance):
            raise Refusal("too_large", f"This table has reached its limit of {most} moves.")

    async def _commit_and_retell(
        self, advance: Advance, receipt: bytes | None, keys: list[Key]
    ) -> None:
        row, statements, erased = self.ledger.row, [], False
        for event in advance.record.events:
            match event:
                case happened.Left(seat) | happened.Reissued(seat):
                    # The host key outlives its seat's devices: it is the way back in.
                    voided = [key for key in self.keys if key.seat == seat and key.kind != "host"]
                    keys = [key for key in keys if key not in voided]
                case happened.LinksChanged():
                    links = new_links()
                    row = row._replace(invite=links.invite, code=links.code, watch=links.watch)
                    statements.append(changes.set_links(row.number, links))
                    keys = [key for key in keys if key.seat != WATCHER]
                case happened.Erased(seat):
                    statements.append(changes.erase_words(row.number, seat))
                    erased = True
        await self.ledger.commit(advance, receipt, [*statements, *self._key_changes(keys)])
        self.ledger.row, self.keys = row, keys
        await self._retell()
        if erased:
            await self._reload()
            await self._retell(afresh=True)

    def _key_changes(self, keys: list[Key]) -> Sequence[Statement]:
        number = self.ledger.row.number
        return [changes.drop_key(number, key) for key in self.keys if key not in keys] + [
            changes.add_key(number, key) for key in keys if key not in self.keys
        ]

    async def _reload(self) -> None:
        store, old = self.ledger.store, self.ledger.row
        row, keys = await store.read(lambda db: (db.table(old.id), db.keys(old.number)))
        if row is None:
            raise Refusal(*DELETED)
        self.ledger, self.keys = await Ledger.load(store, row), keys

    async def _retell(self, afresh: bool = False) -> None:
        await self._check_listeners()
        await self.audience.retell(self.table, self.snapshot, afresh)

    async def _check_listeners(self) -> None:
        for listener in self.audience:
            was = listener.caller
            try:
                listener.caller = replace(was, held=self.caller(was.secret, was.seat).held)
            except Refusal as refusal:
                await self.audience.dismiss(listener, Problem(refusal.code, refusal.message))

    def _opened_by(self, hash: bytes) -> list[SeatId]:
        seats = [key.seat for key in self.keys if key.hash == hash and key.kind == "seat"]
        return sorted(seats, key=lambda seat: (len(seat), seat))


def _rekeys(advance: Advance) -> bool:
    return any(isinstance(event, _REKEYING) for event in advance.record.events)
