"""Taking in an image, with a bound on what all uploads together hold in memory."""

import asyncio
from collections import Counter

from aiohttp import web

from dreamtable.core.message import msg
from dreamtable.core.pictures import FILE_BYTES
from dreamtable.core.refusal import Refusal
from dreamtable.packs.images import prepare, too_large
from dreamtable.server.auth.access import address_of
from dreamtable.server.http.routing import ROOMS

HELD = web.AppKey("uploads", Counter[str])
"""The bytes of uploads in hand, by address."""

_ALL_BYTES = 2 * FILE_BYTES
_ADDRESS_BYTES = 3 * FILE_BYTES // 2
_PATIENCE_SECONDS = 180


async def read_image(request: web.Request) -> bytes:
    """The request's body, prepared by a worker."""
    if (request.content_length or 0) > FILE_BYTES:
        raise too_large()
    held, address, file = request.app[HELD], address_of(request), bytearray()
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            async for chunk in request.content.iter_any():
                file += chunk
                held[address] += len(chunk)
                if len(file) > FILE_BYTES:
                    raise too_large()
                if held[address] > _ADDRESS_BYTES or held.total() > _ALL_BYTES:
                    text = msg("The server is busy with other pictures. Try again soon.")
                    raise Refusal("too_fast", text)
        return await request.app[ROOMS].workers.run(prepare, file, heavy=True)
    except (web.RequestPayloadError, ConnectionError, TimeoutError):
        raise Refusal("bad_request", msg("The request's body did not arrive whole.")) from None
    finally:
        held[address] -= len(file)
        if not held[address]:
            del held[address]
