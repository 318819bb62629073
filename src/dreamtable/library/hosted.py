"""A seat at a table on a server."""

from collections.abc import Generator
from concurrent.futures import CancelledError, Future
from pathlib import Path
from secrets import token_urlsafe
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.game import RuleSection
from dreamtable.core.message import msg
from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.library.connection import Feed, Seen, read_quietly
from dreamtable.library.links import Link
from dreamtable.library.packs import pack_to_send
from dreamtable.library.requests import Result, Wire, start, wait
from dreamtable.library.seat import Format, Paper, Seat
from dreamtable.library.snapshot import Cursor, Look
from dreamtable.protocol.messages import (
    Done,
    Invites,
    KeepWords,
    Order,
    ReturnWords,
    Snapshot,
)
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
        self._live = f"{wire.base}{self._path}/live"
        self._following: list[Feed] = []
        self._cursor = Cursor()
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

    def return_words(self, *, replace: bool = False) -> str | None:
        """Five words that open this seat from any device or address. Keep them: they are told once.

        None if the seat has words already, unless you `replace` them.
        """
        asked = KeepWords(token_urlsafe(16), replace=replace)
        return self._ask(ReturnWords, "POST", "/words", asked).words

    def look(self, after: int | None = None) -> Look:
        following = self._following[-1:]
        reading = following[0].read() if following else read_quietly(self._live, self.token)
        if (seen := wait(start(reading))) is None:
            whole = self._snapshot(after)
            seen = Seen(whole.view, list(whole.offers), whole.journal, whole.epoch)
        return self._as_look(seen, after)

    def follow(
        self, after: int | None = None, *, timeout: float | None = None
    ) -> Generator[Look, None, None]:
        feed, hang_ups, last = Feed(self._live, self.token), self._hang_ups, None
        self._following.append(feed)
        try:
            while True:
                look = self._next_look(feed, after, hang_ups, timeout)
                if look is None and last and last.connected:
                    yield (last := Look(last.view, last.offers, [], last.cursor, connected=False))
                elif look and (look != last or not look.continues):
                    after = look.cursor
                    yield (last := look)
        except (TimeoutError, CancelledError):
            return
        finally:
            self._following.remove(feed)
            start(feed.close())

    def show_writing(self) -> None:
        """By post, show the others for a few seconds that you are writing. It needs a `follow`."""
        for feed in self._following[-1:]:
            start(feed.show_writing())

    def hang_up(self) -> None:
        """End this seat's `follow` loops, from another thread. The seat stays yours."""
        self._hang_ups += 1
        for news in tuple(self._listening):
            news.cancel()

    def rules(self) -> tuple[RuleSection, ...]:
        return self._ask(_Rulebook, "GET", "/rules").sections

    def change_pack(self, pack: str | Path) -> None:
        self._ask(Done, "POST", "/pack", pack_to_send(pack))

    def picture(self, id: str) -> bytes:
        path = f"{self._path}/pictures/{quote(id, safe='')}"
        return self._wire.fetch("GET", path, token=self.token)

    def _show(self, image: bytes, alt: str, to: SeatId | None) -> None:
        shown = {"id": token_urlsafe(12), "alt": alt, "data": image, "to": to}
        self._ask(Done, "POST", "/pictures", shown)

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

    def _export(self, format: Format, paper: Paper, public: bool) -> bytes:
        path = f"{self._path}/export?format={format}&paper={paper}" + "&seat=watch" * public
        return self._wire.fetch("GET", path, token=self.token)

    def _next_look(
        self, feed: Feed, after: int | None, hang_ups: int, timeout: float | None
    ) -> Look | None:
        """The table once something has happened, or None while it is out of reach."""
        self._listening.add(news := start(feed.next()))
        try:
            if hang_ups != self._hang_ups:
                news.cancel()
            seen = wait(news, timeout)
            return seen and self._as_look(seen, after)
        except Refusal as refusal:
            if refusal.code == "unreachable":
                # Earlier lines could not be fetched. The reconnection will try again.
                return None
            # A refused handshake gives no reason, but a plain request does.
            self._snapshot(self._cursor)
            raise
        finally:
            self._listening.discard(news)

    def _as_look(self, seen: Seen, after: int | None) -> Look:
        latest = seen.lines[-1].n if seen.lines else after or 0
        self._cursor = cursor = Cursor(latest)
        cursor.epoch = seen.epoch
        continues = not isinstance(after, Cursor) or after.epoch == seen.epoch
        lines = self._lines_after(after if continues else 0, seen.lines)
        return Look(
            seen.view, seen.offers, lines, cursor, continues=continues, writing=seen.writing
        )

    def _glance(self) -> Look:
        return self.look(self._cursor or None)

    def _ask(self, reply: type[Result], method: str, path: str, body: object = None) -> Result:
        return self._wire.ask(reply, method, self._path + path, body, self.token)

    def _snapshot(self, after: int | None) -> Snapshot:
        epoch = after.epoch if isinstance(after, Cursor) else 0
        query = "" if after is None else f"?after={max(0, after)}&epoch={epoch}"
        return self._ask(Snapshot, "GET", query)

    def _lines_after(self, after: int | None, latest: list[Entry]) -> list[Entry]:
        """Every line after a cursor. A server sends 100 at most, unasked."""
        if after is None:
            return latest
        pages = [latest]
        while pages[-1] and pages[-1][0].n > after + 1:
            pages.append(self._ask(_Page, "GET", f"/journal?before={pages[-1][0].n}").journal)
        return [line for page in reversed(pages) for line in page if line.n > after]

    def _invites(self) -> Invites:
        if invites := self._snapshot(self._cursor).links:
            return invites
        raise Refusal("forbidden", msg("A watcher has no links to give."))

    def _link(self, invites: Invites, kind: str, key: str) -> str:
        return str(Link(invites.base or self._wire.base, self.table, kind, key))
