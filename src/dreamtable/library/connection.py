"""A seat's WebSocket, and the copy of the table that its patches keep current."""

import asyncio
from collections import deque
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

import aiohttp
from msgspec import json

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.library.requests import DROPPED, backoff, own_headers, session
from dreamtable.protocol.replica import WRITING_SECONDS, Replica
from dreamtable.table.journal import Entry

_HEARTBEAT_SECONDS = 10
_ANSWER_SECONDS = 5
_IDLE_SECONDS = 10
_PASSING = (429, 500, 502, 503, 504)

Socket = aiohttp.ClientWebSocketResponse[Any]


class Seen(NamedTuple):
    """One moment, with the latest page of lines."""

    view: dict[str, Any]
    offers: list[Any]
    lines: list[Entry]
    epoch: int
    writing: tuple[str, ...] = ()


class Feed:
    """Use it on the background loop only."""

    def __init__(self, url: str, token: str) -> None:
        self._url, self._token = url, token
        self._replica = Replica()
        self._socket: Socket | None = None
        self._reader: asyncio.Task[None] | None = None
        self._sending = asyncio.Lock()
        self._pings: deque[asyncio.Future[bool]] = deque()
        self._news = asyncio.Event()
        self._news.set()
        self._refusal: Refusal | None = None
        self._pauses = backoff()
        self._lost = self._closed = self._dropped = False
        self._unused_until = 0.0

    async def read(self) -> Seen | None:
        """The table now, or None if the socket cannot say. A plain request will then say why."""
        if monotonic() < self._unused_until:
            return None
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                return await self._catch_up()
        except (*DROPPED, Refusal) as error:
            if isinstance(error, aiohttp.ClientResponseError | TimeoutError):
                self._unused_until = monotonic() + _IDLE_SECONDS
            return None

    async def next(self) -> Seen | None:
        """Wait for a change or a reconnection. It gives None, once, when the link drops."""
        while True:
            await self._news.wait()
            try:
                if self._dropped and not self._refusal:
                    raise ConnectionError("the socket closed")
                seen = await self._catch_up()
            except DROPPED as error:
                self._dropped = False
                if isinstance(error, aiohttp.ClientResponseError) and error.status not in _PASSING:
                    why = msg("The server, or a proxy in front of it, does not take WebSockets.")
                    raise Refusal("no_socket", why) from error
                if not self._lost:
                    self._lost = True
                    return None
                await asyncio.sleep(next(self._pauses))
            else:
                self._news.clear()
                self._lost, self._pauses = False, backoff()
                return seen

    async def show_writing(self) -> None:
        """Tell the others, if the socket is open. A sign that is lost is no loss."""
        if self._socket:
            with suppress(*DROPPED):
                await self._socket.send_str("writing")

    async def close(self) -> None:
        """Hang up for good."""
        async with self._sending:
            self._closed = True
        if self._socket:
            await self._socket.close()

    async def _catch_up(self) -> Seen:
        """The answer to a ping comes after every move that the server has finished."""
        answered = asyncio.get_running_loop().create_future()
        async with self._sending:
            if self._refusal or self._closed:
                raise self._refusal or ConnectionError("the socket is closed")
            socket = self._socket or await self._open()
            self._pings.append(answered)
            await socket.send_str("ping")
        if not await answered:
            raise self._refusal or ConnectionError("the socket closed")
        now = self._replica
        return Seen(now.view, list(now.offers.values()), now.lines, now.epoch, now.writing)

    async def _open(self) -> Socket:
        self._socket = await session().ws_connect(
            self._url,
            headers=own_headers(self._token),
            heartbeat=_HEARTBEAT_SECONDS,
            timeout=aiohttp.ClientWSTimeout(ws_close=1),
            max_msg_size=0,
        )
        self._reader = asyncio.create_task(self._listen(self._socket))
        return self._socket

    async def _listen(self, socket: Socket) -> None:
        try:
            while (frame := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
                if not (update := json.decode(frame.data)):
                    _settle(self._pings.popleft(), True)
                elif error := update.get("error"):
                    self._refusal = Refusal(error["code"], error["message"])
                    break
                else:
                    self._replica.take(update)
                    if "writing" in update:
                        asyncio.get_running_loop().call_later(WRITING_SECONDS + 0.1, self._news.set)
                    self._news.set()
        finally:
            self._socket, self._dropped = None, True
            while self._pings:
                _settle(self._pings.popleft(), False)
            self._news.set()
            await socket.close()


def _settle(ping: asyncio.Future[bool], answered: bool) -> None:
    if not ping.done():
        ping.set_result(answered)


_quiet: dict[tuple[str, str], tuple[Feed, asyncio.TimerHandle]] = {}
_closing: set[asyncio.Task[None]] = set()


async def read_quietly(url: str, token: str) -> Seen | None:
    """Read a seat without showing as present. Its one socket closes soon after the last read."""

    def close() -> None:
        _closing.add(task := asyncio.create_task(_quiet.pop((url, token))[0].close()))
        task.add_done_callback(_closing.discard)

    feed, idle = _quiet.get((url, token)) or (Feed(f"{url}?quiet", token), None)
    if idle:
        idle.cancel()
    _quiet[url, token] = feed, asyncio.get_running_loop().call_later(_IDLE_SECONDS, close)
    return await feed.read()
