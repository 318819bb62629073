"""The HTTP routes for pictures."""

from base64 import b64encode

from aiohttp import web
from msgspec import Struct

from dreamtable.server.auth.access import address_of
from dreamtable.server.http.routing import ROOMS, Routes, reply
from dreamtable.server.http.uploads import read_image

routes = Routes()


class Prepared(Struct):
    """A JPEG in base64: the `data` of a picture in a pack."""

    data: str


@routes("POST", "/api/pictures", body="image/*", reply=Prepared)
async def prepare_picture(request: web.Request) -> web.Response:
    """Turn an image upright, shrink it and drop its metadata. The server keeps nothing."""
    request.app[ROOMS].jobs.spend(address_of(request))
    return reply(Prepared(b64encode(await read_image(request)).decode()))
