"""Noticing damage that leaves the data well formed."""

from hashlib import sha256
from struct import Struct
from zlib import crc32

from dreamtable.core.events import SeatId
from dreamtable.store.rows import RECEIPT_HALF, MoveRow

HALF = 4
"""A checksum is this many bytes for what always stays, then as many for what can be erased."""

_halves = Struct(">II").pack


class Damage(Exception):
    """What was read is not what was stored."""


def pack_hash(body: bytes) -> str:
    """A pack's name in the store, which is also its checksum."""
    return sha256(body).hexdigest()


def checksum(
    seq: int, seat: SeatId | None, receipt: bytes | None, events: bytes, words: bytes | None
) -> bytes:
    """Erasing zeroes the second half, which could confirm a guess at the words."""
    receipt, words = receipt or b"", words or b""
    kept = crc32(f"{seq} {seat} {len(words)} ".encode() + receipt[:RECEIPT_HALF] + events)
    if words and not any(words):
        return _halves(kept, 0)
    return _halves(kept, crc32(receipt[RECEIPT_HALF:] + words))


def new_move(
    table: int,
    seq: int,
    seat: SeatId | None,
    receipt: bytes | None,
    at: int,
    events: bytes,
    words: bytes | None,
) -> MoveRow:
    """A row with its checksum."""
    summed = checksum(seq, seat, receipt, events, words)
    return MoveRow(table, seq, seat, receipt, at, events, words, summed)


def check_move(move: MoveRow, seq: int) -> None:
    """Raise `Damage` unless this is a table's move number `seq`, just as it was stored."""
    try:
        found = checksum(seq, move.seat, move.receipt, move.events, move.words)
    except TypeError:
        # Damage can turn any cell into text or a number.
        raise Damage from None
    if move.seq != seq or found != move.checksum:
        raise Damage


def check_packs(packs: dict[str, bytes]) -> None:
    """Raise `Damage` unless each pack has the hash that it is kept under."""
    if any(pack_hash(body) != hash for hash, body in packs.items()):
        raise Damage
