"""Heart Rate: an agent's bands, and what rerolls, crises and rests do within them."""

from typing import Literal

from msgspec import Struct

from dreamtable.games.dreamscapes.schema.agents import Heart

Zone = Literal["below", "optimum", "above", "crisis"]


class Bands(Struct, frozen=True, gc=False):
    """One agent's marks on the monitor. The optimum runs from `low` to `high`, both included."""

    resting: int
    low: int
    high: int
    maximum: int


def bands_for(heart: Heart, age: int, resting: int) -> Bands:
    """The bands at this age. The optimum stops at the maximum."""
    maximum = heart.maximum_base - age
    high = min(heart.optimum_per_year * age + heart.optimum_base, maximum)
    return Bands(resting, age + heart.optimum_base, high, maximum)


def in_optimum(bands: Bands, rate: int) -> bool:
    """Whether a roll made at this rate is made in the optimum band."""
    return bands.low <= rate <= bands.high


def in_crisis(bands: Bands, rate: int) -> bool:
    """The maximum itself is safe."""
    return rate > bands.maximum


def zone_of(bands: Bands, rate: int) -> Zone:
    """Where a rate lies: below, in or above the optimum, or past the maximum."""
    if in_crisis(bands, rate):
        return "crisis"
    if in_optimum(bands, rate):
        return "optimum"
    return "below" if rate < bands.low else "above"


def may_reroll(bands: Bands, before: int, after: int) -> bool:
    """Whether a roll that took Heart Rate from `before` to `after` can be ignored."""
    return in_optimum(bands, before) and not in_crisis(bands, after)


def crisis_need(heart: Heart, malfunction: int, earlier_crises: int) -> int:
    """The number that a crisis save needs."""
    return malfunction + heart.crisis_step * earlier_crises


def after_crisis(heart: Heart, bands: Bands) -> int:
    """The rate of an agent who has held on."""
    return lowered(bands, bands.maximum, heart.crisis_relief)


def lowered(bands: Bands, rate: int, beats: int) -> int:
    """`rate` less `beats`, but never below resting: a patch, or a d20 rest."""
    return max(rate - beats, min(rate, bands.resting))


def after_half_rest(bands: Bands, rate: int) -> int:
    """Keep half of the beats above resting, rounded down."""
    return min(rate, bands.resting + (rate - bands.resting) // 2)
