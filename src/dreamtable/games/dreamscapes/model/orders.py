"""Standing orders: what to do with a roll that could be rerolled, without asking its player."""

from functools import lru_cache
from typing import Literal

from dreamtable.core.fields import Choice
from dreamtable.core.message import msg
from dreamtable.games.dreamscapes.model.agent import Agent, Roll
from dreamtable.games.dreamscapes.model.checks import D20, Manner, beats_added, dice_thrown
from dreamtable.games.dreamscapes.model.heart import in_crisis
from dreamtable.games.dreamscapes.schema.values import throw_of

Response = Literal["ask", "keep", "reroll"]

ASK = "ask"
ORDERS = (
    Choice(ASK, msg("Ask me, unless I succeeded")),
    Choice("ask_always", msg("Ask me even after a success")),
    Choice("never", msg("Keep every roll")),
    Choice("safe", msg("Reroll failures while no crisis can follow"), msg("Poor damage too.")),
    Choice("always", msg("Reroll failures whenever I may"), msg("Poor damage too.")),
)


def disappoints(roll: Roll) -> bool:
    """A d20 that failed, or damage or ability dice that fell poorly."""
    if roll.outcome or roll.check.kind == "free":
        return bool(roll.outcome) and not roll.succeeded
    return poor(roll.check.dice, roll.beats)


def poor(dice: str, beats: int) -> bool:
    """Whether these dice show less than half of their best."""
    return 2 * beats < most_beats(dice)


def most_beats(dice: str) -> int:
    """The most that a pack's dice can add."""
    number, sides, _ = throw_of(dice)
    return number * sides


@lru_cache(maxsize=256)
def most_d20_beats(manner: Manner, spare_die: str, damage: str = "") -> int:
    """The most that a d20 roll can add, with the `damage` that a hit would force."""
    d20 = beats_added([D20] * dice_thrown(manner), manner, spare_die)
    return d20 + (most_beats(damage) if damage else 0)


def response(orders: str, agent: Agent, roll: Roll, spare_die: str) -> Response:
    """What these orders make of a roll. Nobody's real dice are rerolled for them."""
    if orders in (ASK, "ask_always"):
        return "keep" if roll.succeeded and orders == ASK else "ask"
    if orders == "never" or not disappoints(roll):
        return "keep"
    check = roll.check
    damage = agent.stats.damage if check.kind == "attack" else ""
    most = most_beats(check.dice) if check.dice else most_d20_beats(check.manner, spare_die, damage)
    if orders == "safe" and in_crisis(agent.stats.bands, roll.rate + most):
        return "keep"
    return "ask" if roll.typed else "reroll"
