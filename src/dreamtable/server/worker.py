"""One process that runs slow jobs, and can be stopped in the middle of one."""

import asyncio
import os
import signal
import traceback
from collections.abc import Callable
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal


class JobFault(Exception):
    """An error in a job. Its text is only where that happened, and so is safe to log."""


def place_of(error: BaseException) -> str:
    """An error's frames and kind, without its own text."""
    return "".join([*traceback.format_tb(error.__traceback__), type(error).__qualname__])


def stopped() -> Refusal:
    """What a job gets when it is cut short."""
    return Refusal("busy", msg("That job was stopped before it finished. Try again."))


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
            self._pipe.send(job)
            return self._pipe.recv()
        except (EOFError, OSError):
            raise stopped() from None


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_die_with_server, daemon=True).start()
    while True:
        try:
            function, arguments = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send((function(*arguments), None))
        except Refusal as refusal:
            # A subclass might not unpickle.
            pipe.send((None, Refusal(refusal.code, refusal.text)))
        except Exception as error:
            pipe.send((None, JobFault(place_of(error))))


def _die_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)
