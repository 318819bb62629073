"""One process that runs slow jobs, and can be stopped in the middle of one."""

import asyncio
import gc
import os
import pickle
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader, RawIOBase
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, Protocol

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal

_CHUNK_BYTES = 1 << 18


class JobFault(Exception):
    """An error in a job. Its text is only where that happened, and so is safe to log."""


def place_of(error: BaseException) -> str:
    """An error's frames and kind, without its own text."""
    return "".join([*traceback.format_tb(error.__traceback__), type(error).__qualname__])


def stopped() -> Refusal:
    """What a job gets when it is cut short."""
    return Refusal("busy", msg("That job was stopped before it finished. Try again."))


class _End(Protocol):
    """One end of a `Pipe`, whose class differs on Windows."""

    def send_bytes(self, buffer: memoryview, /) -> None: ...

    def recv_bytes(self) -> bytes: ...


class _Pipe(RawIOBase):
    """Pickles as it sends. A `Connection` would hold a second copy of an upload, at each end."""

    def __init__(self, connection: _End) -> None:
        self._connection, self._unread = connection, memoryview(b"")

    def send(self, value: object) -> None:
        pickle.dump(value, self)

    def receive(self) -> Any:
        reader = BufferedReader(self)
        try:
            return pickle.load(reader)
        finally:
            reader.detach()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        unread = self._unread or memoryview(self._connection.recv_bytes())
        size = min(len(buffer), len(unread))
        buffer[:size], self._unread = unread[:size], unread[size:]
        return size

    def write(self, data: Any) -> int:
        whole = memoryview(data)
        for at in range(0, len(whole), _CHUNK_BYTES):
            self._connection.send_bytes(whole[at : at + _CHUNK_BYTES])
        return len(whole)


class Worker:
    """It starts at once, and runs one job at a time."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs,))
        self._process.start()
        theirs.close()
        self._exchange: asyncio.Task[tuple[Any, Exception | None]] | None = None

    async def run(
        self, function: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> tuple[Any, Exception | None]:
        """The job's result, or else its error. It raises if the process has died."""
        self._exchange = asyncio.create_task(asyncio.to_thread(self._ask, function, arguments))
        return await asyncio.shield(self._exchange)

    async def stop(self) -> None:
        """End the process, whatever it is doing. Jobs write nothing that needs finishing."""
        self._process.kill()
        if self._exchange:
            await asyncio.gather(self._exchange, return_exceptions=True)
        await asyncio.to_thread(self._process.join)
        self._pipe.close()

    def _ask(self, *job: Any) -> Any:
        try:
            (pipe := _Pipe(self._pipe)).send(job)
            return pipe.receive()
        except (EOFError, OSError, pickle.UnpicklingError):
            raise stopped() from None


def _work(connection: _End) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_die_with_server, daemon=True).start()
    # Replays and simulations make many objects and few cycles: collecting took a fifth of them.
    gc.set_threshold(20_000)
    pipe = _Pipe(connection)
    with suppress(EOFError):
        while True:
            # No name holds the arguments, so they are let go before the result is sent.
            pipe.send(_outcome(*pipe.receive()))
            gc.collect(1)  # The few that there are may hold a whole PDF.


def _outcome(
    function: Callable[..., Any], arguments: tuple[Any, ...]
) -> tuple[Any, Exception | None]:
    try:
        return function(*arguments), None
    except Refusal as refusal:
        # A subclass might not unpickle.
        return None, Refusal(refusal.code, refusal.text)
    except Exception as error:
        return None, JobFault(place_of(error))


def _die_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)
