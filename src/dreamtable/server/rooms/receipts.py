"""Making the receipt by which a command is recognised if it is sent again."""

from hashlib import blake2b
from typing import Any

from msgspec import json

from dreamtable.core.offers import Move
from dreamtable.server.auth.keyring import Caller
from dreamtable.store.receipts import Receipts
from dreamtable.store.rows import RECEIPT_HALF

_canonical = json.Encoder(order="sorted").encode


def receipt(sender: str, id: str, body: Any) -> bytes:
    """A hash of who sent which id, then one of what they sent. Neither can be read back."""
    digest = blake2b(f"{sender}\n{id}\n".encode(), digest_size=RECEIPT_HALF)
    sent = digest.digest()
    digest.update(_canonical(body))
    return sent + digest.digest()


def anonymous_receipt(caller: Caller, id: str, move: Move) -> bytes:
    """One that is made from a secret that is not stored, so it names no seat."""
    return receipt(caller.secret + caller.seat, id, move)


def new_receipt(receipts: Receipts, caller: Caller, id: str, move: Move) -> bytes | None:
    """A command's receipt, or None if it has been carried out, by name or anonymously."""
    named = receipt(caller.seat, id, move)
    if receipts.seen(named, id):
        return None
    if receipts.any_anonymous and receipts.seen(anonymous_receipt(caller, id, move), id):
        return None
    return named
