"""Dice with no table."""

from random import Random, SystemRandom

from dreamtable.core.dice.expression import Roll
from dreamtable.core.dice.notation import parse

Seed = int | Random | None


def roll(expression: str, *, seed: Seed = None) -> Roll:
    """Roll dice as a player would type them, such as `4d6kh3`, `d20+5 adv` or `2d6! damage`.

    The result has a `total` and `faces`, and prints its working. A number for `seed` gives the
    same roll every time; a `random.Random` gives a repeatable run of rolls.
    """
    return parse(expression).roll(dice_from(seed))


def dice_from(seed: Seed) -> Random:
    """Repeatable dice if there is a seed, or else the system's own."""
    if seed is None:
        return SystemRandom()
    return seed if isinstance(seed, Random) else Random(seed)
