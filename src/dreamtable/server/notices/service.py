"""Every table's notices. A table that has none costs each move one look in a dictionary."""

import logging
from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web
from msgspec import DecodeError, json
from msgspec.structs import replace

from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Update
from dreamtable.server.notices.outbox import Outbox, whose_turn
from dreamtable.server.notices.sender import Sender
from dreamtable.server.notices.targets import Targets
from dreamtable.server.rooms.connection import Connection
from dreamtable.server.rooms.observers import Observer
from dreamtable.server.rooms.registry import Rooms
from dreamtable.server.rooms.room import Room
from dreamtable.store import notices as rows
from dreamtable.store.changes import Statement
from dreamtable.store.stored_table import StoredTable
from dreamtable.table.journal import WATCHER
from dreamtable.table.position import Advance

log = logging.getLogger(__name__)


class Notices(Observer):
    """`start` it before the first move."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self.sender = rooms, Sender(rooms)
        self._outboxes: dict[int, Outbox] = {}

    async def start(self) -> None:
        """Read which tables have notices, and go on with any that were left unsent."""
        store = self._rooms.store
        stored = await store.read(lambda db: rows.every_tables_settings(db.connection))
        for (number, id), body in stored.items():
            try:
                self._outboxes[number] = Outbox(number, id, json.decode(body, type=Targets))
            except (DecodeError, UnicodeError):
                log.error("The notice settings of table %s are damaged, and are ignored", id)
        self._rooms.observers.append(self)
        unsent = await store.read(lambda db: rows.tables_with_notices_to_send(db.connection))
        for number in unsent & self._outboxes.keys():
            self.sender.wake(self._outboxes[number])

    def targets(self, room: Room) -> Targets:
        """Where a table's notices go now."""
        outbox = self._outboxes.get(room.stored.row.number)
        targets = outbox.targets if outbox else Targets()
        return targets.only_for(room.table.membership.members, room.keys)

    async def change(self, room: Room, targets: Targets, more: Sequence[Statement] = ()) -> None:
        """Send a table's notices somewhere else. Hold the room's turn."""
        row = room.stored.row
        outbox = self._outboxes.setdefault(row.number, Outbox(row.number, row.id, Targets()))
        await outbox.change(room, targets, more)
        self.sender.wake(outbox)

    def statements(self, stored: StoredTable, advance: Advance) -> Sequence[Statement]:
        if (outbox := self._outboxes.get(stored.row.number)) is None:
            return ()
        writes = outbox.statements(stored.table, advance)
        if writes or advance.membership is not stored.table.membership:
            self.sender.wake(outbox)
        return writes

    async def arrived(self, room: Room, connection: Connection) -> None:
        """A socket has been sent its snapshot."""
        if self.targets(room) != Targets() and connection.caller.seat != WATCHER:
            connection.send(Update(notices=True))
            await self.looked(room, connection)

    async def looked(self, room: Room, connection: Connection) -> None:
        """If this device is showing the table, its seats have seen whose turn it is."""
        outbox, caller = self._outboxes.get(room.stored.row.number), connection.caller
        if outbox is None or caller.seat == WATCHER:
            return
        if not connection.looking:
            self.left(room)
            return
        # If this cannot be stored, the worst that follows is a notice too many.
        with suppress(Refusal):
            await self._seen(outbox, room, connection)

    async def _seen(self, outbox: Outbox, room: Room, connection: Connection) -> None:
        async with room.turn():
            table, caller = room.table, connection.caller
            over = set(caller.held).difference(whose_turn(table.views))
            outbox.told = {(target, seat) for target, seat in outbox.told if seat not in over}
            # The screen of a paused table does not say whose turn it is.
            seen = set() if table.membership.paused else outbox.owed.intersection(caller.held)
            drops = [rows.drop(outbox.number, kind="turn", seat=seat) for seat in seen]
            await outbox.change(room, _in_their_language(outbox.targets, connection), drops)
            outbox.owed -= seen

    def left(self, room: Room) -> None:
        """Someone has stopped looking, so a notice that was held back may now be due."""
        outbox = self._outboxes.get(room.stored.row.number)
        if outbox and outbox.owed:
            self.sender.wake(outbox)


NOTICES = web.AppKey("notices", Notices)


def _in_their_language(targets: Targets, connection: Connection) -> Targets:
    caller, code = connection.caller, connection.language.code
    for device in targets.devices:
        if device.key == caller.key:
            targets = targets.changing(device.id, language=code)
    hook = targets.hook
    if hook and code != (hook.listener(caller.seat).language or hook.language):
        return replace(targets, hook=hook.wishing(caller.seat, language=code))
    return targets
