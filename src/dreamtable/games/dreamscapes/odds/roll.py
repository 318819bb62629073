"""One roll from a given Heart Rate, with its rerolls."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from dreamtable.core.chances import Exact
from dreamtable.games.dreamscapes.model.heart import Bands, in_crisis, in_optimum, may_reroll
from dreamtable.games.dreamscapes.odds.throws import (
    Reroll,
    Throws,
)

_Sums = tuple[int, int, int]
"""Success, crisis and mean beats, each times a common denominator."""


class RollOdds(Struct, frozen=True, gc=False):
    """`crisis` and `mean_beats` count this roll and its rerolls, and no damage roll after it."""

    success: Exact
    crisis: Exact
    mean_beats: Exact


def roll_odds(bands: Bands, rate: int, throws: Throws, reroll: Reroll = "never") -> RollOdds:
    """The exact odds of a roll made at `rate`."""
    sums, total = _sums(bands, rate, throws, reroll)
    return RollOdds(*(Fraction(part, total) for part in sums))


def _sums(bands: Bands, rate: int, throws: Throws, reroll: Reroll) -> tuple[_Sums, int]:
    if reroll == "failures" and in_optimum(bands, rate):
        table, scale = _rerolling(bands, throws)
        return table[rate], scale
    return _throw(bands, rate, throws, throws.total, {}), throws.total


@lru_cache(maxsize=512)
def _rerolling(bands: Bands, throws: Throws) -> tuple[dict[int, _Sums], int]:
    """Every rate from which a reroll can be made, highest first: rerolls only ever climb."""
    top = min(bands.high + throws.falls[-1].beats, bands.maximum)
    scale = throws.total ** (bands.high - bands.low + 2)
    table: dict[int, _Sums] = {}
    for rate in range(top, bands.low - 1, -1):
        table[rate] = _throw(bands, rate, throws, scale, table)
    return table, scale


def _throw(
    bands: Bands, rate: int, throws: Throws, scale: int, again: Mapping[int, _Sums]
) -> _Sums:
    """One throw at `rate`. A failure that may be rerolled goes on from its entry in `again`."""
    success = crisis = beats = later_success = later_crisis = later_beats = 0
    for added, result, ways in throws.falls:
        after = rate + added
        beats += ways * added
        if not result and after in again and may_reroll(bands, rate, after):
            then = again[after]
            later_success += ways * then[0]
            later_crisis += ways * then[1]
            later_beats += ways * then[2]
            continue
        if result:
            success += ways
        if in_crisis(bands, after):
            crisis += ways
    return (
        (success * scale + later_success) // throws.total,
        (crisis * scale + later_crisis) // throws.total,
        (beats * scale + later_beats) // throws.total,
    )
