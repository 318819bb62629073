"""The server, put together."""

import errno
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from aiohttp import web

from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Done
from dreamtable.server.http import openapi
from dreamtable.server.http.askers import name_asker
from dreamtable.server.http.guards import add_headers, guard
from dreamtable.server.http.routing import ROOMS, Route, Routes, reply
from dreamtable.server.rooms.registry import Rooms
from dreamtable.server.routes import games as game_routes
from dreamtable.server.routes import live
from dreamtable.server.routes import odds as odds_routes
from dreamtable.server.routes import packs as pack_routes
from dreamtable.server.routes import printing as print_routes
from dreamtable.server.routes import questions as question_routes
from dreamtable.server.routes import returns as return_routes
from dreamtable.server.routes import seats as seat_routes
from dreamtable.server.routes import tables as table_routes
from dreamtable.server.routes.pages import page_routes
from dreamtable.server.settings import Settings

routes = Routes()


@routes("GET", "/healthz", reply=Done)
async def health(_: web.Request) -> web.Response:
    """200 once the server is ready."""
    return reply(Done())


@routes("GET", "/api/openapi.json", reply="application/json")
async def describe(request: web.Request) -> web.Response:
    """This document."""
    return reply(_document(request.app[ROOMS].settings.base.path.rstrip("/") or "/"))


API: list[Route] = [
    *table_routes.routes,
    *pack_routes.routes,
    *live.routes,
    *seat_routes.routes,
    *return_routes.routes,
    *game_routes.routes,
    *odds_routes.routes,
    *question_routes.routes,
    *print_routes.routes,
    *routes,
]


@cache
def _document(base: str) -> openapi.Json:
    return openapi.document(API, base)


def make_app(rooms: Rooms) -> web.Application:
    """Every route, both bare and under the base URL's path: a proxy may or may not strip it."""
    app = web.Application(middlewares=[guard, name_asker])
    app[ROOMS] = rooms
    for prefix in {"", rooms.settings.base.path.rstrip("/")}:
        app.add_routes(web.route(each.method, prefix + each.path, each.handler) for each in API)
        app.add_routes(page_routes(prefix))
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(_hang_up)
    return app


@asynccontextmanager
async def serving(settings: Settings, host: str, port: int) -> AsyncIterator[int]:
    """Serve until the block ends, and give the port. Moves in hand are saved on the way out."""
    rooms = Rooms(settings)
    runner = web.AppRunner(
        make_app(rooms), access_log=None, shutdown_timeout=5, auto_decompress=False
    )
    try:
        await runner.setup()
        await _listen(runner, host, port)
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
        await rooms.close()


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
    for room in app[ROOMS].open.values():
        for connection in room.broadcast:
            connection.hang_up()
    await app[ROOMS].workers.close()
