"""What pressing a button leads to: its own dice, and all that cannot then be declined.

Those are the damage that a hit forces, and any rerolls that standing orders make unasked.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import mul
from typing import Literal, NamedTuple

from msgspec import Struct

from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.heart import Bands, in_crisis, may_reroll
from dreamtable.games.dreamscapes.model.orders import most_beats, most_d20_beats, poor
from dreamtable.games.dreamscapes.odds.throws import Passing, d20_throws, damage_throws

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
    return _rounded(_d20(roller, rate, passing, manner, damage, rerolls), rate)


@lru_cache(maxsize=4096)
def dice_button(roller: Roller, rate: int, dice: str) -> ButtonOdds:
    """A damage or ability roll, which always succeeds."""
    return _rounded(_dice(roller, rate, dice), rate)


@lru_cache(maxsize=16_384)
def _d20(
    roller: Roller, rate: int, passing: Passing, manner: Manner, damage: str, rerolls: Rerolls
) -> _Outlook:
    throws = d20_throws(passing, manner, roller.spare_die)
    most = most_d20_beats(manner, roller.spare_die, damage)

    def then(after: int, succeeded: int) -> _Outlook:
        if succeeded and damage:
            return _dice(roller, after, damage)
        if not succeeded and _rerolled(roller.bands, rerolls, rate, after, most):
            return _d20(roller, after, passing, manner, damage, rerolls)
        return _kept(roller.bands, after, bool(succeeded))

    falls = ((then(rate + beats, result), ways) for beats, result, ways in throws.falls)
    return _mean(falls, throws.total)


@lru_cache(maxsize=16_384)
def _dice(roller: Roller, rate: int, dice: str) -> _Outlook:
    throws, most = damage_throws(dice), most_beats(dice)

    def then(beats: int) -> _Outlook:
        after = rate + beats
        if _rerolled(roller.bands, roller.rerolls, rate, after, most) and poor(dice, beats):
            return _dice(roller, after, dice)
        return _kept(roller.bands, after, True)

    return _mean(((then(beats), ways) for beats, _, ways in throws.falls), throws.total)


def _rerolled(bands: Bands, rerolls: Rerolls, before: int, after: int, most: int) -> bool:
    if rerolls == "never" or not may_reroll(bands, before, after):
        return False
    return rerolls == "always" or not in_crisis(bands, after + most)


def _kept(bands: Bands, rate: int, succeeded: bool) -> _Outlook:
    crisis = in_crisis(bands, rate)
    return _Outlook(succeeded, not succeeded, crisis, not crisis, rate)


def _mean(falls: Iterable[tuple[_Outlook, int]], total: int) -> _Outlook:
    outlooks, ways = zip(*falls, strict=True)
    return _Outlook(*(sum(map(mul, part, ways)) / total for part in zip(*outlooks, strict=True)))


def _rounded(odds: _Outlook, rate: int) -> ButtonOdds:
    success, crisis = _share(odds.success, odds.failure), _share(odds.crisis, odds.no_crisis)
    # Twice, so that a mean such as 13.65 falls the same way at every rate.
    return ButtonOdds(success, crisis, round(round(odds.rate - rate, 6), 1))


def _share(chance: float, opposite: float) -> float:
    if not chance or not opposite:
        return float(bool(chance))
    return min(max(round(chance, 4), 0.0001), 0.9999)
