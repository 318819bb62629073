"""One device at a table."""

from math import inf

from deflate import zlib_compress
from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.language import READER
from dreamtable.locale import marking
from dreamtable.protocol.messages import Update, encoder_for
from dreamtable.protocol.updates import Withdrawn
from dreamtable.server.websocket import Socket, header

PACKED_PAST = 300
"""Bytes. Shorter frames do not repay packing."""


class Caller(Struct, frozen=True, gc=False):
    """Whoever is asking: as `seat`, by a `secret` whose hash is `key` and that opens `held`."""

    seat: SeatId
    held: tuple[SeatId, ...]
    secret: str
    key: bytes


class Connection:
    """One socket. `cursor` is the last journal line that it was sent.

    A `quiet` one only reads, and does not show its seat as present. `wrote` is when it was
    last shown to be writing. One that is `looking` is in front of a player: a hidden tab is not.
    Those of the same `form` can be sent the same frames.
    """

    __slots__ = (
        "caller",
        "cursor",
        "form",
        "language",
        "looking",
        "quiet",
        "socket",
        "withdrawn",
        "wrote",
    )

    def __init__(
        self, caller: Caller, socket: Socket, packs: bool, quiet: bool, marks: bool
    ) -> None:
        self.caller, self.socket, self.quiet = caller, socket, quiet
        self.language = marking(READER.get()) if marks else READER.get()
        self.form = encoder_for(self.language), packs
        self.cursor, self.looking = 0, False
        self.withdrawn: Withdrawn = {}
        self.wrote = -inf

    def send(self, update: Update) -> None:
        """Never waits for the reader: one that falls far behind is dropped, and reconnects."""
        self.socket.send(self.frame(update))

    def frame(self, update: Update) -> bytes:
        """An update in this reader's language, whoever's move it tells of."""
        encode, packs = self.form
        text = encode(update)
        if packs and len(text) > PACKED_PAST:
            # A snapshot comes once, and a page waits for it, so it is worth packing tighter.
            packed = zlib_compress(text, 6 if update.snapshot else 1)
            return header(len(packed), True) + packed
        return header(len(text), False) + text
