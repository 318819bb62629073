"""Offers that cost time, and the warnings that go with them."""

from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, msg, plural
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.state import Progress
from dreamtable.games.dreamscapes.model.variant import ROUNDS_TO_A_TICK


def last_tick(progress: Progress) -> bool:
    """Whether one more tick would end the dream."""
    return progress.clock + 1 == progress.clock_length


def tick_warning(progress: Progress) -> Text:
    """What one more tick would mean."""
    if not progress.clock_length:
        return ""
    if last_tick(progress):
        return msg("The clock will run out, and the dream will end.")
    tick, length = progress.clock + 1, progress.clock_length
    return msg("The clock will tick: {tick} of {length}.", tick=tick, length=length)


def fight_warning(progress: Progress, round: int) -> Text:
    """What the clock is about to do to a fight with no GM. `round` is 0 before it starts."""
    left = ROUNDS_TO_A_TICK - (max(round, 1) - 1) % ROUNDS_TO_A_TICK
    if last_tick(progress):
        return plural(
            "The dream ends if the fight outlasts this round.",
            "The dream ends if the fight outlasts {n} more rounds.",
            left,
        )
    return (
        msg("The clock ticks if the fight outlasts this round.")
        if left == 1 and progress.clock_length
        else ""
    )


@remembered
def rest_offer(progress: Progress) -> Offer:
    """The call for a rest, which each agent may then take or leave."""
    moment, hint = f"{progress.number}-{progress.clock}", tick_warning(progress)
    return offer("call_rest", msg("Call a rest"), moment=moment, hint=hint)
