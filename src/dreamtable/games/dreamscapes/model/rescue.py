"""Bringing back an agent whose heart has stopped."""

from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.queries import room_left, serving
from dreamtable.games.dreamscapes.model.state import State

RESCUER_BEATS = 20
BACK_BELOW_MAXIMUM = 50


def fell_here(state: State, agent: str) -> str:
    """The mark of an arrest. It lapses when the team moves on."""
    assert state.progress
    return f"fell:{agent}:{state.progress.steps}"


def fallen(state: State, sitting: DreamSitting) -> list[Agent]:
    """Those who could be brought back: once each a mission, and not once they are replaced."""
    return [
        agent
        for agent in state.agents
        if agent.status == "arrest"
        and fell_here(state, agent.id) in state.marks
        and f"revived:{agent.id}" not in state.marks
        and (
            room_left(state, sitting) > 0
            if agent.seat == gm_of(sitting)
            else not serving(state, agent.seat)
        )
    ]
