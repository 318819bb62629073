"""The state after events of agents joining, advancing and leaving."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, fresh_agent
from dreamtable.games.dreamscapes.model.evolve.changes import counted, moved, on, set_agents
from dreamtable.games.dreamscapes.model.state import State


def _latest(state: State, agent: Agent) -> State:
    """The state with this agent as their seat's latest, who is the one to go on a mission."""
    return replace(
        state,
        agents=(*(other for other in state.agents if other.id != agent.id), agent),
        reserve=tuple(other for other in state.reserve if other.id != agent.id),
        former_gms=state.former_gms - {agent.seat},
        recruited=state.recruited | {agent.seat: state.recruited.get(agent.seat, 0) + 1},
    )


@on
def _agent_joined(state: State, event: e.AgentJoined) -> State:
    file = replace(
        event.file, gear=tuple(map(str, event.gear)), belongings=str(event.belongings or "")
    )
    agent = replace(fresh_agent(event.agent, event.seat, file, event.stats), deployed=state.playing)
    return replace(_latest(state, agent), counts=counted(state, "agents"))


@on
def _agent_chosen(state: State, event: e.AgentChosen) -> State:
    return _latest(state, state.agent(event.agent))


@on
def _agent_recalled(state: State, event: e.AgentRecalled) -> State:
    was = state.agent(event.agent)
    agent = fresh_agent(was.id, was.seat, was.file, was.stats, was.moment + 1)
    return _latest(state, replace(agent, deployed=state.playing))


@on
def _agent_retired(state: State, event: e.AgentRetired) -> State:
    return replace(state, agents=tuple(a for a in state.agents if a.id != event.agent))


@on
def _advance_taken(state: State, event: e.AdvanceTaken) -> State:
    agent = state.agent(event.agent)
    file = replace(agent.file, advances=(*agent.file.advances, event.advance))
    hp, uses = agent.hp + event.more_hp, agent.uses + event.more_uses
    return moved(state, event.agent, file=file, stats=event.stats, hp=hp, uses=uses)


@on
def _orders_left(state: State, event: e.OrdersLeft) -> State:
    return replace(state, standing_orders=state.standing_orders | {event.seat: event.rerolls})


@on
def _agents_handed_over(state: State, event: e.AgentsHandedOver) -> State:
    reserve = (
        replace(agent, seat=event.arriving) if agent.seat == event.leaving else agent
        for agent in state.reserve
        if event.arriving or agent.seat != event.leaving
    )
    state = replace(state, reserve=tuple(reserve))
    if event.arriving is None:
        return replace(state, agents=tuple(a for a in state.agents if a.seat != event.leaving))
    read = state.briefed.get(event.arriving, ()) + (event.briefings or ())
    state = replace(state, briefed=state.briefed | {event.arriving: tuple(dict.fromkeys(read))})
    theirs = [agent.id for agent in state.agents if agent.seat == event.leaving]
    return set_agents(state, theirs, seat=event.arriving)
