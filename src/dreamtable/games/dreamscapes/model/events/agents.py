"""Events of agents joining, advancing and leaving."""

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats


class AgentJoined(Event, frozen=True, tag="agent_joined"):
    undo = Undo.AGREED
    agent: str
    seat: SeatId
    file: AgentFile
    stats: Stats


class AgentRetired(Event, frozen=True, tag="agent_retired"):
    agent: str
    name: str


class AdvanceTaken(Event, frozen=True, tag="advance_taken"):
    agent: str
    advance: str
    stats: Stats


class OrdersLeft(Event, frozen=True, tag="orders_left"):
    undo = Undo.ASIDE
    seat: SeatId
    rerolls: str


class AgentsHandedOver(Event, frozen=True, tag="agents_handed_over"):
    """`briefings` are those that go with the agents."""

    undo = Undo.ASIDE
    leaving: SeatId
    arriving: SeatId | None
    briefings: tuple[str, ...] | None = None
