"""The HTTP route for changing a table's pack."""

from aiohttp import web
from msgspec import Struct

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Done, Short
from dreamtable.server.http.access import SEAT_QUERY, seated
from dreamtable.server.http.routing import ROOMS, Routes, reply
from dreamtable.server.http.uploads import read_large_body
from dreamtable.table.pack_change import check_host

routes = Routes()


class NewPack(Struct, forbid_unknown_fields=True):
    """`pack` names a built-in pack; `pack_text` is a pack's own TOML."""

    pack: Short | None = None
    pack_text: str | None = None


@routes("POST", "/api/tables/{table}/pack", body=NewPack, reply=Done, query=SEAT_QUERY, seated=True)
async def change_pack(request: web.Request) -> web.Response:
    """The host goes on with another pack. The one that is in use already changes nothing."""
    rooms = request.app[ROOMS]
    room, caller = await seated(request)
    check_host(room.table.position, caller.seat)
    asked = await read_large_body(request, NewPack)
    if not asked.pack and asked.pack_text is None:
        raise Refusal("bad_request", msg("Send `pack` or `pack_text`."))
    rooms.jobs.spend((room.stored.row.id, caller.seat))
    body = await rooms.read_pack(room.table.game.id, asked.pack, asked.pack_text)
    # Reading it took time, in which the table may have been put away or the seat cut off.
    room, caller = await seated(request)
    async with room.turn():
        if change := room.stored.changing_pack(caller.seat, body):
            await room.commit(change.advance, statements=change.statements)
            await room.play_stand_ins()
    return reply(Done())
