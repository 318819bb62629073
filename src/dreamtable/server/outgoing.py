"""Framing, packing and writing what goes out on WebSockets."""

import asyncio
from functools import lru_cache

from deflate import zlib_compress
from websockets.frames import Frame, Opcode

PACKED_PAST = 300
"""Bytes. Shorter messages do not repay packing."""


class Outgoing:
    """Messages wait for the end of this turn of the loop.

    Packing and writing both cost far less in a run, and a message for many is packed once.
    """

    def __init__(self, backlog: int) -> None:
        self.loop, self._backlog = asyncio.get_running_loop(), backlog
        self._waiting: list[tuple[asyncio.Transport, bytes, int | None]] = []

    def add(self, transport: asyncio.Transport, data: bytes, level: int | None) -> None:
        """Write this soon, after all that was added before.

        `level` is zlib's, and 0 leaves a message as text. With None, `data` is a frame already.
        """
        if not self._waiting:
            self.loop.call_soon(self.flush)
        self._waiting.append((transport, data, level))

    def flush(self) -> None:
        """Write everything now. A reader that has fallen far behind is dropped."""
        waiting, self._waiting = self._waiting, []
        framed: dict[tuple[int, int | None], bytes] = {}
        frames = []
        for _, data, level in waiting:
            if (frame := framed.get(key := (id(data), level))) is None:
                frame = framed[key] = _frame(data, level)
            frames.append(frame)
        for (transport, _, _), frame in zip(waiting, frames, strict=True):
            if transport.is_closing():
                continue
            if transport.get_write_buffer_size() > self._backlog:
                transport.abort()
            else:
                transport.write(frame)


def _frame(text: bytes, level: int | None) -> bytes:
    if level is None:
        return text
    if level and len(text) > PACKED_PAST:
        packed = zlib_compress(text, level)
        return _header(len(packed), True) + packed
    return _header(len(text), False) + text


@lru_cache(maxsize=4096)
def _header(length: int, binary: bool) -> bytes:
    """What comes before a message of this length. Making a `Frame` for each would be slow."""
    frame = Frame(Opcode.BINARY if binary else Opcode.TEXT, bytes(length)).serialize(mask=False)
    return frame[: len(frame) - length]
