"""The ways to a seat on a server."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.library.hosted import HostedSeat
from dreamtable.library.links import Link, read_link
from dreamtable.library.packs import pack_to_send
from dreamtable.library.requests import PATIENCE, Wire
from dreamtable.protocol.messages import (
    Claim,
    ComeBack,
    NewSeat,
    NewTable,
    Opened,
    Seated,
    Snapshot,
    Summary,
)
from dreamtable.server.auth.keys import new_secret


class _Found(Struct):
    table: str
    invite: str


class Server:
    """A Dreamtable server: `Server("http://localhost:8765")`.

    A request whose reply is lost is sent again under the same id, so it never happens twice.

    Args:
        url: Its address, with any sub-path.
        patience: How many seconds to keep trying before raising a `Refusal` (`unreachable`).
    """

    def __init__(self, url: str, *, patience: float = PATIENCE) -> None:
        self._wire = Wire(url, patience)

    def __repr__(self) -> str:
        return f"Server({self.url!r})"

    @property
    def url(self) -> str:
        """Its address."""
        return self._wire.base

    def new_table(
        self,
        game: str,
        name: str,
        *,
        options: Mapping[str, Any] | None = None,
        pack: str | Path | None = None,
        create_key: str = "",
    ) -> HostedSeat:
        """Make a table and sit down as its host. Share the seat's `invite` or `code`.

        `pack` is the name of one that the server has, or the path of a file to upload.
        `create_key` is for a server whose operator has set one.
        """
        asked = NewTable(game, name, dict(options or {}), create_key=create_key, id=new_secret())
        asked = replace(asked, **pack_to_send(pack))
        opened = self._wire.ask(Opened, "POST", "/api/tables", asked)
        return HostedSeat(self._wire, opened.table, opened.seat, opened.token, opened.host_key)

    def find(self, code: str) -> str:
        """The invite link that a spoken code stands for."""
        found = self._wire.ask(_Found, "POST", "/api/codes", {"code": code})
        return str(Link(self.url, found.table, "invite", found.invite))

    def preview(self, invite: str) -> Summary:
        """The `title`, `players` and `content_note` behind an invite link, before sitting down."""
        link = self._link(invite)
        path = f"/api/tables/{link.table}/preview"
        return self._wire.ask(Summary, "POST", path, {"invite": link.key})

    def join(self, link: str, name: str = "", *, id: str | None = None) -> HostedSeat:
        """Sit down by an invite link or a spoken code; or open a seat link, or the watchers'.

        Only an invite or a code needs a `name`. A program that may be killed while it waits can
        store a long random `id` first: the same call with that id gets the same seat.
        """
        _, table, kind, key = self._link(link)
        if not key:
            raise Refusal(
                "bad_link", msg("That link has lost its end, from the # on. Copy all of it.")
            )
        id = id or new_secret()
        joining, asked = (
            ("seats", NewSeat(key, name, id)) if kind == "invite" else ("claims", Claim(key, id))
        )
        seated = self._wire.ask(Seated, "POST", f"/api/tables/{table}/{joining}", asked)
        return HostedSeat(self._wire, table, seated.seat, seated.token)

    def come_back(self, link: str, words: str) -> HostedSeat:
        """Open your own seat with its return words, from any link to its table or its code."""
        table = self._link(link).table
        asked = ComeBack(words, new_secret())
        seated = self._wire.ask(Seated, "POST", f"/api/tables/{table}/returns", asked)
        return HostedSeat(self._wire, table, seated.seat, seated.token)

    def seat(self, table: str, token: str) -> HostedSeat:
        """A seat that you already hold, by its `table` and `token`."""
        snapshot = self._wire.ask(Snapshot, "GET", f"/api/tables/{table}", token=token)
        return HostedSeat(self._wire, table, snapshot.seat, token)

    def _link(self, link_or_code: str) -> Link:
        return read_link(link_or_code if "/" in link_or_code else self.find(link_or_code))


def join(link: str, name: str = "") -> HostedSeat:
    """Sit down at a hosted table by its invite link; or open a seat link, or the watchers'."""
    return Server(read_link(link).base).join(link, name)
