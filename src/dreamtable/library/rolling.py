"""Dice with no table."""

from os import urandom
from random import Random, SystemRandom

from dreamtable.core.dice.expression import Roll
from dreamtable.core.dice.notation import parse

Seed = int | Random | None

_BYTES = 7
_DRAWS = 256**_BYTES


class _SystemDice(SystemRandom):
    """Asks the system for each die. It keeps nothing, so threads and forks share no rolls."""

    def randint(self, a: int, b: int) -> int:
        # The standard one goes through four calls, and throws away up to half of its draws.
        sides = b - a + 1
        if not 0 < sides <= _DRAWS:
            return super().randint(a, b)
        while True:
            drawn = int.from_bytes(urandom(_BYTES))
            face = drawn % sides
            # The last run of faces is cut short, and would favour the low ones.
            if drawn - face + sides <= _DRAWS:
                return a + face


_SYSTEM_DICE = _SystemDice()


def roll(expression: str, *, seed: Seed = None) -> Roll:
    """Roll dice as a player would type them, such as `4d6kh3`, `d20+5 adv` or `2d6! damage`.

    The result has a `total` and `faces`, and prints its working. A number for `seed` gives the
    same roll every time; a `random.Random` gives a repeatable run of rolls.
    """
    return parse(expression).roll(dice_from(seed))


def dice_from(seed: Seed) -> Random:
    """Repeatable dice if there is a seed, or else the system's own."""
    if seed is None:
        return _SYSTEM_DICE
    return seed if isinstance(seed, Random) else Random(seed)
