"""Writing to the terminal. Whatever is passed in stays text: never markup, never a control."""

import json
import sys
from typing import TYPE_CHECKING

import msgspec

from dreamtable.core.text import printable

if TYPE_CHECKING:
    from rich.console import Console


def say(*lines: str) -> None:
    """Print plain lines, without the cost of loading rich."""
    print(printable("\n".join(lines)))


def say_wrapped(*paragraphs: str) -> None:
    """Print prose, wrapped to the terminal."""
    console().print(printable("\n".join(paragraphs)))


def warn(message: str) -> None:
    """Print to standard error."""
    print(printable(message), file=sys.stderr)


def print_json(value: object) -> None:
    """Print structs, dicts and lists as JSON. A `Fraction` becomes a string such as "7/20"."""
    print(json.dumps(msgspec.to_builtins(value, enc_hook=str), indent=2))


def console(*, stderr: bool = False) -> "Console":
    """A rich console that reads no markup in strings. Style with `rich.text.Text`.

    Rich passes escape characters on, so text from a file or a server goes through `printable`.
    """
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
