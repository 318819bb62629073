"""The state after events of agents joining, advancing and leaving."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import fresh_agent
from dreamtable.games.dreamscapes.model.evolve.changes import counted, moved, on, set_agents
from dreamtable.games.dreamscapes.model.state import State


@on
def _agent_joined(state: State, event: e.AgentJoined) -> State:
    agent = fresh_agent(event.agent, event.seat, event.file, event.stats)
    agent = replace(agent, deployed=state.playing)
    recruited = state.recruited | {event.seat: state.recruited.get(event.seat, 0) + 1}
    agents = (*state.agents, agent)
    return replace(state, agents=agents, recruited=recruited, counts=counted(state, "agents"))


@on
def _agent_retired(state: State, event: e.AgentRetired) -> State:
    return replace(state, agents=tuple(a for a in state.agents if a.id != event.agent))


@on
def _advance_taken(state: State, event: e.AdvanceTaken) -> State:
    file = state.agent(event.agent).file
    file = replace(file, advances=(*file.advances, event.advance))
    return moved(state, event.agent, file=file, stats=event.stats)


@on
def _orders_left(state: State, event: e.OrdersLeft) -> State:
    return replace(state, standing_orders=state.standing_orders | {event.seat: event.rerolls})


@on
def _agents_handed_over(state: State, event: e.AgentsHandedOver) -> State:
    if event.arriving is None:
        return replace(state, agents=tuple(a for a in state.agents if a.seat != event.leaving))
    read = state.briefed.get(event.arriving, ()) + (event.briefings or ())
    state = replace(state, briefed=state.briefed | {event.arriving: tuple(dict.fromkeys(read))})
    theirs = [agent.id for agent in state.agents if agent.seat == event.leaving]
    return set_agents(state, theirs, seat=event.arriving)
