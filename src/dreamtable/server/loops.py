"""The event loop for each system."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

RETRY_SECONDS = 0.01

Accepted = tuple[socket.socket, Any]


def new_loop() -> asyncio.AbstractEventLoop:
    """uvloop, or on Windows the Proactor loop: its other one holds only 512 sockets."""
    if sys.platform == "win32":

        class Proactor(asyncio.IocpProactor):
            def accept(self, listener: socket.socket) -> "asyncio.Future[Any]":
                return asyncio.ensure_future(keep_accepting(super().accept, listener))

        return asyncio.ProactorEventLoop(Proactor())
    import uvloop

    return uvloop.new_event_loop()


async def keep_accepting(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """The next connection, passing over any that fail.

    The Proactor loop closes the listener after one failure, such as a phone that gives up while
    connecting: https://github.com/python/cpython/issues/93821
    """
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(RETRY_SECONDS)
