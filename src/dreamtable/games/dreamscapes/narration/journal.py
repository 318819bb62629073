"""The journal lines for any event."""

from collections.abc import Iterable

from dreamtable.core.events import Event, Line
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.narration import (
    agents,
    exploring,
    fights,
    gm,
    no_gm,
    rolls,
    safety,
    story,
)

_TELLERS = (
    agents.tells
    | exploring.tells
    | fights.tells
    | gm.tells
    | no_gm.tells
    | rolls.tells
    | safety.tells
    | story.tells
)


def narrate(state: State, sitting: DreamSitting, event: Event) -> Iterable[Line]:
    """`state` is as it stands just after the event. Bookkeeping is not told at all."""
    teller = _TELLERS.get(type(event))
    return teller(state, sitting, event) if teller else ()
