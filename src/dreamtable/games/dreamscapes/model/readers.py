"""Who a GM can give a briefing to."""

from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State


def readers(state: State, sitting: DreamSitting) -> tuple[tuple[str, str], ...]:
    """With their names: each player's seat, and each agent whom the GM runs for a paper player."""
    gm = sitting.host
    seats = [(seat, sitting.names[seat]) for seat in sitting.seats if seat != gm]
    return (*seats, *[(agent.id, agent.name) for agent in state.agents if agent.seat == gm])
