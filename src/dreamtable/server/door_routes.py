"""The HTTP routes for making a table, finding one, and getting a seat at it."""

from contextlib import suppress

from aiohttp import web
from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.refusal import Refusal
from dreamtable.server import door, peers
from dreamtable.server.access import (
    SEAT_QUERY,
    address_of,
    device_of,
    reply_to_device,
    room_of,
    seated,
    secret_of,
)
from dreamtable.server.codes import first_digit, read_code
from dreamtable.server.keys import hashed, same, table_id
from dreamtable.server.messages import (
    Claim,
    Done,
    NewSeat,
    NewTable,
    Opened,
    Seated,
    Short,
    Summary,
)
from dreamtable.server.room import Room
from dreamtable.server.routing import HOUSE, Routes, read_body, reply
from dreamtable.server.table_routes import TABLE
from dreamtable.table.seating import why_closed

routes = Routes()
MOST_LISTED = 30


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
    house = request.app[HOUSE]
    asked = await read_body(request, NewTable, house.settings.limits.pack_bytes)
    if (
        asked.id
        and (answer := await peers.pass_on(request, table_id(asked.id)[0], "/api/tables", asked))
        is not None
    ):
        return answer
    house.new_tables.spend(address_of(request))
    if (key := house.settings.create_key) and not same(asked.create_key, key):
        raise Refusal("needs_key", "This server needs its key to make a table. Ask its operator.")
    device = device_of(request, asked.remember)
    return reply_to_device(request, device, await house.create(asked, device))


@routes("GET", "/api/tables", reply=list[Summary])
async def my_tables(request: web.Request) -> web.Response:
    """The newest tables that this cookie or token sits at."""
    house, found = request.app[HOUSE], []
    with suppress(Refusal):
        secret = secret_of(request)
        for row in await house.store.read(
            lambda db: db.tables_opened_by(hashed(secret), MOST_LISTED)
        ):
            # One damaged table must not hide the rest.
            with suppress(Refusal):
                room = await house.room(row.id)
                found.append(_summary(room, room.caller(secret).held))
    return reply(found + await peers.gather(request, "/api/tables", list[Summary]))


@routes("POST", "/api/codes", body=Code, reply=Found)
async def find_by_code(request: web.Request) -> web.Response:
    """Turn a spoken code into an invite."""
    house, address = request.app[HOUSE], address_of(request)
    asked = await read_body(request, Code)
    code = read_code(asked.code)
    if (answer := await peers.pass_on(request, first_digit(code), "/api/codes", asked)) is not None:
        return answer
    row = await house.store.read(lambda db: db.table_with_code(code))
    # A right code is refused too, or a guesser past the limit would still learn which it was.
    house.wrong_codes.check(address)
    house.all_wrong_codes.check(None)
    if row is None:
        house.wrong_codes.spend(address)
        house.all_wrong_codes.spend(None)
        raise Refusal("unknown_code", "No table has that code. It is three words and a number.")
    return reply(Found(row.id, row.invite))


@routes("POST", f"{TABLE}/preview", body=Invite, reply=Summary)
async def preview(request: web.Request) -> web.Response:
    """What someone with an invite should know before sitting down."""
    asked = await read_body(request, Invite)
    room = await room_of(request)
    door.check_invite(room, asked.invite)
    return reply(_summary(room, ()))


@routes("POST", f"{TABLE}/seats", body=NewSeat, reply=Seated)
async def sit_down(request: web.Request) -> web.Response:
    """Take a seat."""
    asked = await read_body(request, NewSeat)
    device = device_of(request, asked.remember)
    return reply_to_device(
        request, device, await door.sit_down(await room_of(request), asked, device)
    )


@routes("POST", f"{TABLE}/links", body=LinkTo, reply=Link, query=SEAT_QUERY, seated=True)
async def make_link(request: web.Request) -> web.Response:
    """Make a one-time key to your own seat or, as the host, to a reissued one."""
    asked = await read_body(request, LinkTo)
    room, caller = await seated(request)
    request.app[HOUSE].jobs.spend(address_of(request))
    return reply(Link(await door.make_link(room, caller, asked.seat or caller.seat)))


@routes("POST", f"{TABLE}/claims", body=Claim, reply=Seated)
async def claim(request: web.Request) -> web.Response:
    """Open a seat with a one-time key or the host key, or watch with the watchers' key."""
    asked = await read_body(request, Claim)
    device = device_of(request, asked.remember)
    request.app[HOUSE].jobs.spend(address_of(request))
    # The key may be one that the operator has only just made.
    await request.app[HOUSE].notice_chores()
    return reply_to_device(request, device, await door.claim(await room_of(request), asked, device))


@routes("DELETE", f"{TABLE}/keys", reply=Done, seated=True)
async def forget(request: web.Request) -> web.Response:
    """Make this token or cookie stop opening this table. The seat stays."""
    await door.forget(*await seated(request))
    return reply(Done())


def _summary(room: Room, held: tuple[SeatId, ...]) -> Summary:
    game, sights = room.table.game, room.table.sights
    closed = why_closed(game, room.table.position)
    return Summary(
        table=room.ledger.row.id,
        game=game.id,
        title=game.title,
        stage=sights.table.stage,
        players=[seat.name for seat in sights.table.seats],
        content_note=game.content_note,
        closed=closed.message if closed else None,
        you=[sights.table.names[seat] for seat in held],
        your_turn=any(seat in sights.waiting_on for seat in held),
    )
