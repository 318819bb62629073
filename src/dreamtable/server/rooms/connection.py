"""Telling a table's devices what has changed, each in its own seat's terms."""

import asyncio
import zlib
from typing import Any

from aiohttp import WSMsgType
from aiohttp.web import WebSocketResponse
from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.offers import Offer
from dreamtable.protocol.messages import Update, encode
from dreamtable.protocol.patch import REMOVED, Patch, diff
from dreamtable.table.seat_views import SeatView, SeatViews

MOST_WITHDRAWN = 100
PACKED_PAST = 8_000
"""Bytes. Shorter frames do not repay packing, and WebSocket compression would pack them all."""

_TEXT, _BINARY = WSMsgType.TEXT, WSMsgType.BINARY


class Caller(Struct, frozen=True, gc=False):
    """Whoever is asking: as `seat`, by a `secret` whose hash is `key` and that opens `held`."""

    seat: SeatId
    held: tuple[SeatId, ...]
    secret: str
    key: bytes


class Connection:
    """One socket. `cursor` is the last journal line that it was sent.

    The device keeps each `withdrawn` offer, since most come back with little changed.
    """

    __slots__ = ("_backlog", "_packs", "_socket", "_transport", "caller", "cursor", "withdrawn")

    def __init__(
        self,
        caller: Caller,
        socket: WebSocketResponse[Any],
        transport: asyncio.Transport,
        backlog: int,
        packs: bool,
    ) -> None:
        self.caller, self.cursor, self._packs = caller, 0, packs
        self.withdrawn: dict[str, Offer] = {}
        self._socket, self._transport, self._backlog = socket, transport, backlog

    async def send(self, update: Update | bytes) -> None:
        """Never waits for the reader: one that falls far behind is dropped, and reconnects."""
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size() > self._backlog:
            self._transport.abort()
            return
        frame, kind = update if isinstance(update, bytes) else encode(update), _TEXT
        if len(frame) > PACKED_PAST and self._packs:
            frame, kind = zlib.compress(frame, zlib.Z_BEST_SPEED), _BINARY
        try:  # noqa: SIM105 (`suppress` costs more than encoding does)
            await self._socket.send_frame(frame, kind)
        except ConnectionError:
            pass

    def hang_up(self) -> None:
        """Close once what has been sent is out."""
        self._transport.close()

    def note_changes(self, old: SeatView, new: SeatView, update: Update) -> None:
        """Add what has changed for this seat alone."""
        if old.private != new.private:
            update.private = diff(old.private, new.private)
        if old.game_offers != new.game_offers:
            self._note_offers(old.game_offers, new.game_offers, update.offers)
        if old.undo != new.undo:
            self._note_offers(old.undo, new.undo, update.offers)
        if old.table_offers is not new.table_offers:
            self._note_offers(old.table_offers, new.table_offers, update.offers)

    def _note_offers(
        self, old: tuple[Offer, ...], new: tuple[Offer, ...], patch: dict[str, Patch]
    ) -> None:
        withdrawn, arrived = self.withdrawn, {id(offer): offer for offer in new}
        if len(withdrawn) > MOST_WITHDRAWN:
            withdrawn.clear()
        for offer in old:
            if not arrived.pop(id(offer), None):
                key = offer.key
                withdrawn[key], patch[key] = offer, REMOVED
        for offer in arrived.values():
            key = offer.key
            was = withdrawn.pop(key, None)
            if key in patch and was == offer:
                del patch[key]
            else:
                patch[key] = diff(was, offer)


def shared_changes(old: SeatViews, new: SeatViews) -> dict[str, Patch]:
    """What has changed in the part of the view that everyone has."""
    patch: dict[str, Patch] = diff(old.public, new.public)
    if old.table is not new.table:
        patch |= diff(old.table, new.table)
    if old.waiting_on != new.waiting_on:
        patch["waiting_on"] = diff(None, new.waiting_on)
    return patch
