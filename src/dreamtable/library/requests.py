"""Requests to a server, sent again until they are answered.

They run on one background event loop, so the library blocks as a script expects, and also works
where a loop is already running, as in a notebook.
"""

import asyncio
import atexit
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future
from functools import cache
from random import uniform
from threading import Thread
from time import monotonic
from typing import Any, TypeVar

import aiohttp
from msgspec import MsgspecError, json
from yarl import URL

from dreamtable.core.language import READER
from dreamtable.core.message import Text, msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Refused, encode

Result = TypeVar("Result")

PATIENCE = 30.0
DROPPED = (aiohttp.ClientError, OSError)
"""All the ways that a connection fails. A time-out is an OSError too."""

_TIMEOUT = aiohttp.ClientTimeout(total=None, sock_connect=10, sock_read=20)
_GATEWAY_TROUBLE = (502, 503, 504)


class Wire:
    """One server. Once it has answered, a silence is waited out for `patience` seconds."""

    def __init__(self, base: str, patience: float) -> None:
        try:
            url = URL(base)
        except ValueError:
            url = URL()
        if url.scheme not in ("http", "https") or not url.host or url.fragment or url.user:
            why = msg("That is not a server's address, such as http://localhost:8765.")
            raise Refusal("bad_link", why)
        self.base, self.patience = str(url.with_query(None)).rstrip("/"), patience
        self._reached = False

    def ask(
        self, reply: type[Result], method: str, path: str, body: object = None, token: str = ""
    ) -> Result:
        """The reply to a request that is safe to repeat."""
        return self.read(self.fetch(method, path, body, token), reply)

    def fetch(self, method: str, path: str, body: object = None, token: str = "") -> bytes:
        """The same, as it came."""
        return wait(start(self._persist(method, path, body, token)))

    def read(self, data: bytes, kind: type[Result]) -> Result:
        """Decode what the server sent."""
        try:
            return json.decode(data, type=kind)
        except (MsgspecError, UnicodeError):
            message = msg(
                "{address} does not answer as a Dreamtable server. Check the address.",
                address=self.base,
            )
            raise Refusal("not_dreamtable", message) from None

    async def _persist(self, method: str, path: str, body: object, token: str) -> bytes:
        data = None if body is None else encode(body)
        headers = {"Content-Type": "application/json", **own_headers(token)}
        deadline, pauses = monotonic() + self.patience, backoff()
        while True:
            try:
                return await self._once(method, path, data, headers)
            except DROPPED as error:
                # A mistyped address should fail at once, not after a long wait.
                never_there = isinstance(error, aiohttp.ClientConnectorError) and not self._reached
                if never_there or monotonic() >= deadline:
                    raise Refusal("unreachable", _silence(self.base, error)) from error
            await asyncio.sleep(next(pauses))

    async def _once(
        self, method: str, path: str, data: bytes | None, headers: dict[str, str]
    ) -> bytes:
        async with session().request(
            method, self.base + path, data=data, headers=headers, allow_redirects=False
        ) as reply:
            self._reached = True
            answer = await reply.read()
        if reply.status == 200:
            return answer
        if reply.status in _GATEWAY_TROUBLE and reply.content_type != "application/json":
            raise ConnectionError(f"its proxy answered {reply.status}")
        problem = self.read(answer, Refused).error
        raise Refusal(problem.code, problem.message)


def _silence(base: str, error: Exception) -> Text:
    if isinstance(error, aiohttp.ClientSSLError):
        return msg(
            "Cannot make a secure connection to {address}: its certificate or its TLS is at fault.",
            address=base,
        )
    return msg(
        "Cannot reach {address}. Check the address, your network, and that the server is running.",
        address=base,
    )


def own_headers(token: str) -> dict[str, str]:
    """The reader's language, and their token if there is one."""
    bearer = {"Authorization": f"Bearer {token}"} if token else {}
    return {"Accept-Language": READER.get().code, **bearer}


def backoff() -> Iterator[float]:
    """Lengthening pauses, scattered so that a table's clients do not all come back at once."""
    pause = 0.05
    while True:
        yield uniform(pause / 2, pause)
        pause = min(pause * 2, 2)


def start(work: Coroutine[Any, Any, Result]) -> Future[Result]:
    """Begin something on the background loop."""
    return asyncio.run_coroutine_threadsafe(work, _loop())


def wait(future: Future[Result], timeout: float | None = None) -> Result:
    """Its result. Ctrl+C, or the time running out, stops the work too."""
    try:
        return future.result(timeout)
    finally:
        future.cancel()


@cache
def session() -> aiohttp.ClientSession:
    """The one pool of connections. Only for the background loop."""
    made = aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=_TIMEOUT,
    )
    atexit.register(lambda: wait(start(made.close())))
    return made


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="dreamtable-client", daemon=True).start()
    return loop
