"""What pressing a button leads to: its own dice, and all that cannot then be declined.

Those are the damage that a hit forces, and any rerolls that standing orders make unasked.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from operator import mul
from typing import Literal, NamedTuple

from msgspec import Struct

from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.heart import Bands, in_crisis, in_optimum, may_reroll
from dreamtable.games.dreamscapes.model.orders import most_beats, most_d20_beats, poor
from dreamtable.games.dreamscapes.odds.throws import (
    Fall,
    Passing,
    Throws,
    d20_throws,
    damage_throws,
)

Rerolls = Literal["never", "safe", "always"]


class Roller(NamedTuple):
    """All that the odds depend on, of an agent and their table, except the Heart Rate."""

    bands: Bands
    spare_die: str = "ignored"
    rerolls: Rerolls = "never"


class ButtonOdds(Struct, frozen=True, gc=False):
    """Rounded for a screen. Only what is certain or impossible shows as 1 or 0."""

    success: float
    crisis: float
    mean_beats: float


class _Outlook(NamedTuple):
    """Each chance is kept beside its opposite, since a sum of floats is exact only at zero."""

    success: float
    failure: float
    crisis: float
    no_crisis: float
    rate: float


class _Roll(NamedTuple):
    """A fall whose `result` is 0 is one to reroll. The others are followed by any `damage`.

    `most` is the most beats that one more try could add.
    """

    roller: Roller
    throws: Throws
    rerolls: Rerolls
    most: int
    damage: str = ""


_ONE_THROW = {spare: Roller(Bands(0, 0, 0, 0), spare) for spare in ("ignored", "counts")}


def simplest(roller: Roller, rate: int, most: int) -> tuple[Roller, int]:
    """A roller and rate with the same odds, for dice that add at most so many beats.

    With no rerolls, all that matters is the room below the maximum, and only if it is that little.
    Most agents then come to the same question, whose answer is remembered.
    """
    if roller.rerolls != "never":
        return roller, rate
    return _ONE_THROW[roller.spare_die], max(rate - roller.bands.maximum, -most)


@lru_cache(maxsize=16_384)
def d20_button(
    roller: Roller,
    rate: int,
    passing: Passing,
    manner: Manner = "plain",
    damage: str = "",
    pushing_on: bool = False,
) -> ButtonOdds:
    """A d20 roll, then `damage` if it succeeds. `pushing_on` rerolls every failure that it may."""
    rerolls = "always" if pushing_on else roller.rerolls
    throws = d20_throws(passing, manner, roller.spare_die)
    most = most_d20_beats(manner, roller.spare_die, damage)
    return _rounded(_outlook(_Roll(roller, throws, rerolls, most, damage), rate), rate)


@lru_cache(maxsize=4096)
def dice_button(roller: Roller, rate: int, dice: str) -> ButtonOdds:
    """A damage or ability roll, which always succeeds."""
    return _rounded(_dice(roller, rate, dice), rate)


@lru_cache(maxsize=16_384)
def _dice(roller: Roller, rate: int, dice: str) -> _Outlook:
    roll = _Roll(roller, _judged(dice), roller.rerolls, most_beats(dice))
    return _outlook(roll, rate)._replace(success=1, failure=0)


@lru_cache(maxsize=256)
def _judged(dice: str) -> Throws:
    falls, total = damage_throws(dice)
    return Throws(tuple(Fall(beats, not poor(dice, beats), n) for beats, _, n in falls), total)


def _outlook(roll: _Roll, rate: int) -> _Outlook:
    if roll.rerolls != "never" and in_optimum(roll.roller.bands, rate):
        return _with_rerolls(roll)[rate]
    return _thrown(roll.throws, rate, partial(_kept, roll))


@lru_cache(maxsize=512)
def _with_rerolls(roll: _Roll) -> dict[int, _Outlook]:
    """From each rate in the optimum. Not by recursion, since a pack can make that very wide."""
    bands, kept = roll.roller.bands, cache(partial(_kept, roll))
    found: dict[int, _Outlook] = {}

    @cache
    def then(after: int, good: int) -> _Outlook:
        risky = roll.rerolls == "safe" and in_crisis(bands, after + roll.most)
        if good or risky or not may_reroll(bands, bands.low, after):
            return kept(after, good)
        return found.get(after) or _thrown(roll.throws, after, kept)

    for rate in range(bands.high, bands.low - 1, -1):
        found[rate] = _thrown(roll.throws, rate, then)
    return found


def _kept(roll: _Roll, rate: int, good: int) -> _Outlook:
    if good and roll.damage:
        return _dice(roll.roller, rate, roll.damage)
    crisis = in_crisis(roll.roller.bands, rate)
    return _Outlook(good, not good, crisis, not crisis, rate)


def _thrown(throws: Throws, rate: int, then: Callable[[int, int], _Outlook]) -> _Outlook:
    outlooks = [then(rate + beats, good) for beats, good, _ in throws.falls]
    ways = [fall.ways for fall in throws.falls]
    parts = zip(*outlooks, strict=True)
    return _Outlook(*[sum(map(mul, part, ways)) / throws.total for part in parts])


def _rounded(odds: _Outlook, rate: int) -> ButtonOdds:
    success, crisis = _share(odds.success, odds.failure), _share(odds.crisis, odds.no_crisis)
    # Twice, so that a mean such as 13.65 falls the same way at every rate.
    return ButtonOdds(success, crisis, round(round(odds.rate - rate, 6), 1))


def _share(chance: float, opposite: float) -> float:
    if not chance or not opposite:
        return float(bool(chance))
    return min(max(round(chance, 4), 0.0001), 0.9999)
