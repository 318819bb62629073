"""Keeping the host's computer from sleeping while people play."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from time import monotonic

from dreamtable.core.events import SeatId
from dreamtable.server.rooms.observers import Observer
from dreamtable.server.rooms.registry import Rooms
from dreamtable.store.stored_table import StoredTable
from dreamtable.table.position import Advance

log = logging.getLogger(__name__)

CHECK_SECONDS = 5
# Long enough for a scene told aloud, or a meal. A forgotten tab must not count for ever.
QUIET_SECONDS = 3600


class Wakefulness(Observer):
    """People are playing while a device is connected and someone has moved in the last hour."""

    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self._moved, self._warned = rooms, monotonic(), False
        rooms.observers.append(self)

    def committed(self, stored: StoredTable, advance: Advance, present: Sequence[SeatId]) -> None:
        self._moved = monotonic()

    @property
    def _playing(self) -> bool:
        return bool(self._rooms.sockets) and monotonic() - self._moved < QUIET_SECONDS

    async def keep(self) -> None:
        """Hold off sleep whenever people are playing."""
        loop = asyncio.get_running_loop()
        # Asking the system can block, and the thread that asked must be the one to let go.
        with ThreadPoolExecutor(1) as thread:
            while True:
                await self._until(playing=True)
                held = ExitStack()
                try:
                    await loop.run_in_executor(thread, self._hold, held)
                    await self._until(playing=False)
                finally:
                    await loop.run_in_executor(thread, held.close)

    async def _until(self, playing: bool) -> None:
        while self._playing != playing:  # noqa: ASYNC110 (time passing changes it too)
            await asyncio.sleep(CHECK_SECONDS)

    def _hold(self, held: ExitStack) -> None:
        from wakepy import keep

        if not held.enter_context(keep.running(on_fail="pass")).active and not self._warned:
            self._warned = True
            log.warning("This computer could not be kept awake. Turn off its sleep while you play.")
