"""Help for someone who has mistyped a name."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import TypeVar

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import listing, quoted

Value = TypeVar("Value")

_MOST_LISTED = 12


def among(name: str, value: Value, allowed: Collection[Value]) -> Value:
    """`value`, if it is allowed."""
    if value in allowed:
        return value
    if isinstance(allowed, range):
        wanted = f"from {allowed[0]} to {allowed[-1]}"
    else:
        wanted = listing(map(str, allowed), "or")
    raise Refusal("bad_value", f"{name} must be {wanted}, not {quoted(value)}.")


def nearest(word: str, known: Collection[str]) -> str | None:
    """The known name that `word` is most likely a slip for."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None


def suggestion(word: str, known: Collection[str]) -> str:
    """A sentence to follow a complaint: the nearest spelling, or else the choices if few."""
    if meant := nearest(word, known):
        return f" Did you mean {quoted(meant)}?"
    return f" Choose {listing(known, 'or')}." if 0 < len(known) <= _MOST_LISTED else ""
