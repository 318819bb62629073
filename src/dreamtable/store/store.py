"""The database as an event loop uses it: one writer that commits whatever has queued."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import TypeVar

from msgspec import Struct

from dreamtable.core.refusal import Refusal
from dreamtable.store import drafts
from dreamtable.store.changes import Statement, add_moves
from dreamtable.store.database import BUSY_SECONDS, Database
from dreamtable.store.folder import Folder
from dreamtable.store.rows import MoveRow
from dreamtable.store.troubles import UNSHREDDED, code_of, not_read, not_saved, trouble

log = logging.getLogger(__name__)
Result = TypeVar("Result")

BATCH = 256
WORTH_A_COMMIT = 64
"""Writes. Fewer wait for a turn of the loop that brings no more, since a commit is dear."""
SHRED_RETRY_SECONDS = 0.25
SWEEP_SECONDS = 1
LEASE_SECONDS = 0.25
"""How long the writer keeps the write lock: taking it for each commit would slow every move."""
_ROW_BYTES, _MEASURE_EVERY = 64, 32_768
_ONE_TABLES_FAULT = (sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_CORRUPT)


class _Write(Struct, gc=False):
    move: MoveRow | None
    statements: Sequence[Statement]
    done: "asyncio.Future[None]"


class Store:
    """Owns a data folder until it is closed. Make it inside the running loop.

    `size` is about how many bytes the database holds.
    """

    def __init__(self, path: Path) -> None:
        self._loop = asyncio.get_running_loop()
        self._folder = Folder(path)
        self._writing, self._reading = self._folder.open(), self._folder.open()
        self.size, self._unmeasured = self._writing.size(), 0
        self._lease, self._leased_until = ExitStack(), 0.0
        self._last_table = 0
        self._next_shred = 0.0
        self._failing: str | None = None
        self._reader = ThreadPoolExecutor(1, "store-reader")
        self._queue: SimpleQueue[list[_Write] | None] = SimpleQueue()
        self._gathered: list[_Write] = []
        self._writer = Thread(target=self._write_until_closed, name="store-writer", daemon=True)
        self._writer.start()
        self._sweeping = self._loop.create_task(self._sweep_until_closed())

    async def new_table_number(self) -> int:
        """A number that no table has had, even one that the operator has just imported."""
        stored = await self.read(Database.last_table_number)
        self._last_table = max(self._last_table, stored) + 1
        return self._last_table

    def write(
        self, move: MoveRow | None, statements: Sequence[Statement] = ()
    ) -> "asyncio.Future[None]":
        """Store a move and its statements together. Done means on disk; failure is a `Refusal`."""
        done = self._loop.create_future()
        if not self._gathered:
            self._loop.call_soon(self._gather, 0)
        self._gathered.append(_Write(move, statements, done))
        return done

    async def shredded(self) -> None:
        """Wait until all that has been erased is in no file, or refuse with the reason."""
        deadline = monotonic() + BUSY_SECONDS
        while self._writing.unshredded or not await self._swept():
            if monotonic() > deadline:
                log.warning("Erased data stays in a file until whatever is reading it has finished")
                raise Refusal("storage", UNSHREDDED)
            await asyncio.sleep(SHRED_RETRY_SECONDS / 10)

    async def read(self, query: Callable[[Database], Result]) -> Result:
        """Ask the database something, off the loop and without waiting for the writer."""
        try:
            return await self._loop.run_in_executor(self._reader, query, self._reading)
        except sqlite3.Error as error:
            log.error("Could not read. %s", str(trouble(error)))
            raise not_read(error) from error

    async def pause(self) -> None:
        """Let other tables play."""
        await asyncio.sleep(0)

    async def close(self) -> None:
        """Finish what has queued, and let go of the folder."""
        self._sweeping.cancel()
        self._hand_over()
        self._queue.put(None)
        await asyncio.to_thread(self._writer.join)
        await asyncio.to_thread(self._reader.shutdown)
        self._folder.close()

    async def _swept(self) -> bool:
        return await self._loop.run_in_executor(self._reader, drafts.sweep, self._folder.path)

    async def _sweep_until_closed(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            await self._swept()

    def _gather(self, before: int) -> None:
        if before < len(self._gathered) < WORTH_A_COMMIT:
            self._loop.call_soon(self._gather, len(self._gathered))
        else:
            self._hand_over()

    def _hand_over(self) -> None:
        gathered, self._gathered = self._gathered, []
        self._queue.put(gathered)

    def _write_until_closed(self) -> None:
        waiting: list[_Write] = []
        closing = False
        while waiting or not closing:
            pending = self._writing.unshredded or self._leased_until
            patience = SHRED_RETRY_SECONDS if pending else None
            with suppress(Empty):
                while not closing:
                    more = self._queue.get(not waiting, patience)
                    closing = more is None
                    waiting += more or ()
            self._commit(waiting[:BATCH])
            del waiting[:BATCH]
            if 0 < self._leased_until < monotonic():
                self._end_lease()
        self._lease.close()

    def _end_lease(self) -> None:
        self._lease.close()
        self._leased_until = 0.0
        self._measure()

    def _measure(self) -> None:
        with suppress(sqlite3.Error):
            self.size, self._unmeasured = self._writing.size(), 0

    def _commit(self, batch: list[_Write]) -> None:
        statements = [statement for write in batch for statement in write.statements]
        if moves := [write.move for write in batch if write.move]:
            statements.append(add_moves(moves))
        failure = None
        try:
            if statements:
                if not self._leased_until:
                    self._lease.enter_context(self._writing.writing)
                    self._leased_until = monotonic() + LEASE_SECONDS
                self._writing.commit(statements)
                self._unmeasured += sum(
                    _ROW_BYTES + len(m.events) + len(m.words or b"") for m in moves
                )
                if self._unmeasured > _MEASURE_EVERY or len(statements) > 1:
                    self._measure()
        except Exception as error:
            if code_of(error) in _ONE_TABLES_FAULT and len(batch) > 1:
                # One table's clash or damage must not fail the others.
                for write in batch:
                    self._commit([write])
                return
            failure = error
        if statements:
            self._report(str(trouble(failure)) if failure else None)
        if self._writing.unshredded and monotonic() >= self._next_shred:
            self._shred()
        self._loop.call_soon_threadsafe(_settle, batch, failure)

    def _report(self, failure: str | None) -> None:
        # Once a spell, not once a move: the log may be on the disk that is full.
        if failure == self._failing:
            return
        self._failing = failure
        if failure:
            log.error("Moves are being refused. %s", failure)
        else:
            log.info("Moves are being saved again")

    def _shred(self) -> None:
        with suppress(sqlite3.Error, OSError):
            self._writing.shred()
        if self._writing.unshredded:
            self._next_shred = monotonic() + SHRED_RETRY_SECONDS


def _settle(batch: list[_Write], failure: Exception | None) -> None:
    for write in batch:
        if write.done.cancelled():
            continue
        if failure is None:
            write.done.set_result(None)
        else:
            write.done.set_exception(not_saved(failure))
