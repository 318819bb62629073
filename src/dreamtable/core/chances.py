"""Exact chances, kept as whole numbers until someone asks for a fraction."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from dreamtable.core.message import Text, joined, msg
from dreamtable.core.refusal import Refusal

MOST_BITS = 14_000
"""The longest denominator. Python will not write or read a number much longer, by default."""

Exact = Annotated[
    Fraction,
    Meta(
        description="A fraction such as 7/20, or a number if decimals were asked for.",
        extra_json_schema={"type": ["string", "number"]},
    ),
]


class Chances(Struct, frozen=True):
    """Each outcome that can happen, in order, with how many of `total` ways give it."""

    ways: Mapping[int, int]
    total: int

    def mean(self) -> Fraction:
        """The average outcome."""
        return Fraction(sum(outcome * ways for outcome, ways in self.ways.items()), self.total)

    def fractions(self) -> dict[int, Fraction]:
        """The chance of each outcome."""
        return {outcome: Fraction(ways, self.total) for outcome, ways in self.ways.items()}


def unpacked(packed: int, width: int) -> list[int]:
    """The counts that lie side by side in one integer, `width` bytes apiece, lowest first."""
    data = packed.to_bytes((packed.bit_length() + 7) // 8, "little")
    return [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]


def too_large(what: Text, instead: Text) -> Refusal:
    """The refusal of a question that would take more than a few seconds."""
    cause = msg("{question} is too large to work out exactly in a few seconds.", question=what)
    return Refusal("too_large", joined(cause, instead))
