"""The devices that are following one table."""

from collections.abc import Callable, Iterator

from dreamtable.core.events import SeatId
from dreamtable.server.feed import Caller, Listener, shared_changes
from dreamtable.server.messages import Problem, Snapshot, Update, encode
from dreamtable.table.journal import WATCHER
from dreamtable.table.sights import Sights
from dreamtable.table.table import Table

Snapshots = Callable[[Caller, int | None], Snapshot]

_NO_NEWS = Update()


class Audience:
    """Every listener is always in step with the table, because sending never waits."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []
        self._told: Sights | None = None
        self.present: tuple[SeatId, ...] = ()

    def __iter__(self) -> Iterator[Listener]:
        return iter(tuple(self._listeners))

    def __len__(self) -> int:
        return len(self._listeners)

    async def admit(
        self, listener: Listener, table: Table, snapshots: Snapshots, after: int | None
    ) -> None:
        """Send a new listener everything, and tell the others who has come."""
        others = tuple(self)
        self._listeners.append(listener)
        await self._call_roll(others)
        await self._send_snapshot(listener, table, snapshots, after)

    async def dismiss(self, listener: Listener, why: Problem | None = None) -> None:
        """Let a listener go, and tell the others."""
        if listener not in self._listeners:
            return
        self._listeners.remove(listener)
        if why:
            await listener.send(Update(error=why))
            listener.hang_up()
        await self._call_roll(tuple(self))

    async def tell(
        self, table: Table, mover: Listener | None = None, ack: str | None = None
    ) -> None:
        """Send what has changed. The mover's own frame carries their acknowledgement."""
        if not self._listeners or self._told is None:
            return
        old, new = self._told, table.sights
        self._told = new
        shared = {} if old is new else shared_changes(old, new)
        latest, frame = _NO_NEWS, b""
        for listener in self._listeners:
            seat = listener.caller.seat
            lines = table.journal.unnumbered(seat, listener.cursor)
            listener.cursor += len(lines)
            update = Update(view=shared, journal=lines)
            if old is not new:
                listener.note_changes(old.of(seat), new.of(seat), update)
            if listener is mover:
                update.ack = ack
                await listener.send(update)
            elif update != _NO_NEWS:
                # Onlookers mostly get the same frame.
                if update != latest:
                    latest, frame = update, encode(update)
                await listener.send(frame)

    async def retell(self, table: Table, snapshots: Snapshots, afresh: bool) -> None:
        """Send everyone a snapshot, after a change that a patch cannot carry."""
        for listener in self:
            await self._send_snapshot(
                listener, table, snapshots, None if afresh else listener.cursor
            )
        await self._call_roll(tuple(self))

    async def _send_snapshot(
        self, listener: Listener, table: Table, snapshots: Snapshots, after: int | None
    ) -> None:
        self._told = table.sights
        listener.cursor = table.journal.length(listener.caller.seat)
        listener.withdrawn.clear()
        await listener.send(Update(snapshot=snapshots(listener.caller, after)))

    async def _call_roll(self, to: tuple[Listener, ...]) -> None:
        playing = (each.caller for each in self._listeners if each.caller.seat != WATCHER)
        present = tuple(sorted({seat for caller in playing for seat in caller.held}))
        if present != self.present:
            self.present = present
            for listener in to:
                await listener.send(Update(present=present))
