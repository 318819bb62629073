"""The state after events of fights."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.evolve.changes import (
    NO_FIGHT,
    counted,
    moved,
    on,
    set_agent,
    set_agents,
    set_foe,
    set_threat,
)
from dreamtable.games.dreamscapes.model.state import Figure, State, Threat


def _joined_by(state: State, foes: tuple[Figure, ...], threats: tuple[Threat, ...]) -> State:
    by_id = {foe.id: threat for foe, threat in zip(foes, threats, strict=True)}
    return replace(state, foes=state.foes + foes, threats=state.threats | by_id)


@on
def _foes_arrived(state: State, event: e.FoesArrived) -> State:
    state = _joined_by(state, event.foes, event.threats)
    return replace(state, counts=counted(state, "foes", len(event.foes)))


@on
def _round_began(state: State, event: e.RoundBegan) -> State:
    state = set_agents(state, acted=False, follow_through=False, may_rest=False)
    threats = {id: replace(threat, attacks_made=0) for id, threat in state.threats.items()}
    return replace(state, round=event.round, threats=threats, counts=counted(state, "rounds"))


@on
def _acted(state: State, event: e.Acted) -> State:
    if event.foe:
        state = set_threat(state, event.foe, attacker=event.agent)
        state = replace(state, fighters=state.fighters | {event.agent})
    return moved(state, event.agent, acted=True, follow_through=False)


@on
def _hit_landed(state: State, event: e.HitLanded) -> State:
    return set_agent(state, event.agent, hit=event.foe)


@on
def _stood_down(state: State, event: e.StoodDown) -> State:
    return moved(state, event.agent, hit="", acted=False, uses=event.uses)


@on
def _foe_harmed(state: State, event: e.FoeHarmed) -> State:
    wounds = state.foe(event.foe).wounds + event.damage
    state = set_foe(state, event.foe, wounds=wounds, status=event.status)
    return set_threat(state, event.foe, hp=event.hp)


@on
def _followed_through(state: State, event: e.FollowedThrough) -> State:
    return set_agent(state, event.agent, acted=False, follow_through=True)


@on
def _foe_attacked(state: State, event: e.FoeAttacked) -> State:
    state = set_threat(state, event.foe, attacks_made=state.threats[event.foe].attacks_made + 1)
    return replace(
        set_agents(state, [event.agent], hp=event.hp), counts=counted(state, "foe_attacks")
    )


@on
def _foe_turned(state: State, event: e.FoeTurned) -> State:
    return set_foe(state, event.foe, hostile=True)


@on
def _foes_left(state: State, event: e.FoesLeft) -> State:
    for foe in event.foes:
        state = set_foe(state, foe, status="dropped" if event.how == "dropped" else "gone")
    return state


@on
def _foes_calmed(state: State, event: e.FoesCalmed) -> State:
    for foe in event.foes:
        state = set_foe(state, foe, hostile=False)
    return state


@on
def _foes_left_behind(state: State, event: e.FoesLeftBehind) -> State:
    return replace(state, left_behind=state.left_behind | {event.place: event.encounter})


@on
def _foes_met_again(state: State, event: e.FoesMetAgain) -> State:
    elsewhere = dict(state.left_behind)
    met = elsewhere.pop(event.place)
    return _joined_by(replace(state, left_behind=elsewhere), met.foes, met.threats)


@on
def _foes_cleared(state: State, event: e.FoesCleared) -> State:
    foes = tuple(foe for foe in state.foes if foe.id not in event.foes)
    return replace(state, foes=foes, threats={foe.id: state.threats[foe.id] for foe in foes})


@on
def _foe_restated(state: State, event: e.FoeRestated) -> State:
    id = event.figure.id
    foes = tuple(event.figure if foe.id == id else foe for foe in state.foes)
    return replace(state, foes=foes, threats=state.threats | {id: event.threat})


@on
def _foe_corrected(state: State, event: e.FoeCorrected) -> State:
    # An undo may have taken the foe away from under this.
    return set_threat(state, event.foe, **event.numbers) if event.foe in state.threats else state


@on
def _fight_ended(state: State, event: e.FightEnded) -> State:
    return replace(set_agents(state, acted=False, follow_through=False), **NO_FIGHT)


@on
def _attempt_changed(state: State, event: e.AttemptChanged) -> State:
    return replace(state, attempt=event.attempt)


@on
def _foe_fed(state: State, event: e.FoeFed) -> State:
    state = set_foe(state, event.foe, wounds=max(0, state.foe(event.foe).wounds - event.gain))
    return set_threat(state, event.foe, hp=event.hp)


@on
def _hit_doubted(state: State, event: e.HitDoubted) -> State:
    return moved(state, event.agent, acted=False)
