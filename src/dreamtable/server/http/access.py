"""Who is asking: by a bearer token, or by the cookie that marks a browser."""

import logging
import re
from functools import cache
from typing import Literal

from aiohttp import web

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.server.addresses import household
from dreamtable.server.auth.keyring import Caller
from dreamtable.server.auth.keys import new_secret, same
from dreamtable.server.http.routing import ROOMS, reply
from dreamtable.server.rooms.room import Room
from dreamtable.table.journal import WATCHER

log = logging.getLogger(__name__)

TUNNELLED = web.AppKey("tunnelled", bool)
"""Set on the app behind the tunnel's own port. No header can make a visitor look local."""

COOKIE = "dreamtable"
COOKIE_SECONDS = 400 * 86_400
_DEVICE = re.compile("[A-Za-z0-9_-]{32}")
SEAT_QUERY = {"seat": "Which of this token's seats to act as, or `watch` for the public view."}


def secret_of(request: web.Request) -> str:
    """The token, or else the cookie."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    secret = token.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE)
    if not secret:
        message = msg("You have no seat here. Use an invite, or send a bearer token.")
        raise Refusal("no_token", message)
    return secret


async def room_of(request: web.Request) -> Room:
    """The table in the path."""
    return await request.app[ROOMS].room(request.match_info["table"])


async def seated(request: web.Request) -> tuple[Room, Caller]:
    """The table in the path, and who the caller is at it."""
    room, wanted = await room_of(request), request.query.get("seat") or None
    return room, room.caller(secret_of(request), WATCHER if wanted == "watch" else wanted)


def device_of(request: web.Request, remember: bool) -> str | None:
    """This browser's secret, if it asks to be remembered. One opens all of its seats."""
    if not remember:
        return None
    known = request.cookies.get(COOKIE, "")
    return known if _DEVICE.fullmatch(known) else new_secret()


def reply_to_device(request: web.Request, device: str | None, value: object) -> web.Response:
    """A JSON reply that sets or renews the cookie."""
    response, base = reply(value), request.app[ROOMS].settings.base
    if device:
        secure = is_secure(request)
        response.set_cookie(
            COOKIE,
            device,
            max_age=COOKIE_SECONDS,
            path=base.path if request.url.host == base.host or secure else "/",
            httponly=True,
            samesite="Lax",
            secure=secure,
        )
    return response


def is_secure(request: web.Request) -> bool:
    """Whether the caller is on HTTPS. A server that has it may take plain HTTP at home too."""
    settings = request.app[ROOMS].settings
    if origin := request.headers.get("Origin"):
        return origin.startswith("https:")
    if request.app[TUNNELLED]:
        return True
    if settings.is_proxy(request.remote or "") and (told := _forwarded(request, "Proto")):
        return told[-1] == "https"
    base = settings.base
    return base.scheme == "https" and request.host.lower() == base.host_port_subcomponent


def address_of(request: web.Request) -> str:
    """Where a request came from, for limits on how often."""
    settings = request.app[ROOMS].settings
    address, hops = request.remote or "", _forwarded(request, "For")
    if request.app[TUNNELLED]:
        # Tailscale replaces the header, and Cloudflare adds to its end.
        return (household(hops[-1]) if hops else None) or "tunnel"
    if hops and not settings.proxies:
        _warn_of_proxy()
    # Each trusted proxy vouches for the entry before it. A client can write the rest.
    while hops and settings.is_proxy(address):
        address = hops.pop()
    return household(address) or request.remote or ""


def who_makes_tables(request: web.Request) -> Literal["anyone", "key", "host"]:
    """What stands between this caller and a new table: nothing, the key, or not being the host."""
    settings, visiting = request.app[ROOMS].settings, request.app[TUNNELLED]
    if not settings.create_key:
        return "host" if visiting else "anyone"
    direct = not visiting and not _forwarded(request, "For")
    hosting = settings.tunnels and direct and request.remote in ("127.0.0.1", "::1")
    return "anyone" if hosting else "key"


def check_may_make_table(request: web.Request, key: str) -> None:
    """Refuse a caller who may only join."""
    who = who_makes_tables(request)
    if who == "host":
        message = msg("Only the host can make a table here. Ask them for an invite.")
        raise Refusal("forbidden", message)
    if who == "key" and not same(key, request.app[ROOMS].settings.create_key or ""):
        message = msg("This server needs its key to make a table. Ask its operator.")
        raise Refusal("needs_key", message)


def _forwarded(request: web.Request, what: str) -> list[str]:
    lines = request.headers.getall(f"X-Forwarded-{what}", [])
    return [entry.strip() for line in lines for entry in line.split(",")]


@cache
def _warn_of_proxy() -> None:
    log.warning(
        "X-Forwarded-For is being ignored. If a proxy stands in front, name it with "
        "--trusted-proxy, or all of its visitors will share one address's limits."
    )
