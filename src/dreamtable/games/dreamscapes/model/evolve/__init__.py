"""The state after each event. Nothing here decides anything: it only assigns."""

from dreamtable.core.events import Event
from dreamtable.games.dreamscapes.model.evolve import (  # noqa: F401
    abilities,
    agents,
    campaign,
    exploring,
    fights,
    gm,
    missions,
    no_gm,
    rolls,
)
from dreamtable.games.dreamscapes.model.evolve.changes import on
from dreamtable.games.dreamscapes.model.evolve.older import completes
from dreamtable.games.dreamscapes.model.state import State


def evolve(state: State, event: Event) -> State:
    """The state after an event. Some, such as Control's speech, leave it as it was."""
    if complete := completes.get(type(event)):
        event = complete(state, event)
    evolver = on.get(type(event))
    return evolver(state, event) if evolver else state
