"""One request to an outside service, and what its answer means for the outbox."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cached_property
from math import isfinite
from time import time
from typing import Any, Literal, NamedTuple

from aiohttp import ClientError, ClientSession, ClientTimeout, DummyCookieJar
from msgspec import DecodeError, json
from yarl import URL

PATIENCE_SECONDS = 10
LONGEST_WAIT = 86_400
_MOST_BYTES = 64_000


class Outcome(NamedTuple):
    """`gone` ends the target, and `refused` only this notice. `failed` and `limited` are retried.

    `wait` is how many seconds the service wants before the next request.
    """

    result: Literal["sent", "gone", "refused", "limited", "failed"]
    wait: float = 0
    message: str = ""


class Answer(NamedTuple):
    """`status` is 0 if the service could not be reached. `body` is its JSON object, if any."""

    status: int
    headers: Mapping[str, str]
    body: dict[str, Any]


class Client:
    """Follows no redirect, keeps no cookie, and logs nothing: an error could quote the address."""

    @cached_property
    def _session(self) -> ClientSession:
        return ClientSession(
            timeout=ClientTimeout(PATIENCE_SECONDS),
            cookie_jar=DummyCookieJar(),
            auto_decompress=False,
            headers={"Accept-Encoding": "identity"},
        )

    async def call(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes | None
    ) -> Answer:
        """The address must have come from `addresses`."""
        try:
            async with self._session.request(
                method, url, headers=headers, data=body, allow_redirects=False
            ) as reply:
                try:
                    said = await reply.content.readexactly(_MOST_BYTES)
                except asyncio.IncompleteReadError as whole:
                    said = whole.partial
        except (ClientError, OSError, ValueError):
            return Answer(0, {}, {})
        try:
            return Answer(reply.status, reply.headers, json.decode(said, type=dict))
        except (DecodeError, UnicodeError, RecursionError):
            return Answer(reply.status, reply.headers, {})

    async def close(self) -> None:
        """Hang up, if anything was ever sent."""
        if "_session" in vars(self):
            await self._session.close()


def seconds(given: object) -> float:
    """A wait, given in seconds or as an HTTP date. Anything else is no wait."""
    wait = 0.0
    try:
        wait = float(str(given))
    except ValueError:
        with suppress(ValueError, OverflowError):
            wait = parsedate_to_datetime(str(given)).timestamp() - time()
    return min(max(wait, 0), LONGEST_WAIT) if isfinite(wait) else 0
