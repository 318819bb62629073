"""Offers that cost time, and the warning that goes with them."""

from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.memo import remembered
from dreamtable.games.dreamscapes.model.state import Progress


def tick_warning(progress: Progress) -> str:
    """What one more tick would mean."""
    tick = progress.clock + 1
    if tick == progress.clock_length:
        return "The clock will run out, and the dream will end."
    return f"The clock will tick: {tick} of {progress.clock_length}."


@remembered
def rest_offer(progress: Progress) -> Offer:
    """The call for a rest, which each agent may then take or leave."""
    moment = f"{progress.number}-{progress.clock}"
    return offer("call_rest", "Call a rest", moment=moment, hint=tick_warning(progress))
