"""Slow jobs run in other processes, so that they never hold up a move. Askers take turns."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from dreamtable.core.language import READER, Language, reading
from dreamtable.core.message import plural
from dreamtable.core.refusal import Refusal
from dreamtable.server.worker import Worker, stopped

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

IDLE_SECONDS = 15.0
_GLANCE_SECONDS = 0.1


class Asker(NamedTuple):
    """Whose job it is. Addresses take turns, and so do the devices at one address."""

    address: str = ""
    device: str = ""
    gone: Callable[[], bool] = lambda: False


ASKER: ContextVar[Callable[[], Asker]] = ContextVar("asker", default=Asker)
"""Names the sender of the request in hand."""


@dataclass(eq=False)
class _Job:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    heavy: object
    """If it is heavy, what it runs. Otherwise None."""
    gone: Callable[[], bool]
    shares: tuple[str, tuple[str, str]]
    outcome: asyncio.Future[tuple[Any, Exception | None]] = field(default_factory=asyncio.Future)

    def settle(self, result: Any, error: Exception | None) -> None:
        if not self.outcome.done():
            self.outcome.set_result((result, error))


def _for_reader(language: Language, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    with reading(language):
        return job(*arguments)


class Workers:
    """Two processes, which start when needed and end when idle.

    Only one takes heavy jobs, so those never run two at once and never hold up the light ones.
    What a process keeps after a heavy job is of use only to more of the same, so any other gets a
    new process.
    """

    def __init__(self, most: int, idle_seconds: float = IDLE_SECONDS) -> None:
        self._most, self._idle_seconds, self._closed = most, idle_seconds, False
        self._jobs: list[_Job] = []
        self._waiting: list[_Job] = []
        self._turns: dict[object, int] = {}
        self._tickets = count()
        self._arrivals = {False: asyncio.Event(), True: asyncio.Event()}
        self._lanes: dict[bool, asyncio.Task[None]] = {}

    async def run(
        self, job: Callable[[*Arguments], Result], *arguments: *Arguments, heavy: bool = False
    ) -> Result:
        """Run a module-level function that bounds its own work. It may raise a `Refusal`.

        A `heavy` job is one that takes much memory. A job is dropped once nobody waits for it.
        """
        asker = ASKER.get()()
        entry = _Job(
            _for_reader,
            (READER.get(), job, arguments),
            job if heavy else None,
            asker.gone,
            (asker.address, (asker.address, asker.device)),
        )
        self._admit(entry)
        try:
            # aiohttp reports a hang-up only by cancelling handlers, which a commit cannot bear.
            while not entry.outcome.done() and not asker.gone():
                await asyncio.wait([entry.outcome], timeout=_GLANCE_SECONDS)
        finally:
            self._drop(entry, stopped())
        result: Result
        result, error = entry.outcome.result()
        if error:
            raise error
        return result

    async def close(self) -> None:
        """Stop every job at once, and take no more."""
        self._closed = True
        for job in tuple(self._jobs):
            self._drop(job, stopped())
        for arrival in self._arrivals.values():
            arrival.set()
        await asyncio.gather(*self._lanes.values())

    def _admit(self, job: _Job) -> None:
        if self._closed:
            raise stopped()
        for abandoned in [each for each in self._jobs if each.gone()]:
            self._drop(abandoned, stopped())
        if len(self._jobs) >= self._most:
            full = plural(
                "The server is busy with {n} job. Try again soon.",
                "The server is busy with {n} jobs. Try again soon.",
                self._most,
            )
            if (displaced := self._past_its_share(job)) is job:
                raise Refusal("too_fast", full)
            self._drop(displaced, Refusal("too_fast", full))
        self._jobs.append(job)
        self._waiting.append(job)
        for share in job.shares:
            self._turns.setdefault(share, next(self._tickets))
        for takes_heavy in (True,) if job.heavy else (False, True):
            self._arrivals[takes_heavy].set()
            if takes_heavy not in self._lanes:
                self._lanes[takes_heavy] = asyncio.create_task(self._serve(takes_heavy))

    def _past_its_share(self, newcomer: _Job) -> _Job:
        """The latest waiting job of whoever has most."""
        held = Counter(share for job in (*self._jobs, newcomer) for share in job.shares)
        latest_first = (newcomer, *reversed(self._waiting))
        return max(latest_first, key=lambda job: [held[share] for share in job.shares])

    def _drop(self, job: _Job, why: Refusal) -> None:
        job.settle(None, why)
        for jobs in (self._jobs, self._waiting):
            with suppress(ValueError):
                jobs.remove(job)
        for share in job.shares:
            if not any(share in other.shares for other in self._jobs):
                self._turns.pop(share, None)

    def _next(self, takes_heavy: bool, takes_light: bool) -> _Job | None:
        fitting = [job for job in self._waiting if (takes_heavy if job.heavy else takes_light)]
        if not fitting:
            return None
        job = min(fitting, key=lambda job: [self._turns[share] for share in job.shares])
        self._waiting.remove(job)
        self._turns |= dict.fromkeys(job.shares, next(self._tickets))
        return job

    async def _serve(self, takes_heavy: bool) -> None:
        worker, arrival = None, self._arrivals[takes_heavy]
        last: object = None
        while not self._closed:
            if job := self._next(takes_heavy, takes_light=not (worker and last)):
                if worker and job.heavy != last:
                    await worker.stop()
                    worker = None
                worker, last = await _do(job, worker), job.heavy
                continue
            arrival.clear()
            try:
                await asyncio.wait_for(arrival.wait(), self._idle_seconds if worker else None)
            except TimeoutError:
                assert worker
                await worker.stop()
                worker = None
        if worker:
            await worker.stop()


async def _do(job: _Job, worker: Worker | None) -> Worker | None:
    """Settle a job. Gives the worker back if it is fit for another."""
    try:
        worker = worker or Worker()
    except OSError:
        job.settle(None, stopped())
        return None
    work = asyncio.create_task(worker.run(job.function, job.arguments))
    await asyncio.wait([work, job.outcome], return_when=asyncio.FIRST_COMPLETED)
    if work.done() and not work.exception():
        job.settle(*work.result())
        return worker
    await worker.stop()
    try:
        job.settle(*await work)
    except Exception as error:
        job.settle(None, error)
    return None
