"""The state after events of a mission that runs itself."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model import findings
from dreamtable.games.dreamscapes.model.evolve.changes import on, set_progress
from dreamtable.games.dreamscapes.model.state import Finding, State


def _found(state: State, mark: str, finding: Finding) -> State:
    assert state.progress
    state = set_progress(state, findings=(*state.progress.findings, finding))
    return replace(state, marks=state.marks | {mark})


@on
def _want_learnt(state: State, event: e.WantLearnt) -> State:
    return _found(state, f"want:{event.foe}", findings.want(event))


@on
def _scouted(state: State, event: e.Scouted) -> State:
    return _found(state, event.mark, findings.report(event))


@on
def _delayed(state: State, event: e.Delayed) -> State:
    return set_progress(state, delays=event.delays)


@on
def _idea_failed(state: State, event: e.IdeaFailed) -> State:
    return replace(state, marks=state.marks | {event.mark})


@on
def _target_answered(state: State, event: e.TargetAnswered) -> State:
    return _found(state, f"asked:{event.question}", Finding("aside", event.ask, event.answer))
