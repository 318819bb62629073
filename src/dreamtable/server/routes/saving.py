"""The HTTP routes for saving a whole table as a file, and opening one."""

import asyncio
import logging
from datetime import UTC, datetime
from hashlib import sha256
from itertools import count
from time import time
from urllib.parse import unquote

from aiohttp import web
from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.message import msg, number
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Done, Opened
from dreamtable.server import shares
from dreamtable.server.auth.keyring import cut
from dreamtable.server.auth.keys import derived, hashed, new_links, new_secret, table_id
from dreamtable.server.http.access import (
    SEAT_QUERY,
    address_of,
    check_may_make_table,
    device_of,
    reply_to_device,
    seated,
)
from dreamtable.server.http.routing import ROOMS, Query, Routes, reply
from dreamtable.server.http.uploads import read_upload
from dreamtable.server.rooms import joining
from dreamtable.server.rooms.registry import Rooms
from dreamtable.server.rooms.room import Room
from dreamtable.server.routes.tables import TABLE
from dreamtable.store.rows import Key, TableRow
from dreamtable.store.schema import TABLE_FORMAT
from dreamtable.store.travel import opening, saving
from dreamtable.table import saving as asking

log = logging.getLogger(__name__)
routes = Routes()

MEDIA = "application/gzip"
LEAVE_SECONDS = 3600
"""How long an agreement lasts. Drafts are saved as they stand, so it cannot last for ever."""
_READING_SECONDS = 300
_SECRET_LENGTHS = range(16, 200)


class Saving(Struct):
    """Whether the file is `ready`, and whose private words it leaves out."""

    ready: bool
    left_out: list[str]


@routes("POST", f"{TABLE}/saving", reply=Done, query=SEAT_QUERY, seated=True)
async def ask_to_save(request: web.Request) -> web.Response:
    """The host asks everyone's leave to save the table. They answer with `agree` or `decline`."""
    room, caller = await seated(request)
    request.app[ROOMS].jobs.spend(address_of(request))
    async with room.turn():
        table = room.table
        if events := list(asking.ask(table.game, table.position, caller.seat)):
            await room.commit(table.advance(caller.seat, events))
    return reply(Done())


@routes("GET", f"{TABLE}/saving", reply=Saving, query=SEAT_QUERY, seated=True)
async def how_saving_stands(request: web.Request) -> web.Response:
    """Whether the table has agreed, within the hour, that this seat may save it."""
    room, caller = await seated(request)
    leave, sitting = await _leave(request, room, caller.seat), room.table.membership.sitting
    if leave is None:
        return reply(Saving(False, []))
    others = (s for s in sitting.names if s not in leave.agreed and s not in sitting.stand_ins)
    return reply(Saving(True, list(dict.fromkeys(sitting.names[seat] for seat in others))))


@routes("GET", f"{TABLE}/file", reply=MEDIA, query=SEAT_QUERY, seated=True)
async def saved_file(request: web.Request) -> web.Response:
    """The whole table as it stood when it agreed to be saved, with its secrets."""
    rooms = request.app[ROOMS]
    room, caller = await seated(request)
    leave, row = await _leave(request, room, caller.seat), room.stored.row
    if leave is None:
        message = msg("The file holds everyone's secrets, so ask them first. Leave lasts an hour.")
        raise Refusal("needs_agreement", message)
    origin = room.table.membership.origin or row.id
    most = rooms.settings.limits.file_bytes
    made = await rooms.workers.run(
        saving.write_file, rooms.settings.data, row, leave, origin, most, heavy=True
    )
    name = f"{row.game}-{datetime.fromtimestamp(leave.at, UTC):%Y-%m-%d}.dreamtable"
    headers = {"Content-Type": MEDIA, "Content-Disposition": f'attachment; filename="{name}"'}
    return web.Response(body=made, headers=headers)


@routes(
    "POST",
    "/api/files",
    body=MEDIA,
    reply=Opened,
    query={"remember": Query("For browsers: `1` also opens the seat to a cookie.")},
)
async def open_file(request: web.Request) -> web.Response:
    """Make a table from a saved file, and sit in the seat that saved it.

    The others come back with their return words. Send the server's key, if it has one, as
    `Dreamtable-Key`. The same secret `Idempotency-Key` again gets the same table.
    """
    rooms, given = request.app[ROOMS], request.headers.get("Idempotency-Key")
    rooms.new_tables.spend(address_of(request))
    check_may_make_table(request, unquote(request.headers.get("Dreamtable-Key", "")))
    if given is not None and len(given) not in _SECRET_LENGTHS:
        raise Refusal("bad_request", msg("`Idempotency-Key` must be 16 to 199 random characters."))
    limits = rooms.settings.limits
    shares.check_room_for_a_table(limits, rooms.store.size)
    too_large = msg(
        "That file is past this server's limit of {n} bytes.", n=number(limits.file_bytes)
    )
    file = await read_upload(request, limits.file_bytes, Refusal("too_large", too_large))
    digest = (await asyncio.to_thread(sha256, file)).hexdigest()
    seed = _own_seed(rooms, f"{given or new_secret()} {digest}")
    id, token, host_key = table_id(seed), derived(seed, "token"), derived(seed, "host key")
    if not await rooms.store.read(lambda db: db.table(id)):
        await _store(rooms, file, id, token, host_key)
    room, device = await rooms.room(id), device_of(request, bool(request.query.get("remember")))
    async with room.turn():
        await joining.again(room, token, device)
        seat = room.caller(token).seat
    row = room.stored.row
    return reply_to_device(request, device, Opened(id, row.invite, row.code, seat, token, host_key))


async def _leave(request: web.Request, room: Room, seat: SeatId) -> saving.Leave | None:
    asking.check_may_save(room.table.position, seat)
    request.app[ROOMS].jobs.spend(address_of(request))
    if room.table.membership.saver != seat:
        return None
    row = room.stored.row
    leave = await room.store.read(lambda db: saving.latest_leave(db, row))
    return (
        leave if leave and leave.seat == seat and abs(time() - leave.at) < LEAVE_SECONDS else None
    )


def _own_seed(rooms: Rooms, secret: str) -> str:
    """A seed whose table this process holds, so that a large file is never passed to a peer."""
    seeds = (derived(secret, f"file {n}") for n in count())
    return next(seed for seed in seeds if table_id(seed)[0] not in rooms.settings.peer_urls)


async def _store(rooms: Rooms, file: bytes, id: str, token: str, host_key: str) -> None:
    limits = rooms.settings.limits
    bounds = opening.Bounds(limits.file_bytes, limits.table_bytes, limits.moves, limits.seats)
    try:
        async with asyncio.timeout(_READING_SECONDS):
            arrival = await rooms.workers.run(opening.read_file, file, bounds, heavy=True)
    except TimeoutError:
        raise Refusal("too_large", msg("That file took too long to read.")) from None
    cover, new = arrival.cover, await rooms.store.new_table_number()
    row = TableRow(new, id, cover.game, cover.pack, TABLE_FORMAT, *new_links(id))
    keys = cut(cover.seat, token) | {Key(hashed(host_key), cover.seat, "host")}
    await rooms.store.write(None, list(arrival._replace(keys=arrival.keys | keys).statements(row)))
    log.info("Table %s opened from a file", id)
