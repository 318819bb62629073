"""The state after events of rolls and the heart."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Step
from dreamtable.games.dreamscapes.model.evolve.changes import (
    IDLE,
    counted,
    moved,
    on,
    set_agent,
    set_agents,
)
from dreamtable.games.dreamscapes.model.state import State

_LONGEST_TRACE = 1000
"""Far more steps than a mission has. The journal keeps every one."""


def _traced(agent: Agent, step: Step) -> tuple[Step, ...]:
    return (*agent.trace[1 - _LONGEST_TRACE :], step)


@on
def _rolled(state: State, event: e.Rolled) -> State:
    agent, roll = state.agent(event.agent), event.roll
    check = roll.check
    step = Step(roll.rate, roll.beats, check.what or check.kind, roll.outcome, roll.again)
    return moved(
        state,
        agent.id,
        heart_rate=roll.rate,
        trace=_traced(agent, step),
        pending=roll if event.pending else None,
        hit="",
        call=None if event.answers else agent.call,
    )


@on
def _kept(state: State, event: e.Kept) -> State:
    return moved(state, event.agent, pending=None)


@on
def _crisis_began(state: State, event: e.CrisisBegan) -> State:
    return set_agent(state, event.agent, status="crisis")


@on
def _crisis_saved(state: State, event: e.CrisisSaved) -> State:
    return moved(state, event.agent, status="active", crises=state.agent(event.agent).crises + 1)


@on
def _relieved(state: State, event: e.Relieved) -> State:
    agent = state.agent(event.agent)
    trace = _traced(agent, Step(event.rate, event.beats, event.cause))
    return set_agent(state, agent.id, heart_rate=event.rate, trace=trace, status=event.status)


@on
def _agent_out(state: State, event: e.AgentOut) -> State:
    status = "arrest" if event.cause == "arrest" else "ejected"
    file = replace(state.agent(event.agent).file, deceased=status == "arrest")
    return moved(state, event.agent, status=status, file=file, **IDLE)


@on
def _hp_changed(state: State, event: e.HpChanged) -> State:
    return replace(
        set_agent(state, event.agent, hp=event.hp), counts=counted(state, "harms", event.dealt)
    )


@on
def _condition_set(state: State, event: e.ConditionSet) -> State:
    others = tuple(id for id in state.agent(event.agent).conditions if id != event.condition)
    return set_agent(
        state, event.agent, conditions=(*others, event.condition) if event.on else others
    )


@on
def _rest_called(state: State, event: e.RestCalled) -> State:
    return set_agents(state, event.agents, may_rest=True)


@on
def _rest_answered(state: State, event: e.RestAnswered) -> State:
    return set_agent(state, event.agent, may_rest=False)


@on
def _roll_called(state: State, event: e.RollCalled) -> State:
    return replace(set_agents(state, event.agents, call=event.call), counts=counted(state, "calls"))


@on
def _corrected(state: State, event: e.Corrected) -> State:
    change, stats = {event.number: event.value}, state.agent(event.agent).stats
    if event.number in ("hp", "uses", "crises"):
        return set_agent(state, event.agent, **change)
    if event.number in stats.scores:
        return set_agent(state, event.agent, stats=replace(stats, scores=stats.scores | change))
    return set_agent(state, event.agent, stats=replace(stats, **change))


@on
def _revived(state: State, event: e.Revived) -> State:
    file = replace(state.agent(event.agent).file, deceased=False)
    state = moved(state, event.agent, status="active", file=file, acted=state.round > 0)
    return replace(moved(state, event.by), marks=state.marks | {f"revived:{event.agent}"})
