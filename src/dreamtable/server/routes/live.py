"""The WebSocket: updates out, commands in."""

import logging
from collections.abc import Awaitable
from contextvars import Context
from functools import partial
from time import monotonic

from aiohttp import web
from msgspec import Struct

from dreamtable.core.language import READER
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Order, Problem, Update, decode
from dreamtable.server.auth.keyring import Caller
from dreamtable.server.http.access import address_of, seated
from dreamtable.server.http.guards import FAULT
from dreamtable.server.http.routing import ROOMS, Routes
from dreamtable.server.notices.service import NOTICES, Notices
from dreamtable.server.rooms.connection import Connection
from dreamtable.server.rooms.registry import Rooms
from dreamtable.server.rooms.room import Room
from dreamtable.server.routes.tables import AFTER_QUERY, TABLE, read_cursor
from dreamtable.server.websocket import Socket, transport_of
from dreamtable.table.journal import WATCHER

log = logging.getLogger(__name__)
routes = Routes()

_QUERY = {
    **AFTER_QUERY,
    "deflate": "If present, all but short frames come as binary, packed with zlib.",
    "quiet": "If present, this socket does not show its seat as present.",
    "hidden": "If present, nobody is looking at this socket until it sends `looking`.",
    "marks": "If present, untranslated passages stand between Unicode language tags.",
}
_SIGNS = (b"ping", b"writing", b"looking", b"hidden")


class _Named(Struct):
    id: str | None = None


@routes("GET", f"{TABLE}/live", reply=Update, query=_QUERY, seated=True, socket=True)
async def live(request: web.Request) -> web.StreamResponse:
    """A WebSocket. It sends a snapshot, then updates; it takes commands, `ping` and `writing`."""
    rooms, notices = request.app[ROOMS], request.app[NOTICES]
    limits = rooms.settings.limits
    room, caller = await seated(request)
    after = read_cursor(request, room)
    _check_space(rooms, room, caller)
    transport, query = transport_of(request), request.query
    rooms.connections.count(address_of(request), transport)
    socket = Socket(request, transport, limits.message_bytes, rooms.outgoing)
    connection = Connection(caller, socket, "deflate" in query, "quiet" in query, "marks" in query)
    connection.looking = not (connection.quiet or "hidden" in query)
    # Not a copy of this context, which would keep the request in memory.
    context = Context()
    context.run(READER.set, READER.get())
    socket.listen(
        partial(_hear, notices, room, connection),
        partial(_let_go, rooms, notices, room, connection),
        context,
    )
    rooms.sockets.add(socket)
    room.broadcast.admit(connection, room.table, room.snapshot, after)
    await notices.arrived(room, connection)
    return web.Response(status=101)


def _hear(notices: Notices, room: Room, connection: Connection, message: bytes) -> Awaitable[None]:
    if message in _SIGNS:
        return _take_sign(notices, room, connection, message)
    return _obey(room, connection, message)


async def _take_sign(notices: Notices, room: Room, connection: Connection, sign: bytes) -> None:
    if sign == b"ping":
        connection.send(Update())
    elif sign == b"writing":
        room.broadcast.show_writing(connection, room.table)
    else:
        connection.looking = sign == b"looking"
        await notices.looked(room, connection)


def _let_go(rooms: Rooms, notices: Notices, room: Room, connection: Connection) -> None:
    rooms.sockets.discard(connection.socket)
    room.used = monotonic()
    room.broadcast.dismiss(connection)
    notices.left(room)


def _check_space(rooms: Rooms, room: Room, caller: Caller) -> None:
    limits = rooms.settings.limits
    if len(rooms.sockets) >= limits.sockets:
        raise Refusal(
            "too_fast",
            msg("The server is at its limit of {most} connections.", most=limits.sockets),
        )
    most = limits.watchers if caller.seat == WATCHER else limits.sockets_per_seat
    if sum(connection.caller.seat == caller.seat for connection in room.broadcast) >= most:
        raise Refusal(
            "too_fast",
            msg("This seat is at its limit of {most} connections. Close a tab.", most=most),
        )


async def _obey(room: Room, connection: Connection, data: bytes) -> None:
    try:
        await room.command(connection.caller, decode(data, Order), connection)
        return
    except Refusal as refusal:
        problem = Problem(refusal.code, refusal.text)
    except Exception:
        log.exception("Fault at table %s", room.stored.row.id)
        problem = FAULT
    try:
        id = decode(data, _Named).id
    except Refusal:
        id = None
    connection.send(Update(ack=id, error=problem))
