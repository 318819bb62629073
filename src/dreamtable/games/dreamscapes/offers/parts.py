"""Fields that several offers share."""

from collections.abc import Iterable
from functools import cache
from operator import attrgetter

from dreamtable.core.dice import limits
from dreamtable.core.fields import Choice, Field, choice, text
from dreamtable.core.message import Text, msg
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import Figure
from dreamtable.games.dreamscapes.model.words import MANNER_NAMES, MANNER_USES

Named = tuple[tuple[str, Text], ...]
"""Values with their labels, in a form that a cache can tell apart."""

EXPRESSION = text(
    "expression", msg("Dice"), limits.LENGTH, hint=msg("Such as 2d6+1, or d20 listening")
)
_ID_AND_NAME = attrgetter("id", "name")
_DICE = (
    text("dice", msg("Real dice"), required=False, hint=msg("The faces, such as 14, or 9 18")),
)


def dice_field(sitting: DreamSitting) -> tuple[Field, ...]:
    """The blank for real dice, if this table allows them."""
    return _DICE if sitting.options["real_dice"] == "allowed" else ()


@cache
def manner_field(manners: tuple[Manner, ...]) -> Field:
    """A choice among the manners that are open."""
    choices = (Choice(manner, MANNER_NAMES[manner], MANNER_USES[manner]) for manner in manners)
    return choice("manner", msg("Manner"), choices, default=manners[0])


def pick(name: str, label: Text, options: Iterable[tuple[str, Text]], default: str = "") -> Field:
    """A choice among values with their labels."""
    return choice(name, label, (Choice(*option) for option in options), default=default or None)


def named(parties: Iterable[Agent | Figure]) -> Named:
    """Agents or foes, as the values and labels of a choice."""
    return tuple(map(_ID_AND_NAME, parties))
