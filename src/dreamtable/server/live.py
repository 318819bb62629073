"""The WebSocket: updates out, commands in."""

import logging
import sys
from time import monotonic

from aiohttp import WSMsgType, web
from msgspec import Struct

from dreamtable.core.refusal import Refusal
from dreamtable.server.access import seated
from dreamtable.server.feed import Caller, Listener
from dreamtable.server.guards import FAULT
from dreamtable.server.house import House
from dreamtable.server.messages import Order, Problem, Update, decode
from dreamtable.server.room import Room
from dreamtable.server.routing import HOUSE, Routes, read_number
from dreamtable.server.table_routes import AFTER_QUERY, TABLE
from dreamtable.table.journal import WATCHER

log = logging.getLogger(__name__)
routes = Routes()

HEARTBEAT_SECONDS = 30
_QUERY = {**AFTER_QUERY, "deflate": "If present, long frames come as binary, packed with zlib."}


class _Named(Struct):
    id: str | None = None


@routes("GET", f"{TABLE}/live", reply=Update, query=_QUERY, seated=True)
async def live(request: web.Request) -> web.StreamResponse:
    """A WebSocket. It sends a snapshot, then updates; it takes commands, and `ping`."""
    house, after = request.app[HOUSE], read_number(request, "after")
    limits = house.settings.limits
    room, caller = await seated(request)
    _check_space(house, room, caller)
    socket = web.WebSocketResponse(
        heartbeat=HEARTBEAT_SECONDS,
        compress=False,
        decode_text=False,
        max_msg_size=limits.message_bytes,
        # Never wait for a slow reader: `Listener` drops it instead.
        writer_limit=sys.maxsize,
    )
    transport = request.transport
    if transport is None or not socket.can_prepare(request):
        raise Refusal("bad_request", "This address takes only a WebSocket.")
    await socket.prepare(request)
    listener = Listener(caller, socket, transport, limits.backlog_bytes, "deflate" in request.query)
    house.sockets += 1
    try:
        # The seat may have been cut off, or the table deleted, during the handshake.
        if not room.admits(caller):
            return socket
        await room.audience.admit(listener, room.table, room.snapshot, after)
        async for message in socket:
            if message.data == b"ping":
                await listener.send(Update())
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                await _obey(room, listener, message.data)
    finally:
        house.sockets -= 1
        room.used = monotonic()
        await room.audience.dismiss(listener)
    return socket


def _check_space(house: House, room: Room, caller: Caller) -> None:
    limits = house.settings.limits
    if house.sockets >= limits.sockets:
        raise Refusal("too_fast", f"The server is at its limit of {limits.sockets} connections.")
    most = limits.watchers if caller.seat == WATCHER else limits.sockets_per_seat
    if sum(listener.caller.seat == caller.seat for listener in room.audience) >= most:
        raise Refusal("too_fast", f"This seat is at its limit of {most} connections. Close a tab.")


async def _obey(room: Room, listener: Listener, data: bytes) -> None:
    try:
        await room.command(listener.caller, decode(data, Order), listener)
        return
    except Refusal as refusal:
        problem = Problem(refusal.code, refusal.message)
    except Exception:
        log.exception("Fault at table %s", room.ledger.row.id)
        problem = FAULT
    try:
        id = decode(data, _Named).id
    except Refusal:
        id = None
    await listener.send(Update(ack=id, error=problem))
