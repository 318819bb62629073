"""The devices that are following one table."""

from collections.abc import Callable, Iterator
from time import monotonic

from dreamtable.core.events import SeatId
from dreamtable.protocol.messages import Problem, Snapshot, Update
from dreamtable.protocol.updates import merged, own_changes, shared_changes
from dreamtable.server.auth.keyring import Caller
from dreamtable.server.rooms.connection import Connection
from dreamtable.table.engine import Engine
from dreamtable.table.journal import WATCHER
from dreamtable.table.seat_views import SeatViews

Snapshots = Callable[[Caller, int | None], Snapshot]

_SECONDS_BETWEEN_SIGNS = 1


class Broadcast:
    """Every listener is always in step with the table, because sending never waits."""

    def __init__(self) -> None:
        self._connections: list[Connection] = []
        self._told: SeatViews | None = None
        self.present: tuple[SeatId, ...] = ()

    def __iter__(self) -> Iterator[Connection]:
        return iter(tuple(self._connections))

    def __len__(self) -> int:
        return len(self._connections)

    def admit(
        self, connection: Connection, table: Engine, snapshots: Snapshots, after: int | None
    ) -> None:
        """Send a new listener everything, and tell the others who has come."""
        others = tuple(self)
        self._connections.append(connection)
        self._call_roll(others)
        self._send_snapshot(connection, table, snapshots, after)

    def dismiss(self, connection: Connection, why: Problem | None = None) -> None:
        """Let a listener go, and tell the others."""
        if connection not in self._connections:
            return
        self._connections.remove(connection)
        if why:
            connection.send(Update(error=why))
            connection.socket.hang_up()
        self._call_roll(tuple(self))

    def tell(self, table: Engine, mover: Connection | None = None, ack: str | None = None) -> None:
        """Send what has changed. The mover's own frame carries their acknowledgement."""
        if not self._connections or self._told is None:
            return
        old, new = self._told, table.views
        self._told = new
        view = {} if old is new else shared_changes(old, new)
        heard, language, shared = None, None, b""
        for connection in self._connections:
            seat = connection.caller.seat
            lines = table.journal.unnumbered(seat, connection.cursor)
            connection.cursor += len(lines)
            # Most seats get the same lines, in the same language.
            if lines != heard or connection.language is not language:
                heard, language = lines, connection.language
                shared = connection.encode(Update(view=view, journal=lines))
            own = None
            if old is not new:
                own = own_changes(old.of(seat), new.of(seat), connection.withdrawn)
            if connection is mover:
                own = own or Update()
                own.ack = ack
            if own or view or lines:
                text = merged(shared, connection.encode(own)) if own else shared
                connection.socket.send(text, connection.level)

    def show_writing(self, writer: Connection, table: Engine) -> None:
        """By post, pass on that someone is writing for everyone to read. It is never stored."""
        seat, now = writer.caller.seat, monotonic()
        if seat == WATCHER or not table.membership.sitting.by_post:
            return
        # Who is writing during a pause could tell who asked for it.
        if table.membership.paused or now - writer.wrote < _SECONDS_BETWEEN_SIGNS:
            return
        writer.wrote = now
        for connection in self:
            if connection.caller.seat != seat and not connection.quiet:
                connection.send(Update(writing=seat))

    def retell(self, table: Engine, snapshots: Snapshots, afresh: bool) -> None:
        """Send everyone a snapshot, after a change that a patch cannot carry."""
        for connection in self:
            self._send_snapshot(connection, table, snapshots, None if afresh else connection.cursor)
        self._call_roll(tuple(self))

    def _send_snapshot(
        self, connection: Connection, table: Engine, snapshots: Snapshots, after: int | None
    ) -> None:
        self._told = table.views
        connection.cursor = table.journal.length(connection.caller.seat)
        connection.withdrawn.clear()
        connection.send(Update(snapshot=snapshots(connection.caller, after)))

    def _call_roll(self, to: tuple[Connection, ...]) -> None:
        playing = (
            each.caller
            for each in self._connections
            if each.caller.seat != WATCHER and not each.quiet
        )
        present = tuple(sorted({seat for caller in playing for seat in caller.held}))
        if present != self.present:
            self.present = present
            for connection in to:
                connection.send(Update(present=present))
