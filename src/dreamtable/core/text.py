"""Text that people write, and small helpers for text written about them."""

import re
from collections.abc import Iterable

# Controls drive terminals, bidi overrides disguise text, and lone surrogates cannot be stored.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Words(str):
    """Prose that a player wrote, and may later erase.

    An event field of this type is stored apart from the event. Once erased it reads back as
    `ERASED`, so rules must never depend on what it says or copy it into another event.
    """

    __slots__ = ()

    def render(self, language: object) -> str:
        """The words as written, whoever reads them."""
        return str(self)


ERASED = Words("[erased]")


def printable(text: str) -> str:
    """`text` without the characters that act instead of showing."""
    return _UNPRINTABLE.sub("", text)


def listing(items: Iterable[str], last: str = "and") -> str:
    """Join as prose does: "Ana, Bo and Cy"."""
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 bead", "2 beads"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, most: int) -> str:
    """The first `most` characters, with an ellipsis if there were more."""
    return f"{text[:most]}…" if len(text) > most else text


def quoted(value: object) -> str:
    """Someone's bad input, short and safe enough to repeat in a message."""
    text = " ".join(printable(str(value)[:60]).split())
    return f"“{shortened(text, 40)}”"
