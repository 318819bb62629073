"""How long a heart lasts."""

from fractions import Fraction
from itertools import accumulate
from operator import sub

from msgspec import Struct

from dreamtable.core.chances import Exact
from dreamtable.core.message import Text, joined, msg
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.heart import Bands
from dreamtable.games.dreamscapes.odds.endurance import endurance
from dreamtable.games.dreamscapes.questions.asking import (
    POLICIES,
    SPARE_DIE,
    bands_at,
    check_rolling,
    pack_or_builtin,
)
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_POLICY = joined(
    msg(
        "Counts d20 rolls from resting, with no rest, up to and including the one that passes the"
        " maximum."
    ),
    POLICIES["never"],
)


class AgeOdds(Struct, frozen=True):
    """One age's bands, and how many rolls they last."""

    age: int
    bands: Bands
    mean_rolls_to_crisis: Exact
    mean_rolls_in_optimum: Exact


class HeartAnswer(AgeOdds, frozen=True):
    """By roll: the `distribution` of the crisis, and `survival`, the chance of none yet."""

    manner: Manner
    spare_die: str
    policy: Text
    distribution: dict[int, Exact]
    survival: dict[int, Exact]


class AgesAnswer(Struct, frozen=True):
    """Every age that an agent can be, youngest first."""

    manner: Manner
    spare_die: str
    policy: Text
    ages: list[AgeOdds]


def heart(
    *,
    age: int,
    resting: int,
    manner: Manner = "plain",
    spare_die: str = SPARE_DIE,
    pack: DreamscapesPack | None = None,
) -> HeartAnswer:
    """How many d20 rolls an agent makes before a crisis, and how many of them in the optimum."""
    check_rolling(manner, spare_die)
    bands = bands_at(pack_or_builtin(pack), age, resting)
    [odds] = endurance([bands], manner, spare_die)
    chances = odds.rolls.fractions()
    each_roll = (chances.get(roll, 0) for roll in range(1, max(chances) + 1))
    survival = dict(enumerate(accumulate(each_roll, sub, initial=Fraction(1))))
    means = odds.rolls.mean(), odds.mean_rolls_in_optimum
    return HeartAnswer(age, bands, *means, manner, spare_die, _POLICY, chances, survival)


def ages(
    *,
    resting: int,
    manner: Manner = "plain",
    spare_die: str = SPARE_DIE,
    pack: DreamscapesPack | None = None,
) -> AgesAnswer:
    """The bands at every age, with the mean rolls before a crisis and in the optimum."""
    check_rolling(manner, spare_die)
    pack = pack_or_builtin(pack)
    bands = [bands_at(pack, age, resting) for age in pack.heart.ages]
    rows = zip(pack.heart.ages, bands, endurance(bands, manner, spare_die), strict=True)
    hearts = [AgeOdds(age, at, it.rolls.mean(), it.mean_rolls_in_optimum) for age, at, it in rows]
    return AgesAnswer(manner, spare_die, _POLICY, hearts)
