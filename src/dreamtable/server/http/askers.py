"""Telling the workers whose request is in hand."""

from aiohttp import web

from dreamtable.server.http.access import COOKIE, address_of
from dreamtable.server.http.routing import Handler
from dreamtable.server.workers import ASKER, Asker


@web.middleware
async def name_asker(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Few requests start a job, so the asker is worked out only if this one does."""

    def asker() -> Asker:
        device = request.headers.get("Authorization") or request.cookies.get(COOKIE, "")
        return Asker(address_of(request), device, lambda: request.transport is None)

    before = ASKER.set(asker)
    try:
        return await handler(request)
    finally:
        ASKER.reset(before)
