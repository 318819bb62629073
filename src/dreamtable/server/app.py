"""The server, put together."""

import asyncio
import errno
import logging
from collections import Counter
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache, partial

from aiohttp import web

from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Done
from dreamtable.server.connections import Counted
from dreamtable.server.http import openapi, unknown_name
from dreamtable.server.http.access import TUNNELLED
from dreamtable.server.http.askers import name_asker
from dreamtable.server.http.guards import add_headers, guard
from dreamtable.server.http.languages import in_their_language
from dreamtable.server.http.routing import ROOMS, Route, Routes, reply
from dreamtable.server.http.uploads import HELD
from dreamtable.server.notices.service import NOTICES, Notices
from dreamtable.server.reach import Reach
from dreamtable.server.rooms.registry import Rooms
from dreamtable.server.routes import games as game_routes
from dreamtable.server.routes import live
from dreamtable.server.routes import notices as notice_routes
from dreamtable.server.routes import odds as odds_routes
from dreamtable.server.routes import packs as pack_routes
from dreamtable.server.routes import pictures as picture_routes
from dreamtable.server.routes import printing as print_routes
from dreamtable.server.routes import questions as question_routes
from dreamtable.server.routes import returns as return_routes
from dreamtable.server.routes import saving as saving_routes
from dreamtable.server.routes import seats as seat_routes
from dreamtable.server.routes import tables as table_routes
from dreamtable.server.routes import workshop as workshop_routes
from dreamtable.server.routes.pages import page_routes
from dreamtable.server.settings import Settings
from dreamtable.server.sharing import lan
from dreamtable.server.sharing.awake import Wakefulness
from dreamtable.server.sharing.tunnel import keep_tunnel

log = logging.getLogger(__name__)
routes = Routes()

_STOPPING_SECONDS = 5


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
    *picture_routes.routes,
    *live.routes,
    *seat_routes.routes,
    *return_routes.routes,
    *saving_routes.routes,
    *notice_routes.routes,
    *game_routes.routes,
    *odds_routes.routes,
    *question_routes.routes,
    *print_routes.routes,
    *workshop_routes.routes,
    *routes,
]


@cache
def _document(base: str) -> openapi.Json:
    return openapi.document(API, base)


def make_app(rooms: Rooms, notices: Notices, tunnelled: bool) -> web.Application:
    """Every route, both bare and under the base URL's path: a proxy may or may not strip it."""
    app = web.Application(middlewares=[in_their_language, guard, name_asker])
    app[ROOMS], app[TUNNELLED], app[unknown_name.LOGGED] = rooms, tunnelled, set()
    app[HELD], app[NOTICES] = Counter(), notices
    for prefix in {"", rooms.settings.base.path.rstrip("/")}:
        app.add_routes(web.route(each.method, prefix + each.path, each.handler) for each in API)
        app.add_routes(page_routes(prefix))
    app.on_response_prepare.append(add_headers)
    app.on_shutdown.append(_hang_up)
    return app


@asynccontextmanager
async def serving(
    settings: Settings, host: str, port: int, reach: Reach | None = None
) -> AsyncIterator[int]:
    """Serve until the block ends, and give the port. Moves in hand are saved on the way out."""
    rooms = Rooms(settings, reach or Reach(settings))
    async with AsyncExitStack() as stack:
        stack.push_async_callback(rooms.close)
        notices = Notices(rooms)
        stack.push_async_callback(notices.sender.close)
        await notices.start()
        port = await _listen(stack, make_app(rooms, notices, tunnelled=False), host, port)
        if settings.lan:
            await rooms.reach.set_lan(await lan.addresses(host, port))
            _run_beside(stack, lan.follow_addresses(host, port, rooms.reach))
        if settings.tunnels:
            # The tunnel connects from loopback, as the host does, so it gets a port of its own.
            own = await _listen(stack, make_app(rooms, notices, tunnelled=True), "127.0.0.1", 0)
            _run_beside(stack, keep_tunnel(settings.tunnels, own, rooms.reach))
        if settings.lan or settings.tunnels:
            _run_beside(stack, Wakefulness(rooms).keep())
        yield port


def _run_beside(stack: AsyncExitStack, job: Coroutine[None, None, None]) -> None:
    async def logged() -> None:
        try:
            await job
        except Exception:
            log.exception("Fault in sharing this computer")

    task = asyncio.create_task(logged())
    stack.push_async_callback(asyncio.wait, [task])
    stack.callback(task.cancel)


async def _listen(stack: AsyncExitStack, app: web.Application, host: str, port: int) -> int:
    runner = web.AppRunner(
        app, access_log=None, shutdown_timeout=_STOPPING_SECONDS, auto_decompress=False
    )
    stack.push_async_callback(runner.cleanup)
    await runner.setup()
    assert runner.server is not None
    counted = partial(Counted, app[ROOMS].connections, runner.server)
    try:
        server = await asyncio.get_running_loop().create_server(counted, host, port, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what is using it, or choose another --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror or error}."
        raise Refusal("cannot_listen", message) from error
    stack.callback(server.close)
    return int(server.sockets[0].getsockname()[1])


async def _hang_up(app: web.Application) -> None:
    rooms = app[ROOMS]
    for socket in rooms.sockets:
        socket.hang_up()
    await rooms.workers.close()
    if in_hand := [socket.task for socket in rooms.sockets if socket.task]:
        await asyncio.wait(in_hand, timeout=_STOPPING_SECONDS)
