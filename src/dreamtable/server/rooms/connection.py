"""One device at a table."""

from math import inf

from dreamtable.core.language import READER
from dreamtable.locale import marking
from dreamtable.protocol.messages import Update, encoder_for
from dreamtable.protocol.updates import Withdrawn
from dreamtable.server.auth.keyring import Caller
from dreamtable.server.websocket import Socket

_QUICK, _TIGHT = 1, 6


class Connection:
    """One socket. `cursor` is the last journal line that it was sent.

    A `quiet` one only reads, and does not show its seat as present. `wrote` is when it was
    last shown to be writing. One that is `looking` is in front of a player: a hidden tab is not.
    `encode` words an update in this reader's language. `level` is zlib's, or 0 for none.
    """

    __slots__ = (
        "caller",
        "cursor",
        "encode",
        "language",
        "level",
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
        self.encode, self.level = encoder_for(self.language), _QUICK if packs else 0
        self.cursor, self.looking = 0, False
        self.withdrawn: Withdrawn = {}
        self.wrote = -inf

    def send(self, update: Update) -> None:
        """Never waits for the reader: one that falls far behind is dropped, and reconnects."""
        # A snapshot comes once, and a page waits for it, so it is worth packing tighter.
        level = _TIGHT if self.level and update.snapshot else self.level
        self.socket.send(self.encode(update), level)
