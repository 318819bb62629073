"""The HTTP routes for pictures."""

from base64 import b64encode
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from dreamtable.core.pictures import FILE_BYTES, picture_id
from dreamtable.packs.images import prepare, too_large
from dreamtable.protocol.messages import Done, Short
from dreamtable.server.http.access import SEAT_QUERY, address_of, seated
from dreamtable.server.http.routing import ROOMS, Routes, reply
from dreamtable.server.http.uploads import read_large_body, read_upload
from dreamtable.server.rooms.receipts import receipt
from dreamtable.server.routes.tables import TABLE
from dreamtable.table.pictures import showing

routes = Routes()


class Prepared(Struct):
    """A JPEG in base64: the `data` of a picture, to show or to put in a pack."""

    data: str


class NewPicture(Struct, forbid_unknown_fields=True):
    """`data` is an image file, and `alt` says what it shows. `id` is as an order's."""

    id: Annotated[str, Meta(min_length=1, max_length=200)]
    alt: str
    data: bytes
    to: Short | None = None


@routes("POST", "/api/pictures", body="image/*", reply=Prepared)
async def prepare_picture(request: web.Request) -> web.Response:
    """Turn an image upright, shrink it and drop its metadata. The server keeps nothing."""
    rooms = request.app[ROOMS]
    rooms.jobs.spend(address_of(request))
    file = await read_upload(request, FILE_BYTES, too_large())
    return reply(Prepared(b64encode(await rooms.workers.run(prepare, file, heavy=True)).decode()))


@routes("POST", f"{TABLE}/pictures", body=NewPicture, reply=Done, query=SEAT_QUERY, seated=True)
async def show_picture(request: web.Request) -> web.Response:
    """Show a picture to everyone, or `to` one seat. The same request again does nothing."""
    rooms = request.app[ROOMS]
    room, caller = await seated(request)
    asked = await read_large_body(request, NewPicture)
    rooms.settings.limits.check_text({"alt": asked.alt})
    showing(room.table.membership, caller.seat, "", asked.alt, asked.to)
    rooms.jobs.spend((room.stored.row.id, caller.seat))
    image = await rooms.workers.run(prepare, asked.data, heavy=True)
    proof = receipt(caller.seat, asked.id, (picture_id(image), asked.alt, asked.to))
    # That took time, in which the table may have been put away or the seat cut off.
    room, caller = await seated(request)
    async with room.turn():
        if not room.stored.receipts.seen(proof, asked.id):
            change = room.stored.showing(caller.seat, image, asked.alt, asked.to)
            await room.commit(change.advance, proof, statements=change.statements)
    return reply(Done())


@routes("GET", f"{TABLE}/pictures/{{picture}}", reply="image/jpeg", query=SEAT_QUERY, seated=True)
async def fetch_picture(request: web.Request) -> web.Response:
    """A picture that is in this seat's journal or view now. Any other is unknown."""
    room, caller = await seated(request)
    image = await room.stored.image_for(caller.seat, request.match_info["picture"])
    return web.Response(body=image, content_type="image/jpeg")
