"""Fields and figures that several offers share."""

from collections.abc import Iterable
from functools import cache, lru_cache

from dreamtable.core.dice import limits
from dreamtable.core.fields import Choice, Field, choice, text
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.heart import Bands
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import Figure
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, MANNER_USES
from dreamtable.games.dreamscapes.odds.roll import d20_button
from dreamtable.games.dreamscapes.odds.throws import saving, under

ByManner = dict[Manner, float]
Named = tuple[tuple[str, str], ...]
"""Values with their labels, in a form that a cache can tell apart."""

EXPRESSION = text("expression", "Dice", limits.LENGTH, hint="Such as 2d6+1, or d20 listening")
_DICE = (text("dice", "Real dice", required=False, hint="The faces, such as 14, or 9 18"),)

# The chances of a crisis, and the beats, are the same whatever a d20 roll needs.
_ANY_NEED = frozenset[int]()


def dice_field(sitting: DreamSitting) -> tuple[Field, ...]:
    """The blank for real dice, if this table allows them."""
    return _DICE if sitting.options["real_dice"] == "allowed" else ()


@cache
def manner_field(manners: tuple[Manner, ...]) -> Field:
    """A choice among the manners that are open."""
    choices = (Choice(manner, manner.title(), MANNER_USES[manner]) for manner in manners)
    return choice("manner", "Manner", choices, default=manners[0])


def pick(name: str, label: str, options: Iterable[tuple[str, str]], default: str = "") -> Field:
    """A choice among values with their labels."""
    return choice(name, label, (Choice(*option) for option in options), default=default or None)


def named(parties: Iterable[Agent | Figure]) -> Named:
    """Agents or foes, as the values and labels of a choice."""
    return tuple([(party.id, party.name) for party in parties])


def passing(what: str, need: int) -> frozenset[int]:
    """The faces that pass an attribute roll or a save."""
    return under(need) if what in ATTRIBUTES else saving(need)


@lru_cache(maxsize=4096)
def chances(wins: frozenset[int], manners: tuple[Manner, ...]) -> ByManner:
    """The chance of keeping one of these faces in one throw, which no Heart Rate changes."""
    anyone = Bands(0, 0, 0, 0)
    return {manner: d20_button(anyone, 0, wins, manner, "ignored").success for manner in manners}


@lru_cache(maxsize=16_384)
def price(
    bands: Bands, rate: int, manners: tuple[Manner, ...], spare_die: str
) -> dict[str, ByManner]:
    """The chance of a crisis and the mean beats of one d20 roll, by manner."""
    odds = {manner: d20_button(bands, rate, _ANY_NEED, manner, spare_die) for manner in manners}
    return {
        "crisis": {manner: button.crisis for manner, button in odds.items()},
        "beats": {manner: button.mean_beats for manner, button in odds.items()},
    }
