"""The HTTP routes for playing at a table."""

import segno
from aiohttp import web
from msgspec import Struct

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Done, Order, Short, Snapshot
from dreamtable.server.http.access import SEAT_QUERY, room_of, seated, secret_of
from dreamtable.server.http.routing import ROOMS, Query, Routes, read_body, read_number, reply
from dreamtable.server.rooms import joining
from dreamtable.server.rooms.room import Room
from dreamtable.table.journal import Entry

routes = Routes()
TABLE = "/api/tables/{table}"
AFTER_QUERY = {
    "after": Query("The number of the last journal line that you hold.", int),
    "epoch": Query("The `epoch` of the snapshot that those lines began with.", int),
    **SEAT_QUERY,
}


class Page(Struct):
    """Journal lines, oldest first."""

    journal: list[Entry]


class Drawn(Struct, forbid_unknown_fields=True):
    """A link to draw. It is posted, to keep its secret out of logs."""

    link: Short


class Squares(Struct):
    """A QR code as rows of 0 and 1, without its margin."""

    rows: list[str]


def read_cursor(request: web.Request, room: Room) -> int | None:
    """The last line that a client holds, unless a restore may have taken its lines away."""
    after, epoch = read_number(request, "after"), read_number(request, "epoch")
    return after if (epoch or 0) == room.stored.row.epoch else None


@routes("GET", TABLE, reply=Snapshot, query=AFTER_QUERY, seated=True)
async def look(request: web.Request) -> web.Response:
    """This seat's view, offers and latest journal lines."""
    room, caller = await seated(request)
    return reply(room.snapshot(caller, read_cursor(request, room)))


@routes("POST", f"{TABLE}/commands", body=Order, reply=Done, query=SEAT_QUERY, seated=True)
async def command(request: web.Request) -> web.Response:
    """Answer an offer. The reply comes once it is on disk; the same command again does nothing."""
    order = await read_body(request, Order)
    room, caller = await seated(request)
    await room.command(caller, order)
    return reply(Done())


_BEFORE = {"before": Query("Give the 100 lines before this line number.", int, True), **SEAT_QUERY}


@routes("GET", f"{TABLE}/journal", reply=Page, query=_BEFORE, seated=True)
async def earlier_lines(request: web.Request) -> web.Response:
    """A page of this seat's journal."""
    room, caller = await seated(request)
    before = read_number(request, "before")
    if before is None:
        raise Refusal("bad_request", msg("Say which line to stop `before`."))
    return reply(Page(room.table.journal.before(caller.seat, before)))


@routes("POST", f"{TABLE}/qr", body=Drawn, reply=Squares, query=SEAT_QUERY, seated=True)
async def qr_code(request: web.Request) -> web.Response:
    """Draw a link as a QR code."""
    asked = await read_body(request, Drawn)
    room, caller = await seated(request)
    request.app[ROOMS].jobs.spend((room.stored.row.id, caller.seat))
    # Any mask scans, and trying all eight would hold up the loop.
    matrix = segno.make_qr(asked.link, mask=2).matrix
    return reply(Squares(["".join(map(str, row)) for row in matrix]))


@routes("DELETE", TABLE, reply=Done, seated=True)
async def delete_table(request: web.Request) -> web.Response:
    """Delete the table for good. It takes the host's token, or the host key."""
    await request.app[ROOMS].notice_chores()
    room = await room_of(request)
    joining.check_host(room, secret_of(request))
    await request.app[ROOMS].delete(room)
    return reply(Done())
