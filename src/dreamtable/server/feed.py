"""Telling a table's devices what has changed, each in its own seat's terms."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType
from aiohttp.web import WebSocketResponse
from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.offers import Offer
from dreamtable.core.patch import Change, diff
from dreamtable.server.messages import Update, encode
from dreamtable.table.sights import Sight, Sights


class Caller(Struct, frozen=True, gc=False):
    """Whoever is asking: as `seat`, by a `secret` whose hash is `key` and that opens `held`."""

    seat: SeatId
    held: tuple[SeatId, ...]
    secret: str
    key: bytes


class Listener:
    """One socket. `cursor` is the last journal line that it was sent."""

    __slots__ = ("_backlog", "_socket", "_transport", "caller", "cursor")

    def __init__(
        self, caller: Caller, socket: WebSocketResponse, transport: asyncio.Transport, backlog: int
    ) -> None:
        self.caller, self.cursor = caller, 0
        self._socket, self._transport, self._backlog = socket, transport, backlog

    async def send(self, update: Update) -> None:
        """Never waits for the reader: one that falls far behind is dropped, and reconnects."""
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._backlog:
            self._transport.abort()
            return
        with suppress(ConnectionError):
            await self._socket.send_frame(encode(update), WSMsgType.TEXT)

    def hang_up(self) -> None:
        """Close once what has been sent is out."""
        self._transport.close()


def shared_changes(old: Sights, new: Sights) -> list[Change]:
    """What has changed for everyone."""
    changes: list[Change] = []
    if old.table is not new.table:
        diff(old.table, new.table, ("view",), changes)
    diff(old.public, new.public, ("view",), changes)
    if old.waiting_on != new.waiting_on:
        changes.append((("view", "waiting_on"), new.waiting_on))
    return changes


def own_changes(old: Sight, new: Sight) -> list[Change]:
    """What has changed for one seat. Offers are filed under their keys."""
    changes: list[Change] = []
    if old.private != new.private:
        diff(old.private, new.private, ("view", "private"), changes)
    for was, now in (
        (old.game_offers, new.game_offers),
        (old.undo, new.undo),
        (old.table_offers, new.table_offers),
    ):
        if was is not now and was != now:
            _offer_changes(was, now, changes)
    return changes


def _offer_changes(old: tuple[Offer, ...], new: tuple[Offer, ...], changes: list[Change]) -> None:
    gone = {offer.key: offer for offer in old}
    for offer in new:
        key = offer.key
        was = gone.pop(key, None)
        if was != offer:
            diff(was, offer, ("offers", key), changes)
    changes += [(("offers", key),) for key in gone]
