"""Standing orders: what to do with a roll that could be rerolled, without asking its player."""

from typing import Literal

from dreamtable.core.fields import Choice
from dreamtable.games.dreamscapes.model.agent import Roll
from dreamtable.games.dreamscapes.model.checks import D20, beats_added, dice_thrown
from dreamtable.games.dreamscapes.model.heart import Bands, in_crisis
from dreamtable.games.dreamscapes.schema.values import throw_of

Response = Literal["ask", "keep", "reroll"]

ASK = "ask"
ORDERS = (
    Choice(ASK, "Ask me, unless I succeeded"),
    Choice("ask_always", "Ask me even after a success"),
    Choice("never", "Keep every roll"),
    Choice("safe", "Reroll failures while no crisis can follow", "Poor damage too."),
    Choice("always", "Reroll failures whenever I may", "Poor damage too."),
)


def disappoints(roll: Roll) -> bool:
    """A d20 that failed, or damage or ability dice that show less than half of their best."""
    if roll.outcome or roll.check.kind == "free":
        return bool(roll.outcome) and not roll.succeeded
    number, sides, _ = throw_of(roll.check.dice)
    return 2 * roll.beats < number * sides


def response(orders: str, bands: Bands, roll: Roll, spare_die: str) -> Response:
    """What these orders make of a roll. Nobody's real dice are rerolled for them."""
    if orders in (ASK, "ask_always"):
        return "keep" if roll.succeeded and orders == ASK else "ask"
    if orders == "never" or not disappoints(roll):
        return "keep"
    if orders == "safe" and in_crisis(bands, roll.rate + _most_beats(roll, spare_die)):
        return "keep"
    return "ask" if roll.typed else "reroll"


def _most_beats(roll: Roll, spare_die: str) -> int:
    if roll.check.dice:
        number, sides, _ = throw_of(roll.check.dice)
        return number * sides
    manner = roll.check.manner
    return beats_added([D20] * dice_thrown(manner), manner, spare_die)
