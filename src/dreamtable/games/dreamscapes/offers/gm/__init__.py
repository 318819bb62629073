"""The GM's offers. Those in the "turn" group are what the mission has ready, here and now.

An offer's `place` is "gm" if the GM's screen has a control made for it. One placed in "gm-story",
"gm-foes" or "gm-agents" is listed under that heading of the More menu, with no browser code.
"""

from dreamtable.core.offers import Offer
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.offers.dream_moves import dream_moves, favours
from dreamtable.games.dreamscapes.offers.gm.agents import agent_tools, corrections, requests
from dreamtable.games.dreamscapes.offers.gm.desk import desk
from dreamtable.games.dreamscapes.offers.gm.foes import foe_tools, rounds
from dreamtable.games.dreamscapes.offers.gm.story import story


def gm_offers(state: State, sitting: DreamSitting) -> list[Offer]:
    """Briefings, Control, dice and notes are always to hand; the rest need a mission."""
    if not state.playing:
        return [*corrections(state), *desk(state, sitting)]
    return [
        *requests(state),
        *rounds(state),
        *story(state, sitting),
        *dream_moves(state, "gm-story"),
        *favours(state, sitting),
        *agent_tools(state, sitting),
        *corrections(state),
        *foe_tools(state, sitting),
        *desk(state, sitting),
    ]
