"""Who is asking: by a bearer token, or by the cookie that marks a browser."""

from aiohttp import web

from dreamtable.core.refusal import Refusal
from dreamtable.server.feed import Caller
from dreamtable.server.keys import new_secret
from dreamtable.server.room import Room
from dreamtable.server.routing import HOUSE, reply
from dreamtable.table.journal import WATCHER

COOKIE = "dreamtable"
COOKIE_SECONDS = 400 * 86_400
SEAT_QUERY = {"seat": "Which of this token's seats to act as, or `watch` for the public view."}


def secret_of(request: web.Request) -> str:
    """The token, or else the cookie."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    secret = token.strip() if scheme.lower() == "bearer" else request.cookies.get(COOKIE)
    if not secret:
        raise Refusal("no_token", "You have no seat here. Use an invite, or send a bearer token.")
    return secret


async def room_of(request: web.Request) -> Room:
    """The table in the path."""
    return await request.app[HOUSE].room(request.match_info["table"])


async def seated(request: web.Request) -> tuple[Room, Caller]:
    """The table in the path, and who the caller is at it."""
    room, wanted = await room_of(request), request.query.get("seat") or None
    return room, room.caller(secret_of(request), WATCHER if wanted == "watch" else wanted)


def device_of(request: web.Request, remember: bool) -> str | None:
    """This browser's secret, if it asks to be remembered. One opens all of its seats."""
    if not remember:
        return None
    known = request.cookies.get(COOKIE, "")
    return known if len(known) == 32 and known.isascii() and known.isprintable() else new_secret()


def reply_to_device(request: web.Request, device: str | None, value: object) -> web.Response:
    """A JSON reply that sets or renews the cookie."""
    response, base = reply(value), request.app[HOUSE].settings.base
    if device:
        # A server with an HTTPS address may still be reached by plain HTTP on its own network.
        secure = _forwarded(request, "Proto") == "https" or request.headers.get(
            "Origin", ""
        ).startswith("https:")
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


def address_of(request: web.Request) -> str:
    """Where a request came from, for limits on how often."""
    return _forwarded(request, "For") or request.remote or ""


def _forwarded(request: web.Request, what: str) -> str | None:
    if request.remote not in request.app[HOUSE].settings.trusted_proxies:
        return None
    # Only the last entry is the proxy's own word; a client can write the rest.
    return ",".join(request.headers.getall(f"X-Forwarded-{what}", [])).rpartition(",")[2].strip()
