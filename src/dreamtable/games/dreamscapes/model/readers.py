"""Who a GM can give a briefing to."""

from dreamtable.core.memo import latest, remembered
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State

Briefed = tuple[tuple[str, tuple[str, ...]], ...]
"""The items of a state's `briefed`, in a form that a cache can tell apart."""


@latest
def readers(state: State, sitting: DreamSitting) -> tuple[tuple[str, str], ...]:
    """With their names: each player's seat, and each agent whom the GM runs for a paper player."""
    run = [(agent.id, agent.name) for agent in state.agents if agent.seat == sitting.host]
    return (*players(sitting), *run)


@remembered
def players(sitting: DreamSitting) -> list[tuple[str, str]]:
    """Each seat but the GM's, with its name."""
    return [(seat, sitting.names[seat]) for seat in sitting.seats if seat != sitting.host]
