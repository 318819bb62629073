"""A seat at a table on a server."""

from collections.abc import Generator
from concurrent.futures import CancelledError, Future
from secrets import token_urlsafe
from typing import Any

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.game import RuleSection
from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.library.connection import Feed
from dreamtable.library.links import Link
from dreamtable.library.requests import Result, Wire, start, wait
from dreamtable.library.seat import Format, Paper, Seat
from dreamtable.library.snapshot import Look
from dreamtable.protocol.messages import Done, Invites, Order, Snapshot
from dreamtable.table.journal import Entry


class _Page(Struct):
    journal: list[Entry]


class _Rulebook(Struct):
    sections: tuple[RuleSection, ...]


class _Key(Struct):
    key: str


class HostedSeat(Seat):
    """A `Seat` on a server. Get one from `Server` or `join`.

    Attributes:
        table: The table's id.
        token: The secret that opens this seat. Keep it to come back with `Server.seat`.
        host_key: The host's way back in, if this seat has just made the table.
    """

    def __init__(
        self, wire: Wire, table: str, id: SeatId | None, token: str, host_key: str | None = None
    ) -> None:
        self.id, self.table, self.token, self.host_key = id, table, token, host_key
        self._wire, self._path = wire, f"/api/tables/{table}"
        self._cursor = 0
        self._unanswered: Order | None = None
        self._listening: set[Future[Any]] = set()
        self._hang_ups = 0

    def __repr__(self) -> str:
        return f"<HostedSeat {self.id or 'of a watcher'} at {self.url}>"

    @property
    def url(self) -> str:
        """The table's address, which lets nobody in by itself."""
        return str(Link(self._wire.base, self.table))

    @property
    def invite(self) -> str:
        """The link that seats a new player."""
        invites = self._invites()
        return self._link(invites, "invite", invites.invite)

    @property
    def code(self) -> str:
        """The invite in a form that can be said aloud."""
        return self._invites().code

    @property
    def watch_link(self) -> str:
        """The link that shows only what is public."""
        invites = self._invites()
        return self._link(invites, "watch", invites.watch)

    def seat_link(self, seat: SeatId | None = None) -> str:
        """A link that opens this seat once, on another device; or, for the host, a reissued one."""
        key = self._ask(_Key, "POST", "/links", {"seat": seat}).key
        return self._link(self._invites(), "seat", key)

    def look(self, after: int | None = None) -> Look:
        snapshot = self._snapshot(after)
        lines, cursor = self._lines_after(after, snapshot.journal)
        return Look(snapshot.view, snapshot.offers, lines, cursor)

    def follow(
        self, after: int | None = None, *, timeout: float | None = None
    ) -> Generator[Look, None, None]:
        feed, hang_ups = Feed(f"{self._wire.base}{self._path}/live", self.token), self._hang_ups
        last = None
        try:
            while (connected := self._listen(feed, hang_ups, timeout)) is not None:
                look = self._look_if_reachable(after) if connected else None
                if look is None and last and last.connected:
                    yield (last := Look(last.view, last.offers, [], last.cursor, connected=False))
                elif look and look != last:
                    after = look.cursor
                    yield (last := look)
        finally:
            start(feed.close())

    def hang_up(self) -> None:
        """End this seat's `follow` loops, from another thread. The seat stays yours."""
        self._hang_ups += 1
        for news in tuple(self._listening):
            news.cancel()

    def rules(self) -> tuple[RuleSection, ...]:
        return self._ask(_Rulebook, "GET", "/rules").sections

    def delete_table(self) -> None:
        """Delete the whole table for good. Only the host may."""
        self._ask(Done, "DELETE", "")

    def _send(self, move: Move) -> None:
        # If this very move was given up on, it may have landed, so it keeps its id.
        order = self._unanswered
        if order is None or Move(order.offer, order.values or {}) != move:
            order = self._unanswered = Order(token_urlsafe(12), move.offer, move.values)
        self._ask(Done, "POST", "/commands", order)
        self._unanswered = None

    def _export(self, format: Format, paper: Paper) -> bytes:
        path = f"{self._path}/export?format={format}&paper={paper}"
        return self._wire.fetch("GET", path, token=self.token)

    def _listen(self, feed: Feed, hang_ups: int, timeout: float | None) -> bool | None:
        """Whether the link is up, once something has happened. None is to stop following."""
        self._listening.add(bell := start(feed.next()))
        try:
            if hang_ups != self._hang_ups:
                bell.cancel()
            return wait(bell, timeout)
        except (TimeoutError, CancelledError):
            return None
        except Refusal:
            # A refused handshake gives no reason, but a plain request does.
            self._glance()
            raise
        finally:
            self._listening.discard(bell)

    def _look_if_reachable(self, after: int | None) -> Look | None:
        try:
            return self.look(after)
        except Refusal as refusal:
            if refusal.code != "unreachable":
                raise
            return None

    def _glance(self) -> Look:
        return self.look(self._cursor or None)

    def _ask(self, reply: type[Result], method: str, path: str, body: object = None) -> Result:
        return self._wire.ask(reply, method, self._path + path, body, self.token)

    def _snapshot(self, after: int | None) -> Snapshot:
        return self._ask(Snapshot, "GET", "" if after is None else f"?after={max(0, after)}")

    def _lines_after(self, after: int | None, latest: list[Entry]) -> tuple[list[Entry], int]:
        """Every line after a cursor, and the new cursor. A server sends 100 at most, unasked."""
        self._cursor = cursor = latest[-1].n if latest else after or 0
        if after is None:
            return latest, cursor
        pages = [latest]
        while pages[-1] and pages[-1][0].n > after + 1:
            pages.append(self._ask(_Page, "GET", f"/journal?before={pages[-1][0].n}").journal)
        return [line for page in reversed(pages) for line in page if line.n > after], cursor

    def _invites(self) -> Invites:
        if invites := self._snapshot(self._cursor).links:
            return invites
        raise Refusal("forbidden", "A watcher has no links to give.")

    def _link(self, invites: Invites, kind: str, key: str) -> str:
        return str(Link(invites.base or self._wire.base, self.table, kind, key))
