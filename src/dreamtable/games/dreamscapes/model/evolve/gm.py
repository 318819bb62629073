"""The state after events of what the GM does alone."""

from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.evolve.changes import counted, moved, on, set_agent
from dreamtable.games.dreamscapes.model.notebook import BLANK
from dreamtable.games.dreamscapes.model.state import State


@on
def _briefing_released(state: State, event: e.BriefingReleased) -> State:
    told = {seat: (*state.briefed.get(seat, ()), event.briefing) for seat in event.seats}
    to_all = state.briefed_to_all | {event.briefing} if event.to_all else state.briefed_to_all
    return replace(state, briefed=state.briefed | told, briefed_to_all=to_all)


@on
def _briefing_recalled(state: State, event: e.BriefingRecalled) -> State:
    left = {
        reader: tuple(id for id in state.briefed.get(reader, ()) if id != event.briefing)
        for reader in event.readers
    }
    to_all = state.briefed_to_all - {event.briefing}
    return replace(state, briefed=state.briefed | left, briefed_to_all=to_all)


@on
def _read_out(state: State, event: e.ReadOut) -> State:
    return replace(state, marks=state.marks | {event.mark})


@on
def _calls_ordered(state: State, event: e.CallsOrdered) -> State:
    later = {id: calls for id, calls in state.later_calls.items() if id != event.agent}
    later |= {event.agent: event.later} if event.later else {}
    return set_agent(replace(state, later_calls=later), event.agent, call=event.call)


@on
def _reinstated(state: State, event: e.Reinstated) -> State:
    file = replace(state.agent(event.agent).file, deceased=False)
    return moved(state, event.agent, status="active", file=file)


@on
def _gm_rolled(state: State, event: e.GmRolled) -> State:
    return replace(state, counts=counted(state, "gm_rolls"))


@on
def _noted(state: State, event: e.Noted) -> State:
    number = state.notebooks.get(event.seat, BLANK).written + 1
    return _with_note(state, event.seat, number, str(event.text))


@on
def _note_changed(state: State, event: e.NoteChanged) -> State:
    return _with_note(state, event.seat, event.number, str(event.text))


@on
def _note_deleted(state: State, event: e.NoteDeleted) -> State:
    return _with_note(state, event.seat, event.number, None)


def _with_note(state: State, seat: SeatId, number: int, text: str | None) -> State:
    notebook = state.notebooks.get(seat, BLANK).with_note(number, text)
    return replace(state, notebooks=state.notebooks | {seat: notebook})
