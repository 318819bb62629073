"""A seat's WebSocket, used as a bell: it says when to look again.

Its patches do not carry the order of offers, which `Look.due` promises, so they are not applied.
"""

import asyncio
from typing import Any

import aiohttp
from msgspec import Struct, json

from dreamtable.core.refusal import Refusal
from dreamtable.library.requests import DROPPED, backoff, bearer, session
from dreamtable.protocol.messages import Problem

_HEARTBEAT_SECONDS = 10
_PASSING = (429, 500, 502, 503, 504)


class _Frame(Struct):
    error: Problem | None = None


class Feed:
    """Use it on the background loop only."""

    def __init__(self, url: str, token: str) -> None:
        self._url, self._token = url, token
        self._socket: aiohttp.ClientWebSocketResponse[Any] | None = None
        self._pauses = backoff()
        self._lost = False

    async def next(self) -> bool:
        """Wait for a change or a reconnection. It gives False, once, when the link drops."""
        while True:
            try:
                await self._catch_up()
            except DROPPED as error:
                await self.close()
                if isinstance(error, aiohttp.ClientResponseError) and error.status not in _PASSING:
                    message = "The server, or a proxy in front of it, does not take WebSockets."
                    raise Refusal("no_socket", message) from error
                if not self._lost:
                    self._lost = True
                    return False
                await asyncio.sleep(next(self._pauses))
            else:
                self._lost, self._pauses = False, backoff()
                return True

    async def close(self) -> None:
        """Hang up."""
        socket, self._socket = self._socket, None
        if socket:
            await socket.close()

    async def _catch_up(self) -> None:
        if self._socket is None:
            self._socket = await session().ws_connect(
                self._url,
                headers=bearer(self._token),
                heartbeat=_HEARTBEAT_SECONDS,
                timeout=aiohttp.ClientWSTimeout(ws_close=1),
                max_msg_size=0,
            )
        await _hear(self._socket)
        # The empty frame that answers a ping comes last, so a backlog rings only once.
        await self._socket.send_str("ping")
        while await _hear(self._socket) != "{}":
            pass


async def _hear(socket: aiohttp.ClientWebSocketResponse[Any]) -> str:
    frame = await socket.receive()
    if frame.type is not aiohttp.WSMsgType.TEXT:
        raise ConnectionError("the socket closed")
    if error := json.decode(frame.data, type=_Frame).error:
        raise Refusal(error.code, error.message)
    return str(frame.data)
