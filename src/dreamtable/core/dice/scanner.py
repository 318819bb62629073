"""A cursor over typed dice, which can refuse with the place marked."""

import re
from string import ascii_lowercase, ascii_uppercase

from dreamtable.core.message import Text, joined, msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import printable

# One character for one, so that a place in the plain text is the same place in what was typed.
_PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code).lower() for code in range(0x21, 0x7F)}  # full-width forms
    | dict(zip(ascii_uppercase, ascii_lowercase, strict=True))
    | dict.fromkeys("−‐‑‒–—➖", "-")
    | dict.fromkeys("×✕✖∗·⋅", "*")
    | {"➕": "+"}
)


class Scanner:
    """`plain` is `typed` in lower case, with a phone keyboard's signs made ordinary."""

    def __init__(self, typed: str) -> None:
        self.typed = " ".join(printable(" ".join(typed.split())).split())
        self.plain = self.typed.translate(_PLAIN)
        self.place = 0

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match here, without moving on."""
        return pattern.match(self.plain, self.place)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match here, and move past what matched."""
        if found := pattern.match(self.plain, self.place):
            self.place = found.end()
        return found

    def refusal(self, complaint: Text, place: int | None = None, code: str = "bad_dice") -> Refusal:
        """A refusal that points at `place`, or at the cursor."""
        place = self.place if place is None else place
        place += self.typed.startswith(" ", place)
        marked = f"{self.typed[:place]}▸{self.typed[place:]}"
        where = msg("See character {place}: {marked}", place=place + 1, marked=marked)
        return Refusal(code, joined(complaint, where))
