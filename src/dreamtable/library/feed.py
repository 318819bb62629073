"""A seat's WebSocket, and the picture that its frames add up to."""

import asyncio
from typing import Any

import aiohttp
from msgspec import convert, json

from dreamtable.core.offers import Offer
from dreamtable.core.patch import apply
from dreamtable.core.refusal import Refusal
from dreamtable.library.wire import DROPPED, backoff, bearer, session
from dreamtable.table.journal import Entry

_HEARTBEAT_SECONDS = 10
_TURNED_AWAY = (401, 403, 404)


class Feed:
    """Use it on the background loop only. `lines` are those that nobody has taken yet."""

    def __init__(self, url: str, token: str) -> None:
        self._url, self._token = url, token
        self._socket: aiohttp.ClientWebSocketResponse[Any] | None = None
        self._picture: dict[str, Any] = {}
        self._lines: list[Any] = []
        self._pauses = backoff()
        self._lost = False

    async def next(self) -> tuple[dict[str, Any], list[Offer], list[Entry]] | None:
        """The view, offers and lines after the next change. None, once, when the link drops."""
        while True:
            try:
                await self._catch_up()
                return self._take()
            except DROPPED as error:
                await self.close()
                if getattr(error, "status", None) in _TURNED_AWAY:
                    raise TurnedAway from error
                if not self._lost:
                    self._lost = True
                    return None
            await asyncio.sleep(next(self._pauses))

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
        await self._hear(self._socket)
        # The empty frame that answers a ping comes after all that is queued, so nobody is handed
        # an offer that they have already answered.
        await self._socket.send_str("ping")
        while await self._hear(self._socket):
            pass
        self._lost, self._pauses = False, backoff()

    async def _hear(self, socket: aiohttp.ClientWebSocketResponse[Any]) -> bool:
        frame = await socket.receive()
        if frame.type is not aiohttp.WSMsgType.TEXT:
            raise ConnectionError("the socket closed")
        update = json.decode(frame.data)
        if error := update.get("error"):
            raise Refusal(error["code"], error["message"])
        if snapshot := update.get("snapshot"):
            offers = {each["id"].partition(".")[0]: each for each in snapshot["offers"]}
            self._picture, self._lines = {**snapshot, "offers": offers}, snapshot["journal"]
        for change in update.get("changes", ()):
            apply(self._picture, change)
        self._lines += update.get("journal", ())
        return bool(update)

    def _take(self) -> tuple[dict[str, Any], list[Offer], list[Entry]]:
        # A copy, as later frames are patched into the picture itself.
        now = json.decode(json.encode(self._picture))
        lines, self._lines = convert(self._lines, list[Entry]), []
        return now["view"], convert(list(now["offers"].values()), list[Offer]), lines


class TurnedAway(Exception):
    """The server refused the socket. A plain request will say why."""
