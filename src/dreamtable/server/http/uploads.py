"""Large request bodies, with a bound on what all of them together hold in memory."""

import asyncio
from collections import Counter
from io import BytesIO

from aiohttp import web

from dreamtable.core.message import msg
from dreamtable.core.pictures import FILE_BYTES
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Body, decode
from dreamtable.server.http.access import address_of
from dreamtable.server.http.routing import ROOMS, too_large

HELD = web.AppKey("uploads", Counter[str])
"""The bytes of uploads in hand, by address."""

_SMALL_BYTES = 65_536
_PATIENCE_SECONDS = 180


async def read_upload(request: web.Request, most: int, refusal: Refusal) -> bytes:
    """A body of no more than `most` bytes. They count until the request has been answered."""
    if (request.content_length or 0) > most:
        raise refusal
    held, address, body = request.app[HELD], address_of(request), BytesIO()
    largest, counted = max(most, FILE_BYTES), 0

    def release(_: object) -> None:
        held[address] -= counted
        if not held[address]:
            del held[address]

    answering = asyncio.current_task()
    assert answering
    answering.add_done_callback(release)
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            async for chunk in request.content.iter_any():
                body.write(chunk)
                counted += len(chunk)
                held[address] += len(chunk)
                if counted > most:
                    raise refusal
                full = held[address] > 1.5 * largest or held.total() > 2 * largest
                if full and counted > _SMALL_BYTES:
                    text = msg("The server is busy with other uploads. Try again soon.")
                    raise Refusal("too_fast", text)
    except (web.RequestPayloadError, ConnectionError, TimeoutError):
        raise Refusal("bad_request", msg("The request's body did not arrive whole.")) from None
    return body.getvalue()


async def read_large_body(request: web.Request, kind: type[Body]) -> Body:
    """JSON that may carry a pack or a picture."""
    most = request.app[ROOMS].settings.limits.pack_bytes
    return decode(await read_upload(request, most, too_large(most)), kind)
