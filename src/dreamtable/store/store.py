"""The database as an event loop uses it: one writer that commits whatever has queued."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple, TypeVar

from dreamtable.core.refusal import Refusal
from dreamtable.store.changes import Statement, add_moves
from dreamtable.store.database import Database
from dreamtable.store.folder import Folder, trouble
from dreamtable.store.rows import MoveRow

log = logging.getLogger(__name__)
Result = TypeVar("Result")

BATCH = 256


class _Write(NamedTuple):
    move: MoveRow | None
    statements: Sequence[Statement]
    done: "asyncio.Future[None]"


class Store:
    """Owns a data folder until it is closed. Make it inside the running loop."""

    def __init__(self, path: Path) -> None:
        self._loop = asyncio.get_running_loop()
        self._folder = Folder(path)
        self._writing, self._reading = self._folder.open(), self._folder.open()
        self._last_table = self._reading.last_table_number()
        self._reader = ThreadPoolExecutor(1, "store-reader")
        self._queue: SimpleQueue[_Write | None] = SimpleQueue()
        self._writer = Thread(target=self._write_until_closed, name="store-writer", daemon=True)
        self._writer.start()

    def new_table_number(self) -> int:
        """A number that no table has had."""
        self._last_table += 1
        return self._last_table

    def write(
        self, move: MoveRow | None, statements: Sequence[Statement] = ()
    ) -> "asyncio.Future[None]":
        """Store a move and its statements together. Done means on disk; failure is a `Refusal`."""
        done = self._loop.create_future()
        self._queue.put(_Write(move, statements, done))
        return done

    async def read(self, query: Callable[[Database], Result]) -> Result:
        """Ask the database something, off the loop and without waiting for the writer."""
        try:
            return await self._loop.run_in_executor(self._reader, query, self._reading)
        except sqlite3.Error as error:
            log.error("Could not read: %s", error)
            raise Refusal("storage", f"The server cannot read this: {trouble(error)}.") from error

    async def close(self) -> None:
        """Finish what has queued, and let go of the folder."""
        self._queue.put(None)
        await asyncio.to_thread(self._writer.join)
        await asyncio.to_thread(self._reader.shutdown)
        self._folder.close()

    def _write_until_closed(self) -> None:
        batch: list[_Write] = []
        while True:
            try:
                write = self._queue.get(block=not batch)
            except Empty:
                self._commit(batch)
                batch = []
                continue
            if write is None:
                self._commit(batch)
                return
            batch.append(write)
            if len(batch) == BATCH:
                self._commit(batch)
                batch = []

    def _commit(self, batch: list[_Write]) -> None:
        statements = [statement for write in batch for statement in write.statements]
        if moves := [write.move for write in batch if write.move]:
            statements.append(add_moves(moves))
        failure = None
        try:
            if statements:
                self._writing.commit(statements)
        except sqlite3.Error as error:
            if isinstance(error, sqlite3.IntegrityError) and len(batch) > 1:
                # One table's clash must not fail the others.
                for write in batch:
                    self._commit([write])
                return
            log.error("Could not save: %s", error)
            failure = trouble(error)
        self._loop.call_soon_threadsafe(_settle, batch, failure)


def _settle(batch: list[_Write], failure: str | None) -> None:
    for write in batch:
        if write.done.cancelled():
            continue
        if failure is None:
            write.done.set_result(None)
        else:
            message = f"That was not saved, because {failure}. Nothing earlier is lost. Try again."
            write.done.set_exception(Refusal("storage", message))
