"""Slow jobs run in other processes, so that they never hold up a move."""

import asyncio
import os
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar, TypeVarTuple

from dreamtable.core.refusal import Refusal

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

PROCESSES = 2


class JobFault(Exception):
    """An error in a job. Its text is only where that happened, and so is safe to log."""


def place_of(error: BaseException) -> str:
    """An error's frames and kind, without its own text."""
    return "".join([*traceback.format_tb(error.__traceback__), type(error).__qualname__])


class Workers:
    """The processes start with the first job."""

    def __init__(self, most: int) -> None:
        self._most, self._jobs = most, 0
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Run a module-level function that bounds its own work. It may raise a `Refusal`."""
        if self._jobs >= self._most:
            raise Refusal("too_fast", f"The server is busy with {self._most} jobs. Try again soon.")
        if self._pool is None:
            self._pool = ProcessPoolExecutor(PROCESSES, get_context("spawn"), _settle_in)
        pool = self._pool
        self._jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, _do, job, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise Refusal("busy", "That job was stopped before it finished. Try again.") from None
        finally:
            self._jobs -= 1

    async def close(self) -> None:
        """Drop waiting jobs, and let running ones finish."""
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)


def _do(job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """An error that cannot be unpickled would break the pool, and everyone's jobs with it."""
    try:
        return job(*arguments)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.text) from None
    except Exception as error:
        raise JobFault(place_of(error)) from None


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    Thread(target=_die_with_server, daemon=True).start()


def _die_with_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)
