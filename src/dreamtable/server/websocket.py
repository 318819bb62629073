"""A WebSocket that holds nothing of the request that opened it, and has no task while it is idle.

aiohttp's own keeps both, which is about 15 kB for each phone at each table.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import Context

from aiohttp import web
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side
from websockets.utils import accept_key

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.server.outgoing import Outgoing

BEAT_SECONDS = 15
_PING_AFTER, _DROP_AFTER = 2, 4
"""Beats of silence."""

_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_SWITCHING = (
    "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
    "Sec-WebSocket-Accept: {}\r\n\r\n"
)


def transport_of(request: web.Request) -> asyncio.Transport:
    """The connection of a request for a WebSocket. Any other request is refused."""
    if request.transport is None or not web.WebSocketResponse().can_prepare(request):
        raise Refusal("bad_request", msg("This address takes only a WebSocket."))
    return request.transport


class Socket(asyncio.Protocol):
    """Takes a request's connection from aiohttp, which then finds nobody to send a reply to."""

    __slots__ = (
        "_beat",
        "_closed",
        "_context",
        "_heard",
        "_lost",
        "_message",
        "_outgoing",
        "_parser",
        "_silence",
        "_transport",
        "_unheard",
        "task",
    )

    def __init__(
        self, request: web.Request, transport: asyncio.Transport, longest: int, outgoing: Outgoing
    ) -> None:
        self._transport, self._outgoing = transport, outgoing
        self._parser = Protocol(Side.SERVER, max_size=longest)
        self._message = bytearray()
        self._unheard: list[bytes] = []
        self._lost, self._silence = False, 0
        self.task: asyncio.Task[None] | None = None
        request.protocol.transport = None
        request.protocol.connection_lost(None)
        transport.set_protocol(self)
        key = accept_key(request.headers["Sec-WebSocket-Key"])
        transport.write(_SWITCHING.format(key).encode())

    def listen(
        self,
        heard: Callable[[bytes], Awaitable[None]],
        closed: Callable[[], None],
        context: Context,
    ) -> None:
        """Messages are `heard` one at a time, in order. `closed` comes after the last."""
        self._heard, self._closed, self._context = heard, closed, context
        self._beat_again()

    def send(self, data: bytes, level: int | None) -> None:
        """Never waits for the reader. `Outgoing.add` says what `level` is."""
        self._outgoing.add(self._transport, data, level)

    def hang_up(self) -> None:
        """Close once what has been sent is out."""
        self._outgoing.flush()
        self._transport.close()

    def data_received(self, data: bytes) -> None:
        parser, self._silence = self._parser, 0
        parser.receive_data(data)
        for frame in parser.events_received():
            if isinstance(frame, Frame) and frame.opcode in _DATA:
                self._message += frame.data
                if frame.fin:
                    self._unheard.append(bytes(self._message))
                    self._message.clear()
        for answer in parser.data_to_send():
            if answer:
                self.send(answer, None)
            else:
                self.hang_up()
        if not self._unheard:
            return
        if self.task is None:
            self.task = self._outgoing.loop.create_task(self._hear(), context=self._context)
        else:
            self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost = True
        self._beat.cancel()
        if self.task is None:
            self._closed()

    async def _hear(self) -> None:
        try:
            while self._unheard:
                messages, self._unheard = self._unheard, []
                for message in messages:
                    await self._heard(message)
        except Exception:
            # The client will connect again, and resend what went unanswered.
            self.hang_up()
            raise
        finally:
            self.task = None
            if self._lost:
                self._closed()
            else:
                self._transport.resume_reading()

    def _beat_again(self) -> None:
        loop = self._outgoing.loop
        self._beat = loop.call_later(BEAT_SECONDS, self._check_alive, context=self._context)

    def _check_alive(self) -> None:
        self._silence = 0 if self.task else self._silence + 1
        if self._silence == _PING_AFTER:
            self.send(_PING, None)
        elif self._silence == _DROP_AFTER:
            self._transport.abort()
        self._beat_again()
