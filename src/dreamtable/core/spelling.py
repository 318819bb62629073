"""Help for someone who has mistyped a name."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import TypeVar

from dreamtable.core.message import Text, listed, msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted

Value = TypeVar("Value")

_MOST_LISTED = 12


def among(name: Text, value: Value, allowed: Collection[Value]) -> Value:
    """`value`, if it is allowed."""
    if value in allowed:
        return value
    if isinstance(allowed, range):
        text = msg(
            "{name} must be from {low} to {high}, not {value}.",
            name=name,
            low=allowed[0],
            high=allowed[-1],
            value=quoted(value),
        )
    else:
        choices = listed(map(str, allowed), "or")
        text = msg(
            "{name} must be {choices}, not {value}.",
            name=name,
            choices=choices,
            value=quoted(value),
        )
    raise Refusal("bad_value", text)


def nearest(word: str, known: Collection[str]) -> str | None:
    """The known name that `word` is most likely a slip for."""
    by_folded = {name.casefold(): name for name in known}
    close = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None


def advice(word: str, known: Collection[str]) -> Text:
    """A sentence to follow a complaint: the nearest spelling, or else the choices if few."""
    if meant := nearest(word, known):
        return msg("Did you mean {name}?", name=quoted(meant))
    if 0 < len(known) <= _MOST_LISTED:
        return msg("Choose {choices}.", choices=listed(known, "or"))
    return ""


def suggestion(word: str, known: Collection[str]) -> str:
    """`advice` in English, after a space: for operators' commands and the faults in a pack."""
    return f" {advice(word, known)}".rstrip()
