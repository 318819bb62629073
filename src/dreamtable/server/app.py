"""The server, put together."""

import errno
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from aiohttp import web

from dreamtable.core.refusal import Refusal
from dreamtable.server import (
    danger_routes,
    door_routes,
    game_routes,
    live,
    odds_routes,
    openapi,
    print_routes,
    table_routes,
)
from dreamtable.server.guards import add_headers, guard
from dreamtable.server.house import House
from dreamtable.server.messages import Done
from dreamtable.server.pages import page_routes
from dreamtable.server.routing import HOUSE, Route, Routes, reply
from dreamtable.server.settings import Settings

routes = Routes()


@routes("GET", "/healthz", reply=Done)
async def health(_: web.Request) -> web.Response:
    """200 once the server is ready."""
    return reply(Done())


@routes("GET", "/api/openapi.json", reply="application/json")
async def describe(request: web.Request) -> web.Response:
    """This document."""
    return reply(_document(request.app[HOUSE].settings.base.path.rstrip("/") or "/"))


API: list[Route] = [
    *table_routes.routes,
    *live.routes,
    *door_routes.routes,
    *game_routes.routes,
    *odds_routes.routes,
    *danger_routes.routes,
    *print_routes.routes,
    *routes,
]


@cache
def _document(base: str) -> openapi.Json:
    return openapi.document(API, base)


def make_app(house: House) -> web.Application:
    """Every route, both bare and under the base URL's path: a proxy may or may not strip it."""
    app = web.Application(middlewares=[guard])
    app[HOUSE] = house
    for prefix in {"", house.settings.base.path.rstrip("/")}:
        app.add_routes(web.route(each.method, prefix + each.path, each.handler) for each in API)
        app.add_routes(page_routes(prefix))
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(_hang_up)
    return app


@asynccontextmanager
async def serving(settings: Settings, host: str, port: int) -> AsyncIterator[int]:
    """Serve until the block ends, and give the port. Moves in hand are saved on the way out."""
    house = House(settings)
    runner = web.AppRunner(
        make_app(house), access_log=None, shutdown_timeout=5, auto_decompress=False
    )
    try:
        await runner.setup()
        await _listen(runner, host, port)
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
        await house.close()


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port, backlog=1024).start()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what is using it, or choose another --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror or error}."
        raise Refusal("cannot_listen", message) from error


async def _hang_up(app: web.Application) -> None:
    for room in app[HOUSE].rooms.values():
        for listener in room.audience:
            listener.hang_up()
