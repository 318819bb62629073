"""Dreamscapes & Deletions by post."""

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text
from dreamtable.core.post import Talk
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.queries import serving
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.offers.seat import owing


def talk(state: State, sitting: DreamSitting) -> Talk | None:
    """Everyone talks, all through a mission. A new place or round starts afresh."""
    if not (state.playing and (progress := state.progress)):
        return None
    moment = f"{progress.number} {progress.steps} {state.round}"
    return Talk(moment, sitting.people, gm_of(sitting), owing(state, sitting))


def character(state: State, sitting: DreamSitting, seat: SeatId) -> Text | None:
    """A player's agent. The GM plays too many people for one name."""
    agents = serving(state, seat)
    return agents[-1].name if agents and seat != gm_of(sitting) else None
