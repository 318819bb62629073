"""All the tables of one server: making them, finding them, and letting idle ones go."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from functools import cache
from time import monotonic
from typing import Any

from msgspec import json

from dreamtable import packs
from dreamtable.catalogue import game_named
from dreamtable.core import memo
from dreamtable.core.message import listed, msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.protocol.messages import NewTable, Opened
from dreamtable.server import shares
from dreamtable.server.auth.guesses import Guesses
from dreamtable.server.auth.keyring import Keys, cut
from dreamtable.server.auth.keys import derived, hashed, new_links, new_secret, table_id
from dreamtable.server.connections import Connections
from dreamtable.server.outgoing import Outgoing
from dreamtable.server.picture_shares import check_pictures
from dreamtable.server.rates import Rate
from dreamtable.server.reach import Reach
from dreamtable.server.rooms import joining
from dreamtable.server.rooms.lookahead import Lookahead
from dreamtable.server.rooms.observers import Observer
from dreamtable.server.rooms.receipts import receipt
from dreamtable.server.rooms.room import DELETED, Room
from dreamtable.server.settings import Settings
from dreamtable.server.websocket import Socket
from dreamtable.server.workers import Workers
from dreamtable.store import changes, pictures
from dreamtable.store.checksums import pack_hash
from dreamtable.store.database import Database
from dreamtable.store.rows import Key, TableRow
from dreamtable.store.schema import TABLE_FORMAT
from dreamtable.store.store import Store
from dreamtable.store.stored_table import StoredTable
from dreamtable.table.membership import HOST

log = logging.getLogger(__name__)

WATCH_SECONDS = 1


class Rooms:
    """Each table is in memory once at most."""

    def __init__(self, settings: Settings, reach: Reach) -> None:
        limits = settings.limits
        self.settings, self.reach = settings, reach
        reach.listeners.append(self._resend_links)
        self.store = Store(settings.data)
        self.workers = Workers(limits.jobs)
        self.open: dict[str, Room] = {}
        self.observers: list[Observer] = []
        self._lookahead = Lookahead()
        self.sockets: set[Socket] = set()
        self.outgoing = Outgoing(limits.backlog_bytes)
        self.connections = Connections(settings)
        self.new_tables = Rate(limits.tables_per_hour, 3600, msg("Too many new tables in an hour."))
        self.guesses = Guesses(limits)
        self.jobs = Rate(limits.jobs_per_minute, 60, msg("Too many slow requests in a minute."))
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._chores_done = -1
        self._upkeep = [asyncio.create_task(job()) for job in (self._sweep, self._watch)]

    async def room(self, id: str) -> Room:
        """The table with this id, from disk if need be."""
        room = self.open.get(id)
        if room is None:
            room = await (self._opening.get(id) or self._open(id, self._load(id)))
        if room.deleted:
            raise Refusal(*DELETED)
        room.used = monotonic()
        return room

    async def create(self, asked: NewTable, device: str | None) -> Opened:
        """Make a table. The same request again gets the same table."""
        game, seed = game_named(asked.game), asked.id or self._own_seed()
        id = table_id(seed)
        token, host_key = derived(seed, "token"), derived(seed, "host key")
        proof = receipt(
            "door", seed, (game.id, asked.name, asked.options, asked.pack, asked.pack_text)
        )
        pack = await self.read_pack(asked.game, asked.pack, asked.pack_text)
        stored = await self.store.read(lambda db: db.table(id)) if asked.id else None
        if stored or id in self.open or id in self._opening:
            room = await self.room(id)
            async with room.turn():
                room.stored.receipts.seen(proof, seed)
                await joining.again(room, token, device)
        else:
            shares.check_room_for_a_table(self.settings.limits, self.store.size)
            keys = cut(HOST, token, device) | {Key(hashed(host_key), HOST, "host")}
            room = await self._open(id, self._make(id, asked, pack, keys, proof))
        return Opened(id, room.stored.row.invite, room.stored.row.code, HOST, token, host_key)

    async def delete(self, room: Room) -> None:
        """Remove a table for good."""
        async with room.turn():
            await room.delete()
            self.open.pop(room.stored.row.id, None)
        log.info("Table %s deleted", room.stored.row.id)
        await self.store.shredded()

    async def notice_chores(self) -> None:
        """Take up whatever the operator's commands have changed on disk."""
        done = await self.store.read(Database.chores_done)
        if done == self._chores_done:
            return
        # A table that is being read in may be from before the change.
        await asyncio.gather(*self._opening.values(), return_exceptions=True)
        for id, room in list(self.open.items()):
            await room.refresh()
            if room.deleted and self.open.get(id) is room:
                del self.open[id]
        self._chores_done = done
        await self.store.write(None, [changes.SHRED])

    async def close(self) -> None:
        """Finish what is being saved, and let go of the data folder."""
        for task in self._upkeep:
            task.cancel()
        await self.workers.close()
        await self.store.close()

    def _own_seed(self) -> str:
        while table_id(seed := new_secret())[0] in self.settings.peer_urls:
            pass
        return seed

    def _open(self, id: str, opening: Coroutine[Any, Any, Room]) -> "asyncio.Task[Room]":
        async def keep() -> Room:
            try:
                room = self.open[id] = await opening
                return room
            finally:
                del self._opening[id]

        task = self._opening[id] = asyncio.create_task(keep())
        return task

    async def _load(self, id: str) -> Room:
        row = await self.store.read(lambda db: db.table(id)) if id.isascii() else None
        if row is None:
            self.settings.check_held(id)
            raise Refusal(*DELETED)
        keys = await self.store.read(lambda db: db.keys(row.number))
        room = self._room(await StoredTable.load(self.store, row), keys)
        await room.play_stand_ins()
        return room

    async def read_pack(self, game: str, name: str | None, text: str | None) -> bytes:
        """A built-in pack, or one that was sent as TOML, as it is stored."""
        if text is None:
            return builtin_json(game, name or game)
        if name:
            raise Refusal("bad_request", msg("Send `pack` or `pack_text`, not both."))
        return await self.workers.run(_uploaded_json, game, text)

    async def _make(self, id: str, asked: NewTable, pack: bytes, keys: Keys, proof: bytes) -> Room:
        pack, images = pictures.set_apart(asked.game, pack)
        number, digest = await self.store.new_table_number(), pack_hash(pack)
        row = TableRow(number, id, asked.game, digest, TABLE_FORMAT, *new_links(id))
        stored = StoredTable(self.store, row, {digest: pack})
        opening = stored.table.open(asked.name, asked.options or {})
        statements = changes.add_table(row, pack) + [changes.add_key(number, key) for key in keys]
        statements += [pictures.add(number, HOST, image, in_pack=True) for image in images]
        check_pictures(self.settings.limits, stored, statements)
        await stored.commit(opening, proof, statements)
        log.info("Table %s made for %s", id, asked.game)
        return self._room(stored, keys)

    def _room(self, stored: StoredTable, keys: Keys) -> Room:
        return Room(
            self.store, stored, keys, self.settings, self.reach, self.observers, self._lookahead
        )

    async def _resend_links(self) -> None:
        for room in list(self.open.values()):
            room.broadcast.retell(room.table, room.snapshot, afresh=False)

    async def _watch(self) -> None:
        while True:
            with suppress(Refusal):
                await self.notice_chores()
            for room in [room for room in self.open.values() if room.stalled]:
                # Nobody else may have a move to make that would wake its stand-ins.
                with suppress(Refusal):
                    async with room.turn():
                        await room.play_stand_ins()
            await asyncio.sleep(WATCH_SECONDS)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self.settings.idle_seconds / 4)
            cutoff = monotonic() - self.settings.idle_seconds
            for id, room in list(self.open.items()):
                if room.used < cutoff and not room.broadcast and not room.lock.locked():
                    del self.open[id]
                    log.debug("Table %s put away", id)
            for rate in (self.new_tables, *self.guesses.rates, self.jobs):
                rate.forget_rested()
            self.connections.forget_closed()
            memo.forget_all()


@cache
def builtin_json(game: str, name: str) -> bytes:
    """A built-in pack of this game, as it is stored."""
    names = packs.builtin_names(game)
    if name not in names:
        text = msg(
            "There is no pack {name}. Try {others}.", name=quoted(name), others=listed(names, "or")
        )
        raise Refusal("bad_pack", text)
    return json.encode(packs.builtin(name), enc_hook=str)


def _uploaded_json(game: str, text: str) -> bytes:
    return json.encode(packs.read_pack(text, "your pack", game)[1], enc_hook=str)
