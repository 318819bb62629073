"""The state after events that outlast a mission.

Undo evolves each of them again on an earlier state, so none may assume that its subject is there.
"""

from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.evolve.changes import on
from dreamtable.games.dreamscapes.model.plan import NO_PLAN, Plan, Planned
from dreamtable.games.dreamscapes.model.state import State


def _with_plan(state: State, seat: SeatId, plan: Plan) -> State:
    return replace(state, plans=state.plans | {seat: plan})


@on
def _mission_planned(state: State, event: e.MissionPlanned) -> State:
    plan = state.plans.get(event.seat, NO_PLAN)
    if was := plan.numbered(event.number):
        plan = plan.changed(was.number, id=event.id, dream=event.dream, changes=was.changes + 1)
    else:
        plan = Plan((*plan.entries, Planned(event.number, event.id, event.dream)), event.number)
    plan = plan.changed(event.number, drawn=event.drawn)
    return _with_plan(state, event.seat, plan)


@on
def _plan_noted(state: State, event: e.PlanNoted) -> State:
    plan = state.plans[event.seat].changed(event.number, note=str(event.text))
    return _with_plan(state, event.seat, plan)


@on
def _plan_ordered(state: State, event: e.PlanOrdered) -> State:
    plan, places = state.plans[event.seat], {n: at for at, n in enumerate(event.numbers)}
    entries = sorted(plan.entries, key=lambda entry: places.get(entry.number, -1))
    return _with_plan(state, event.seat, replace(plan, entries=tuple(entries)))


@on
def _plan_dropped(state: State, event: e.PlanDropped) -> State:
    return _with_plan(state, event.seat, state.plans[event.seat].without(event.number))


@on
def _belongings_written(state: State, event: e.BelongingsWritten) -> State:
    text = str(event.text)
    agents, reserve = (
        tuple(
            replace(a, file=replace(a.file, belongings=text)) if a.id == event.agent else a
            for a in among
        )
        for among in (state.agents, state.reserve)
    )
    return replace(state, agents=agents, reserve=reserve)


@on
def _gm_stood_down(state: State, event: e.GmStoodDown) -> State:
    return replace(state, former_gms=state.former_gms | {event.seat})
