"""The state after each event. Nothing here decides anything: it only assigns."""

from collections.abc import Collection

from msgspec.structs import replace

from dreamtable.core.events import Event
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Step, fresh_agent
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.state import Counts, Progress, Request, State

_on = ByEvent[State]()

_IDLE = {"pending": None, "hit": "", "call": None, "follow_through": False, "may_rest": False}
_NO_FIGHT = {"round": 0, "fighters": frozenset[str]()}
_NO_FOES = _NO_FIGHT | {"foes": (), "threats": {}, "attempt": None}


def evolve(state: State, event: Event) -> State:
    """The state after an event. Some, such as Control's speech, leave it as it was."""
    evolver = _on.get(type(event))
    return evolver(state, event) if evolver else state


def _agent(state: State, id: str, **changes: object) -> State:
    agents = [replace(agent, **changes) if agent.id == id else agent for agent in state.agents]
    return replace(state, agents=tuple(agents))


def _moved(state: State, id: str, **changes: object) -> State:
    return _agent(state, id, moment=state.agent(id).moment + 1, **changes)


def _agents(state: State, ids: Collection[str] | None = None, **changes: object) -> State:
    """Change these agents, or all, but keep each the same object if it is already so."""
    agents = [
        replace(agent, **changes)
        if (ids is None or agent.id in ids)
        and any(getattr(agent, name) != value for name, value in changes.items())
        else agent
        for agent in state.agents
    ]
    return replace(state, agents=tuple(agents))


def _foe(state: State, id: str, **changes: object) -> State:
    foes = [replace(foe, **changes) if foe.id == id else foe for foe in state.foes]
    return replace(state, foes=tuple(foes))


def _threat(state: State, id: str, **changes: object) -> State:
    return replace(state, threats=state.threats | {id: replace(state.threats[id], **changes)})


def _progress(state: State, **changes: object) -> State:
    assert state.progress
    return replace(state, progress=replace(state.progress, **changes))


def _count(state: State, name: str, more: int = 1) -> Counts:
    return replace(state.counts, **{name: getattr(state.counts, name) + more})


def _credited(state: State, survivors: tuple[str, ...], missions: int) -> State:
    for id in survivors:
        file = state.agent(id).file
        state = _agent(state, id, file=replace(file, missions=file.missions + missions))
    return state


@_on
def _agent_joined(state: State, event: e.AgentJoined) -> State:
    agent = fresh_agent(event.agent, event.seat, event.file, event.stats)
    recruited = state.recruited | {event.seat: state.recruited.get(event.seat, 0) + 1}
    agents = (*state.agents, agent)
    return replace(state, agents=agents, recruited=recruited, counts=_count(state, "agents"))


@_on
def _agent_retired(state: State, event: e.AgentRetired) -> State:
    return replace(state, agents=tuple(a for a in state.agents if a.id != event.agent))


@_on
def _advance_taken(state: State, event: e.AdvanceTaken) -> State:
    file = state.agent(event.agent).file
    file = replace(file, advances=(*file.advances, event.advance))
    return _moved(state, event.agent, file=file, stats=event.stats)


@_on
def _orders_left(state: State, event: e.OrdersLeft) -> State:
    return replace(state, standing_orders=state.standing_orders | {event.seat: event.rerolls})


@_on
def _agents_handed_over(state: State, event: e.AgentsHandedOver) -> State:
    if event.arriving is None:
        return replace(state, agents=tuple(a for a in state.agents if a.seat != event.leaving))
    read = state.briefed.get(event.arriving, ()) + state.briefed.get(event.leaving, ())
    state = replace(state, briefed=state.briefed | {event.arriving: tuple(dict.fromkeys(read))})
    theirs = [agent.id for agent in state.agents if agent.seat == event.leaving]
    return _agents(state, theirs, seat=event.arriving)


@_on
def _rolled(state: State, event: e.Rolled) -> State:
    agent, roll = state.agent(event.agent), event.roll
    check = roll.check
    step = Step(roll.rate, roll.beats, check.what or check.kind, roll.outcome, roll.again)
    return _moved(
        state,
        agent.id,
        heart_rate=roll.rate,
        trace=(*agent.trace, step),
        pending=roll if event.pending else None,
        hit="",
        call=None if check.purpose and not roll.again else agent.call,
    )


@_on
def _kept(state: State, event: e.Kept) -> State:
    return _moved(state, event.agent, pending=None)


@_on
def _crisis_began(state: State, event: e.CrisisBegan) -> State:
    return _agent(state, event.agent, status="crisis")


@_on
def _crisis_saved(state: State, event: e.CrisisSaved) -> State:
    return _moved(state, event.agent, status="active", crises=state.agent(event.agent).crises + 1)


@_on
def _relieved(state: State, event: e.Relieved) -> State:
    agent = state.agent(event.agent)
    trace = (*agent.trace, Step(event.rate, event.beats, event.cause))
    # Only a correction can reach an agent in crisis, and the rules then look at them afresh.
    status = "active" if agent.status == "crisis" else agent.status
    return _agent(state, agent.id, heart_rate=event.rate, trace=trace, status=status)


@_on
def _agent_out(state: State, event: e.AgentOut) -> State:
    status = "arrest" if event.cause == "arrest" else "ejected"
    return _moved(state, event.agent, status=status, **_IDLE)


@_on
def _hp_changed(state: State, event: e.HpChanged) -> State:
    return replace(
        _agent(state, event.agent, hp=event.hp), counts=_count(state, "harms", event.dealt)
    )


@_on
def _condition_set(state: State, event: e.ConditionSet) -> State:
    others = tuple(id for id in state.agent(event.agent).conditions if id != event.condition)
    return _agent(state, event.agent, conditions=(*others, event.condition) if event.on else others)


@_on
def _rest_called(state: State, event: e.RestCalled) -> State:
    return _agents(state, event.agents, may_rest=True)


@_on
def _rest_answered(state: State, event: e.RestAnswered) -> State:
    return _agent(state, event.agent, may_rest=False)


@_on
def _roll_called(state: State, event: e.RollCalled) -> State:
    return replace(_agents(state, event.agents, call=event.call), counts=_count(state, "calls"))


@_on
def _corrected(state: State, event: e.Corrected) -> State:
    change, stats = {event.number: event.value}, state.agent(event.agent).stats
    if event.number in ("hp", "uses", "crises"):
        return _agent(state, event.agent, **change)
    if event.number in stats.scores:
        return _agent(state, event.agent, stats=replace(stats, scores=stats.scores | change))
    return _agent(state, event.agent, stats=replace(stats, **change))


@_on
def _ability_used(state: State, event: e.AbilityUsed) -> State:
    return _moved(state, event.agent, uses=event.uses)


@_on
def _requested(state: State, event: e.Requested) -> State:
    request = Request(event.request, event.agent, event.ability, str(event.text))
    return replace(state, requests=(*state.requests, request), counts=_count(state, "requests"))


@_on
def _answered(state: State, event: e.Answered) -> State:
    sent = [request.text for request in state.requests if request.id == event.request]
    items = state.agent(event.agent).items + (tuple(sent) if event.item else ())
    waiting = tuple(request for request in state.requests if request.id != event.request)
    return _agent(replace(state, requests=waiting), event.agent, uses=event.uses, items=items)


@_on
def _item_used(state: State, event: e.ItemUsed) -> State:
    return _agent(state, event.agent, items=state.agent(event.agent).items[1:])


@_on
def _foes_arrived(state: State, event: e.FoesArrived) -> State:
    threats = {foe.id: threat for foe, threat in zip(event.foes, event.threats, strict=True)}
    return replace(
        state,
        foes=state.foes + event.foes,
        threats=state.threats | threats,
        counts=_count(state, "foes", len(event.foes)),
    )


@_on
def _round_began(state: State, event: e.RoundBegan) -> State:
    state = _agents(state, acted=False, follow_through=False, may_rest=False)
    threats = {id: replace(threat, attacks_made=0) for id, threat in state.threats.items()}
    return replace(state, round=event.round, threats=threats, counts=_count(state, "rounds"))


@_on
def _acted(state: State, event: e.Acted) -> State:
    if event.foe:
        state = _threat(state, event.foe, attacker=event.agent)
        state = replace(state, fighters=state.fighters | {event.agent})
    return _moved(state, event.agent, acted=True, follow_through=False)


@_on
def _hit_landed(state: State, event: e.HitLanded) -> State:
    return _agent(state, event.agent, hit=event.foe)


@_on
def _stood_down(state: State, event: e.StoodDown) -> State:
    return _moved(state, event.agent, hit="", acted=False, uses=event.uses)


@_on
def _foe_harmed(state: State, event: e.FoeHarmed) -> State:
    wounds = state.foe(event.foe).wounds + event.damage
    state = _foe(state, event.foe, wounds=wounds, status="standing" if event.hp else "dropped")
    return _threat(state, event.foe, hp=event.hp)


@_on
def _followed_through(state: State, event: e.FollowedThrough) -> State:
    return _agent(state, event.agent, acted=False, follow_through=True)


@_on
def _foe_attacked(state: State, event: e.FoeAttacked) -> State:
    state = _threat(state, event.foe, attacks_made=state.threats[event.foe].attacks_made + 1)
    return replace(_agents(state, [event.agent], hp=event.hp), counts=_count(state, "foe_attacks"))


@_on
def _foe_turned(state: State, event: e.FoeTurned) -> State:
    return _foe(state, event.foe, hostile=True)


@_on
def _foes_left(state: State, event: e.FoesLeft) -> State:
    for foe in event.foes:
        state = _foe(state, foe, status="dropped" if event.how == "dropped" else "gone")
    return state


@_on
def _foe_corrected(state: State, event: e.FoeCorrected) -> State:
    # An undo may have taken the foe away from under this.
    return _threat(state, event.foe, **event.numbers) if event.foe in state.threats else state


@_on
def _fight_ended(state: State, event: e.FightEnded) -> State:
    return replace(_agents(state, acted=False, follow_through=False), **_NO_FIGHT)


@_on
def _attempt_changed(state: State, event: e.AttemptChanged) -> State:
    return replace(state, attempt=event.attempt)


@_on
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
    team = map(state.agent, event.team)
    return replace(
        state,
        agents=tuple(fresh_agent(a.id, a.seat, a.file, a.stats, a.moment + 1) for a in team),
        mission=mission,
        progress=progress,
        played=(*state.played, mission.title),
        marks=frozenset(),
        requests=(),
        **_NO_FOES,
    )


@_on
def _place_entered(state: State, event: e.PlaceEntered) -> State:
    assert state.mission and state.progress
    place = state.mission.places[event.place]
    state = _progress(
        state,
        place=event.place,
        came_from=state.progress.place,
        steps=state.progress.steps + 1,
        scene_title=place.name,
        scene=place.text,
        places=event.places,
    )
    return replace(_agents(state, acted=False, follow_through=False, may_rest=False), **_NO_FOES)


@_on
def _scene_set(state: State, event: e.SceneSet) -> State:
    return _progress(state, scene_title=str(event.title), scene=str(event.text))


@_on
def _revealed(state: State, event: e.Revealed) -> State:
    assert state.progress
    state = _progress(state, findings=(*state.progress.findings, event.finding))
    return replace(state, marks=state.marks | {event.mark})


@_on
def _marked(state: State, event: e.Marked) -> State:
    return replace(state, marks=state.marks | {event.mark})


@_on
def _clock_set(state: State, event: e.ClockSet) -> State:
    return _progress(state, clock=event.clock, omen=event.omen)


@_on
def _fate_chosen(state: State, event: e.FateChosen) -> State:
    return _progress(state, fate=event.fate)


@_on
def _mission_ended(state: State, event: e.MissionEnded) -> State:
    state = _credited(_agents(state, None, acted=False, **_IDLE), event.survivors, 1)
    # Waking ends a crisis too.
    state = _agents(state, [agent.id for agent in state.team], status="active")
    debrief = str(event.debrief)
    state = _progress(state, ending=event.ending, epilogue=event.epilogue, debrief=debrief)
    return replace(state, requests=(), attempt=None, **_NO_FIGHT)


@_on
def _mission_resumed(state: State, event: e.MissionResumed) -> State:
    return _progress(_credited(state, event.survivors, -1), ending=None, epilogue="")


@_on
def _oracle_asked(state: State, event: e.OracleAsked) -> State:
    return replace(state, counts=_count(state, "oracles"))


@_on
def _briefing_released(state: State, event: e.BriefingReleased) -> State:
    told = {seat: (*state.briefed.get(seat, ()), event.briefing) for seat in event.seats}
    return replace(state, briefed=state.briefed | told)


@_on
def _gm_rolled(state: State, event: e.GmRolled) -> State:
    return replace(state, counts=_count(state, "gm_rolls"))


@_on
def _noted(state: State, event: e.Noted) -> State:
    return replace(state, notes=(*state.notes, str(event.text)))
