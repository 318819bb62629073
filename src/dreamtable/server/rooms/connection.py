"""One device's socket."""

import asyncio
import zlib
from math import inf
from typing import Any

from aiohttp import WSMsgType
from aiohttp.web import WebSocketResponse
from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.language import READER
from dreamtable.locale import marking
from dreamtable.protocol.messages import Update, encode
from dreamtable.protocol.updates import Withdrawn

PACKED_PAST = 8_000
"""Bytes. Shorter frames do not repay packing, and WebSocket compression would pack them all."""

_TEXT, _BINARY = WSMsgType.TEXT, WSMsgType.BINARY


class Caller(Struct, frozen=True, gc=False):
    """Whoever is asking: as `seat`, by a `secret` whose hash is `key` and that opens `held`."""

    seat: SeatId
    held: tuple[SeatId, ...]
    secret: str
    key: bytes


class Connection:
    """One socket. `cursor` is the last journal line that it was sent.

    A `quiet` one only reads, and does not show its seat as present. `wrote` is when it was
    last shown to be writing. One that is `looking` is in front of a player: a hidden tab is not.
    """

    __slots__ = (
        "_backlog",
        "_packs",
        "_socket",
        "_transport",
        "caller",
        "cursor",
        "language",
        "looking",
        "quiet",
        "withdrawn",
        "wrote",
    )

    def __init__(
        self,
        caller: Caller,
        socket: WebSocketResponse[Any],
        transport: asyncio.Transport,
        backlog: int,
        packs: bool,
        quiet: bool,
        marks: bool,
    ) -> None:
        self.caller, self.cursor, self._packs, self.quiet = caller, 0, packs, quiet
        self.language = marking(READER.get()) if marks else READER.get()
        self.looking = False
        self.withdrawn: Withdrawn = {}
        self.wrote = -inf
        self._socket, self._transport, self._backlog = socket, transport, backlog

    async def send(self, update: Update | bytes) -> None:
        """Never waits for the reader: one that falls far behind is dropped, and reconnects."""
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._backlog:
            self._transport.abort()
            return
        frame, kind = update if isinstance(update, bytes) else self.encode(update), _TEXT
        if len(frame) > PACKED_PAST and self._packs:
            frame, kind = zlib.compress(frame, zlib.Z_BEST_SPEED), _BINARY
        try:  # noqa: SIM105 (`suppress` costs more than encoding does)
            await self._socket.send_frame(frame, kind)
        except ConnectionError:
            pass

    def encode(self, update: Update) -> bytes:
        """A frame in this reader's language, whoever's move it tells of."""
        token = READER.set(self.language)  # `reading` costs more than most frames do.
        try:
            return encode(update)
        finally:
            READER.reset(token)

    def hang_up(self) -> None:
        """Close once what has been sent is out."""
        self._transport.close()
