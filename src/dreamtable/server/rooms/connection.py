"""One device at a table."""

from math import inf

from deflate import zlib_compress
from msgspec import Struct
from websockets.frames import Frame, Opcode

from dreamtable.core.events import SeatId
from dreamtable.core.language import READER
from dreamtable.locale import marking
from dreamtable.protocol.messages import Update, encode
from dreamtable.protocol.updates import Withdrawn
from dreamtable.server.websocket import Socket

PACKED_PAST = 300
"""Bytes. Shorter frames do not repay packing."""

_TEXT, _BINARY = Opcode.TEXT, Opcode.BINARY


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
    """

    __slots__ = (
        "caller",
        "cursor",
        "language",
        "looking",
        "packs",
        "quiet",
        "socket",
        "withdrawn",
        "wrote",
    )

    def __init__(
        self, caller: Caller, socket: Socket, packs: bool, quiet: bool, marks: bool
    ) -> None:
        self.caller, self.socket, self.packs, self.quiet = caller, socket, packs, quiet
        self.language = marking(READER.get()) if marks else READER.get()
        self.cursor, self.looking = 0, False
        self.withdrawn: Withdrawn = {}
        self.wrote = -inf

    def send(self, update: Update) -> None:
        """Never waits for the reader: one that falls far behind is dropped, and reconnects."""
        self.socket.send(self.frame(update))

    def frame(self, update: Update) -> bytes:
        """An update in this reader's language, whoever's move it tells of."""
        token = READER.set(self.language)  # `reading` costs more than most frames do.
        try:
            text = encode(update)
        finally:
            READER.reset(token)
        if len(text) > PACKED_PAST and self.packs:
            # A snapshot comes once, and a page waits for it, so it is worth packing tighter.
            level = 6 if update.snapshot else 1
            return Frame(_BINARY, zlib_compress(text, level)).serialize(mask=False)
        return Frame(_TEXT, text).serialize(mask=False)
