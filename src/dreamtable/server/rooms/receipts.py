"""Recognising a command that is sent again."""

from hashlib import blake2b
from typing import Any

from msgspec import json

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.store.rows import RECEIPT_HALF as _HALF

_ERASED = bytes(_HALF)
_canonical = json.Encoder(order="sorted").encode


def receipt(sender: str, id: str, body: Any) -> bytes:
    """A hash of who sent which id, then one of what they sent. Neither can be read back."""
    digest = blake2b(f"{sender}\n{id}\n".encode(), digest_size=_HALF)
    sent = digest.digest()
    digest.update(_canonical(body))
    return sent + digest.digest()


class Receipts:
    """Every command that a table has carried out."""

    def __init__(self) -> None:
        self._bodies: dict[bytes, bytes] = {}
        self.any_anonymous = False

    def add(self, receipt: bytes, anonymous: bool) -> None:
        """Remember one."""
        self.any_anonymous |= anonymous
        self._bodies[receipt[:_HALF]] = receipt[_HALF:]

    def seen(self, receipt: bytes, id: str) -> bool:
        """Whether this very command was carried out. Another with its id is refused."""
        body = self._bodies.get(receipt[:_HALF])
        if body is not None and body not in (receipt[_HALF:], _ERASED):
            raise Refusal("id_reused", f"The id {quoted(id)} was used for something else.")
        return body is not None
