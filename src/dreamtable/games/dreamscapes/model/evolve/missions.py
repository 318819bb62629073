"""The state after events of the mission."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import fresh_agent
from dreamtable.games.dreamscapes.model.evolve.changes import (
    IDLE,
    NO_FIGHT,
    NO_FOES,
    counted,
    credited,
    knowing,
    on,
    set_agents,
    set_progress,
)
from dreamtable.games.dreamscapes.model.history import record_of
from dreamtable.games.dreamscapes.model.state import Dive, Progress, State


@on
def _mission_began(state: State, event: e.MissionBegan) -> State:
    mission = event.mission
    progress = Progress(
        len(state.played) + 1,
        mission.title,
        mission.dreamer,
        mission.orders,
        mission.law,
        mission.target.name,
        len(mission.clock),
    )
    team, stay_behind = map(state.agent, event.team), (*state.reserve, *state.agents)
    return replace(
        state,
        agents=tuple(fresh_agent(a.id, a.seat, a.file, a.stats, a.moment + 1) for a in team),
        reserve=tuple(a for a in stay_behind if a.id not in event.team and a.status != "arrest"),
        mission=mission,
        mission_id=event.id,
        progress=progress,
        played=(*state.played, mission.title),
        marks=frozenset(),
        requests=(),
        left_behind={},
        dive=Dive(),
        left_hazards={},
        met=state.met + event.drawn,
        **NO_FOES,
    )


@on
def _place_entered(state: State, event: e.PlaceEntered) -> State:
    assert state.mission and state.progress
    place = state.mission.places[event.place]
    state = set_progress(
        state,
        place=event.place,
        came_from=state.progress.place,
        steps=state.progress.steps + 1,
        scene_title=place.name,
        scene=place.text,
        own_scene=False,
    )
    state = knowing(state, event.places, event.place)
    return replace(set_agents(state, acted=False, follow_through=False, may_rest=False), **NO_FOES)


@on
def _scene_set(state: State, event: e.SceneSet) -> State:
    return set_progress(state, scene_title=str(event.title), scene=str(event.text), own_scene=True)


@on
def _scene_ended(state: State, event: e.SceneEnded) -> State:
    assert state.mission and state.progress
    place = state.mission.places[state.progress.place]
    return set_progress(state, scene_title=place.name, scene=place.text, own_scene=False)


@on
def _revealed(state: State, event: e.Revealed) -> State:
    assert state.progress
    state = set_progress(state, findings=(*state.progress.findings, event.finding))
    if not state.playing:
        last = state.history[-1]
        last = replace(last, findings=(*last.findings, event.finding))
        state = replace(state, history=(*state.history[:-1], last))
    return replace(state, marks=state.marks | {event.mark})


@on
def _marked(state: State, event: e.Marked) -> State:
    return replace(state, marks=state.marks | {event.mark})


@on
def _clock_set(state: State, event: e.ClockSet) -> State:
    return set_progress(state, clock=event.clock, omen=event.omen)


@on
def _fate_chosen(state: State, event: e.FateChosen) -> State:
    return set_progress(state, fate=event.fate)


@on
def _mission_ended(state: State, event: e.MissionEnded) -> State:
    state = credited(set_agents(state, None, acted=False, **IDLE), event.survivors, 1)
    state = set_agents(state, event.woken or (), status="active")
    debrief = str(event.debrief)
    state = set_progress(state, ending=event.ending, epilogue=event.epilogue, debrief=debrief)
    record = record_of(state)
    history = (*state.history[: record.number - 1], record)
    return replace(state, history=history, requests=(), later_calls={}, attempt=None, **NO_FIGHT)


@on
def _mission_resumed(state: State, event: e.MissionResumed) -> State:
    state = replace(state, history=state.history[:-1])
    return set_progress(credited(state, event.survivors, -1), ending=None, epilogue="")


@on
def _oracle_asked(state: State, event: e.OracleAsked) -> State:
    return replace(state, counts=counted(state, "oracles"))
