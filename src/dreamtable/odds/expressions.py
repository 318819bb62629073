"""The odds of any dice expression."""

from msgspec import Struct

from dreamtable.core.chances import Exact
from dreamtable.core.dice import limits
from dreamtable.core.dice.notation import parse
from dreamtable.core.dice.odds import MOST_SECONDS, dice_chances
from dreamtable.core.message import Text, joined, msg

_EXPLODING = msg(
    "A die explodes at most {most} times, in rolls as in these odds,"
    " so the mean is a hair under that of endless explosions.",
    most=limits.EXPLOSIONS,
)


class DiceAnswer(Struct, frozen=True):
    """`expression` is how the dice were read. `distribution` has every total that can come up."""

    expression: str
    label: str
    policy: Text
    mean: Exact
    distribution: dict[int, Exact]


def dice(expression: str, *, seconds: float = MOST_SECONDS) -> DiceAnswer:
    """The chance of every total of a dice expression."""
    read = parse(expression)
    chances = dice_chances(read, seconds)
    explodes = any(pool.explodes for pool in read.pools)
    policy = joined(msg("Nothing is rerolled."), _EXPLODING if explodes else None)
    return DiceAnswer(str(read), read.label, policy, chances.mean(), chances.fractions())
