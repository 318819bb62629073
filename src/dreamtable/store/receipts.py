"""The commands that a table has carried out, so that one sent again is recognised."""

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.store.rows import RECEIPT_HALF as _HALF

_ERASED = bytes(_HALF)


class Receipts:
    """One table's receipts."""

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
            text = msg("The id {id} was used for something else.", id=quoted(id))
            raise Refusal("id_reused", text)
        return body is not None
