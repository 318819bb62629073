"""Offers to part with something that Control has sent."""

from collections.abc import Iterator

from dreamtable.core.message import msg
from dreamtable.core.offers import Offer
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.agent_files import MOST_GEAR
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.offers.parts import named, pick
from dreamtable.games.dreamscapes.offers.rolls import own


def gear_offers(state: State, agent: Agent) -> Iterator[Offer]:
    """For an agent who has an item. Neither costs an action."""
    item = pick("item", msg("Item"), ((str(n), name) for n, name in enumerate(agent.items)), "0")
    if allies := named(a for a in state.team if a.id != agent.id and len(a.items) < MOST_GEAR):
        yield own(agent, "give_item", msg("Give an item"), item, pick("to", msg("To"), allies))
    yield own(agent, "drop_item", msg("Leave an item behind"), item, final=True, place="more")
