"""The state after events of what the GM does alone."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.evolve.changes import counted, on
from dreamtable.games.dreamscapes.model.state import State


@on
def _briefing_released(state: State, event: e.BriefingReleased) -> State:
    told = {seat: (*state.briefed.get(seat, ()), event.briefing) for seat in event.seats}
    return replace(state, briefed=state.briefed | told)


@on
def _gm_rolled(state: State, event: e.GmRolled) -> State:
    return replace(state, counts=counted(state, "gm_rolls"))


@on
def _noted(state: State, event: e.Noted) -> State:
    return replace(state, notes=(*state.notes, str(event.text)))
