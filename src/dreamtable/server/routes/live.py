"""The WebSocket: updates out, commands in."""

import logging
import sys
from time import monotonic

from aiohttp import WSMsgType, web
from msgspec import Struct

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Order, Problem, Update, decode
from dreamtable.server.auth.access import address_of, seated
from dreamtable.server.http.guards import FAULT
from dreamtable.server.http.routing import ROOMS, Routes
from dreamtable.server.notices.service import NOTICES
from dreamtable.server.rooms.connection import Caller, Connection
from dreamtable.server.rooms.registry import Rooms
from dreamtable.server.rooms.room import Room
from dreamtable.server.routes.tables import AFTER_QUERY, TABLE, read_cursor
from dreamtable.table.journal import WATCHER

log = logging.getLogger(__name__)
routes = Routes()

HEARTBEAT_SECONDS = 30
_QUERY = {
    **AFTER_QUERY,
    "deflate": "If present, long frames come as binary, packed with zlib.",
    "quiet": "If present, this socket does not show its seat as present.",
    "hidden": "If present, nobody is looking at this socket until it sends `looking`.",
    "marks": "If present, untranslated passages stand between Unicode language tags.",
}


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
    socket = web.WebSocketResponse(
        heartbeat=HEARTBEAT_SECONDS,
        compress=False,
        decode_text=False,
        max_msg_size=limits.message_bytes,
        # Never wait for a slow reader: `Connection` drops it instead.
        writer_limit=sys.maxsize,
    )
    transport = request.transport
    if transport is None or not socket.can_prepare(request):
        raise Refusal("bad_request", msg("This address takes only a WebSocket."))
    rooms.connections.count(address_of(request), transport)
    await socket.prepare(request)
    connection = Connection(
        caller,
        socket,
        transport,
        limits.backlog_bytes,
        "deflate" in request.query,
        "quiet" in request.query,
        "marks" in request.query,
    )
    connection.looking = not (connection.quiet or "hidden" in request.query)
    rooms.sockets += 1
    try:
        # The seat may have been cut off, or the table deleted, during the handshake.
        if not room.admits(caller):
            return socket
        await room.broadcast.admit(connection, room.table, room.snapshot, after)
        await notices.arrived(room, connection)
        async for message in socket:
            if message.data == b"ping":
                await connection.send(Update())
            elif message.data == b"writing":
                await room.broadcast.show_writing(connection, room.table)
            elif message.data in (b"looking", b"hidden"):
                connection.looking = message.data == b"looking"
                await notices.looked(room, connection)
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                await _obey(room, connection, message.data)
    finally:
        rooms.sockets -= 1
        room.used = monotonic()
        await room.broadcast.dismiss(connection)
        notices.left(room)
    return socket


def _check_space(rooms: Rooms, room: Room, caller: Caller) -> None:
    limits = rooms.settings.limits
    if rooms.sockets >= limits.sockets:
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
    await connection.send(Update(ack=id, error=problem))
