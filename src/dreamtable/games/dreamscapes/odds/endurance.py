"""How many d20 rolls an agent makes before a crisis, with no rest and no reroll."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import count, pairwise

from msgspec import Struct

from dreamtable.core.chances import Chances, unpacked
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.heart import Bands, in_crisis, in_optimum
from dreamtable.games.dreamscapes.odds.throws import Throws, d20_throws


class Endurance(Struct, frozen=True):
    """`rolls` counts up to and including the roll that passes the maximum."""

    rolls: Chances
    mean_rolls_in_optimum: Fraction


def endurance(
    hearts: Sequence[Bands], manner: Manner = "plain", spare_die: str = "ignored"
) -> list[Endurance]:
    """Each heart's odds from resting. Ask for many at once: they share nearly all the work."""
    throws = d20_throws(frozenset(), manner, spare_die)
    rooms = [_room(bands) for bands in hearts]
    most = max(rooms)
    powers = [throws.total**rolls for rolls in range(most + 2)]
    width = _runs(throws, most, 0)[-1].bit_length() // 8 + 1
    runs = _runs(throws, most, 8 * width)
    landings = _landings(throws, most, powers[most])
    return [
        Endurance(
            _rolls(unpacked(runs[room], width), throws.total, powers),
            Fraction(_in_optimum(bands, landings), powers[most]),
        )
        for bands, room in zip(hearts, rooms, strict=True)
    ]


def _room(bands: Bands) -> int:
    """The most beats that can be added with no crisis."""
    return next(beats for beats in count() if in_crisis(bands, bands.resting + beats + 1))


def _runs(throws: Throws, most: int, bits: int) -> list[int]:
    """For each room, the ways for 0, 1, 2… rolls to fit in it.

    The counts lie side by side in one integer, `bits` apiece, so that one addition adds them all
    and one shift makes every run a roll longer. With no bits, they are simply added up.
    """
    runs: list[int] = []
    for _ in range(most + 1):
        runs.append(1 + (_after_a_roll(throws, runs) << bits))
    return runs


def _landings(throws: Throws, most: int, scale: int) -> list[int]:
    """For each number of beats, the chance of ever standing just there, times `scale`."""
    landings = [scale]
    for _ in range(most):
        landings.append(_after_a_roll(throws, landings) // throws.total)
    return landings


def _after_a_roll(throws: Throws, earlier: list[int]) -> int:
    total = 0
    for beats, _, ways in throws.falls:
        if beats > len(earlier):
            break
        total += earlier[-beats] if ways == 1 else ways * earlier[-beats]
    return total


def _rolls(fitting: list[int], total: int, powers: list[int]) -> Chances:
    """A run ends at a roll if it fitted before that roll and does not after."""
    longest = len(fitting)
    ways = {
        roll: ended * powers[longest - roll]
        for roll, (before, after) in enumerate(pairwise([*fitting, 0]), 1)
        if (ended := before * total - after)
    }
    return Chances(ways, powers[longest])


def _in_optimum(bands: Bands, landings: list[int]) -> int:
    rates = enumerate(landings, bands.resting)
    return sum(landing for rate, landing in rates if in_optimum(bands, rate))
