"""Several processes behind one proxy. Each holds the tables whose ids start with its digits.

The proxy routes every path that holds an id. The three requests without one (making a table, a
spoken code, and the list of someone's tables) may land on any process, which passes them on.
"""

import asyncio
import logging
from typing import TypeVar

from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar, web
from msgspec import json

from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import encode
from dreamtable.server.http.access import address_of, is_secure
from dreamtable.server.http.routing import ROOMS

log = logging.getLogger(__name__)
Item = TypeVar("Item")

RELAYED = "Dreamtable-Relayed"
_PASSED_ON = ("Host", "Origin", "Cookie", "Authorization")
_PATIENCE = {"GET": ClientTimeout(total=3), "POST": ClientTimeout(total=30)}


async def pass_on(request: web.Request, digit: str, path: str, body: object) -> web.Response | None:
    """The answer of the peer that holds tables starting with `digit`; None if we hold them."""
    settings = request.app[ROOMS].settings
    if RELAYED in request.headers:
        settings.check_held(digit)
    peer = settings.peer_urls.get(digit)
    return await _ask(request, peer + path, encode(body)) if peer else None


async def gather(request: web.Request, path: str, kind: type[list[Item]]) -> list[Item]:
    """Every peer's list for the same caller. A peer that is down adds nothing."""
    peers = set(request.app[ROOMS].settings.peer_urls.values())
    asking = [_ask(request, peer + path, None) for peer in peers if RELAYED not in request.headers]
    return [
        item
        for answer in await asyncio.gather(*asking, return_exceptions=True)
        if isinstance(answer, web.Response) and answer.status == 200
        for item in json.decode(answer.text or "", type=kind)
    ]


async def _ask(request: web.Request, url: str, body: bytes | None) -> web.Response:
    headers = {name: request.headers[name] for name in _PASSED_ON if name in request.headers}
    headers[RELAYED] = "1"
    headers["X-Forwarded-For"] = address_of(request).partition("/")[0]
    headers["X-Forwarded-Proto"] = "https" if is_secure(request) else "http"
    method = request.method
    try:
        async with (
            ClientSession(cookie_jar=DummyCookieJar(), timeout=_PATIENCE[method]) as session,
            session.request(method, url, data=body, headers=headers, allow_redirects=False) as got,
        ):
            kept = [name for name in ("Content-Type", "Set-Cookie") if name in got.headers]
            passed_back = {name: got.headers[name] for name in kept}
            return web.Response(body=await got.read(), status=got.status, headers=passed_back)
    except (ClientError, TimeoutError):
        log.warning("A peer did not answer at %s", url)
        raise Refusal("busy", "That part of the server is not answering. Try again.") from None
