"""Links to a table: `BASE/t/TABLE#invite=KEY`, `#seat=KEY` or `#watch=KEY`."""

import re
from typing import NamedTuple

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal

_LINK = re.compile(
    r"(https?://[^\s#?]+?)/t/([\w-]+)/?(?:\?[^\s#]*)?(?:#(?:(invite|seat|watch)=([\w-]+))?)?",
    re.ASCII,
)


class Link(NamedTuple):
    """A table's address. Its `kind` and `key` are empty if it lets nobody in."""

    base: str
    table: str
    kind: str = ""
    key: str = ""

    def __str__(self) -> str:
        address = f"{self.base.rstrip('/')}/t/{self.table}"
        return f"{address}#{self.kind}={self.key}" if self.key else address


def read_link(text: str) -> Link:
    """A link as it was pasted. It is never repeated in a message, as it holds a secret."""
    if found := _LINK.fullmatch(text.strip().strip("<>")):
        return Link(*found.groups(""))
    raise Refusal(
        "bad_link",
        msg(
            "That is not a link to a table. Copy the whole invite, which looks like "
            "https://example.org/t/TABLE#invite=KEY."
        ),
    )
