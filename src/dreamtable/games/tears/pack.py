"""The words and numbers of Tears in Rain that a pack may change."""

from typing import Annotated

from msgspec import Meta, Struct

Entry = Annotated[str, Meta(min_length=1, max_length=80)]
Oracle = Annotated[tuple[Entry, ...], Meta(min_length=1, max_length=200)]
Prose = Annotated[str, Meta(min_length=1, max_length=2000)]
Mark = Annotated[int, Meta(ge=1, le=27)]


class KeyPhrases(Struct, frozen=True, forbid_unknown_fields=True):
    """The four lists of key phrases, from the everyday to the delirious."""

    alpha: Oracle
    beta: Oracle
    gamma: Oracle
    delta: Oracle


class Narrations(Struct, frozen=True, forbid_unknown_fields=True):
    """What is read aloud as each candle goes out, and at each ending."""

    candles: tuple[Prose, Prose, Prose]
    death: Prose
    slumber: Prose


class TearsPack(Struct, frozen=True, forbid_unknown_fields=True):
    """A setting for Tears in Rain. `dreamer` is its word for the one shared character."""

    title: Entry
    credit: Prose
    premise: Prose
    dreamer: Entry
    candles: tuple[Mark, Mark, Mark]
    apparitions: Oracle
    triggers: Oracle
    key_phrases: KeyPhrases
    narrations: Narrations

    def __post_init__(self) -> None:
        first, second, third = self.candles
        # One verdict spends up to three beads, and must not put out two candles.
        if second - first < 3 or third - second < 3:
            raise ValueError("each of `candles` must be at least 3 beads after the one before")
