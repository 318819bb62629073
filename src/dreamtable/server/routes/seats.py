"""The HTTP routes for making a table, finding one, and getting a seat at it."""

from contextlib import suppress

from aiohttp import web
from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import (
    Claim,
    Done,
    NewSeat,
    NewTable,
    Opened,
    Seated,
    Short,
    Summary,
)
from dreamtable.server.auth.codes import first_digit, read_code
from dreamtable.server.auth.keys import hashed, table_id
from dreamtable.server.http import peers
from dreamtable.server.http.access import (
    SEAT_QUERY,
    address_of,
    check_may_make_table,
    device_of,
    reply_to_device,
    room_of,
    seated,
    secret_of,
)
from dreamtable.server.http.routing import ROOMS, Routes, read_body, reply
from dreamtable.server.http.uploads import read_large_body
from dreamtable.server.rooms import joining
from dreamtable.server.rooms.room import Room
from dreamtable.server.routes.tables import TABLE
from dreamtable.table.seating import why_closed

routes = Routes()
MOST_LISTED = 30
_STAGES = {"lobby": msg("Not started"), "playing": msg("In play"), "ended": msg("Ended")}


class Code(Struct, forbid_unknown_fields=True):
    """A spoken code, in any case and spacing."""

    code: Short


class Invite(Struct, forbid_unknown_fields=True):
    """A table's invite."""

    invite: Short


class Found(Struct):
    """The table that a code leads to."""

    table: str
    invite: str


class LinkTo(Struct, forbid_unknown_fields=True):
    """The seat to link to; your own if left out."""

    seat: Short | None = None


class Link(Struct):
    """A key to claim a seat with, once."""

    key: str


@routes("POST", "/api/tables", body=NewTable, reply=Opened)
async def make_table(request: web.Request) -> web.Response:
    """Make a table and sit down as its host."""
    rooms = request.app[ROOMS]
    asked = await read_large_body(request, NewTable)
    if (
        asked.id
        and (answer := await peers.pass_on(request, table_id(asked.id)[0], "/api/tables", asked))
        is not None
    ):
        return answer
    rooms.new_tables.spend(address_of(request))
    check_may_make_table(request, asked.create_key)
    device = device_of(request, asked.remember)
    return reply_to_device(request, device, await rooms.create(asked, device))


@routes("GET", "/api/tables", reply=list[Summary], knows_caller=True)
async def my_tables(request: web.Request) -> web.Response:
    """The newest tables that this cookie or token sits at, the last played first."""
    rooms, found = request.app[ROOMS], []
    with suppress(Refusal):
        secret = secret_of(request)
        for row in await rooms.store.read(
            lambda db: db.tables_opened_by(hashed(secret), MOST_LISTED)
        ):
            # One damaged table must not hide the rest.
            with suppress(Refusal):
                room = await rooms.room(row.id)
                found.append(_summary(room, room.caller(secret).held))
    found += await peers.gather(request, "/api/tables", list[Summary])
    return reply(sorted(found, key=lambda table: -table.last_played))


@routes("POST", "/api/codes", body=Code, reply=Found)
async def find_by_code(request: web.Request) -> web.Response:
    """Turn a spoken code into an invite."""
    rooms, address = request.app[ROOMS], address_of(request)
    asked = await read_body(request, Code)
    code = read_code(asked.code)
    if (answer := await peers.pass_on(request, first_digit(code), "/api/codes", asked)) is not None:
        return answer
    row = await rooms.store.read(lambda db: db.table_with_code(code))
    rooms.guesses.try_code(address, right=row is not None)
    if row is None:
        message = msg("No table has that code. It is three words and a number.")
        raise Refusal("unknown_code", message)
    return reply(Found(row.id, row.invite))


@routes("POST", f"{TABLE}/preview", body=Invite, reply=Summary)
async def preview(request: web.Request) -> web.Response:
    """What someone with an invite should know before sitting down."""
    asked = await read_body(request, Invite)
    room = await room_of(request)
    joining.check_invite(room, asked.invite)
    return reply(_summary(room, ()))


@routes("POST", f"{TABLE}/seats", body=NewSeat, reply=Seated)
async def sit_down(request: web.Request) -> web.Response:
    """Take a seat."""
    asked = await read_body(request, NewSeat)
    device = device_of(request, asked.remember)
    return reply_to_device(
        request, device, await joining.sit_down(await room_of(request), asked, device)
    )


@routes("POST", f"{TABLE}/links", body=LinkTo, reply=Link, query=SEAT_QUERY, seated=True)
async def make_link(request: web.Request) -> web.Response:
    """Make a one-time key to your own seat or, as the host, to a reissued one."""
    asked = await read_body(request, LinkTo)
    room, caller = await seated(request)
    request.app[ROOMS].jobs.spend(address_of(request))
    return reply(Link(await joining.make_link(room, caller, asked.seat or caller.seat)))


@routes("POST", f"{TABLE}/claims", body=Claim, reply=Seated)
async def claim(request: web.Request) -> web.Response:
    """Open a seat with a one-time key or the host key, or watch with the watchers' key."""
    asked = await read_body(request, Claim)
    device = device_of(request, asked.remember)
    request.app[ROOMS].jobs.spend(address_of(request))
    # The key may be one that the operator has only just made.
    await request.app[ROOMS].notice_chores()
    return reply_to_device(
        request, device, await joining.claim(await room_of(request), asked, device)
    )


@routes("DELETE", f"{TABLE}/keys", reply=Done, query=SEAT_QUERY, seated=True)
async def forget(request: web.Request) -> web.Response:
    """Make this token or cookie stop opening this table, or only the `seat` named. Seats stay."""
    room, caller = await seated(request)
    await joining.forget(room, caller, every_seat=not request.query.get("seat"))
    return reply(Done())


def _summary(room: Room, held: tuple[SeatId, ...]) -> Summary:
    game, views = room.table.game, room.table.views
    membership, stage, names = room.table.membership, views.table.stage, views.table.names
    closed = why_closed(game, room.table.position)
    return Summary(
        table=room.stored.row.id,
        game=game.id,
        title=game.title,
        stage=stage,
        players=[seat.name for seat in views.table.seats],
        content_note=game.content_note,
        closed=closed.text if closed else None,
        you=[names[seat] for seat in held],
        your_turn=any(seat in views.waiting_on for seat in held),
        name=membership.name,
        pack=membership.sitting.pack.title,
        status=(stage == "ended" and game.interlude) or _STAGES[stage],
        last_played=room.stored.usage.latest,
        waiting_on=[names[seat] for seat in views.waiting_on],
        members={seat: names[seat] for seat in membership.members},
    )
