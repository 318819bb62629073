"""What the store holds, row by row."""

from typing import Literal, NamedTuple

from dreamtable.core.events import SeatId

KeyKind = Literal["seat", "link", "host", "words"]

RECEIPT_HALF = 10
"""A receipt is this many bytes for who sent which id, then as many for what they sent."""


class Links(NamedTuple):
    """The secrets that are meant to be passed round, and so are stored readable."""

    invite: str
    code: str
    watch: str


class TableRow(NamedTuple):
    """A table's cover. `pack` is the hash of the one that it began with.

    `epoch` changes whenever the table is put back from a file, and so may have lost moves.
    """

    number: int
    id: str
    game: str
    pack: str
    format: int
    invite: str
    code: str
    watch: str
    epoch: int = 0

    @property
    def links(self) -> Links:
        """The ways in."""
        return Links(self.invite, self.code, self.watch)


class MoveRow(NamedTuple):
    """One command. `receipt` recognises it if it is sent again; `at` is in Unix seconds."""

    table_number: int
    seq: int
    seat: SeatId | None
    receipt: bytes | None
    at: int
    events: bytes
    words: bytes | None
    checksum: bytes


class Key(NamedTuple):
    """The hash of a secret that opens a seat: for good, or once (a link).

    The host key and a seat's return words are exchanged for such a key, any number of times.
    """

    hash: bytes
    seat: SeatId
    kind: KeyKind = "seat"
