"""Events of agents joining, advancing and leaving."""

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats


class AgentJoined(Event, frozen=True, tag="agent_joined"):
    undo = Undo.AGREED
    agent: str
    seat: SeatId
    file: AgentFile
    stats: Stats
    gear: tuple[Words, ...] = ()
    belongings: Words | None = None


class AgentChosen(Event, frozen=True, tag="agent_chosen"):
    """Of a player's agents, this is the one for the next mission."""

    agent: str


class AgentRecalled(Event, frozen=True, tag="agent_recalled"):
    """An agent came out of the reserve, for this mission or the next."""

    agent: str


class AgentRetired(Event, frozen=True, tag="agent_retired"):
    agent: str
    name: str


class AdvanceTaken(Event, frozen=True, tag="advance_taken"):
    agent: str
    advance: str
    stats: Stats
    more_hp: int = 0
    more_uses: int = 0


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
