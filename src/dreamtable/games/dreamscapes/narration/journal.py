"""The journal lines for any event."""

from collections.abc import Iterable

from dreamtable.core.events import Event, Line
from dreamtable.games.dreamscapes.narration import agents, fights, story
from dreamtable.games.dreamscapes.options import Table
from dreamtable.games.dreamscapes.state import State

_TELLERS = agents.tells | fights.tells | story.tells


def narrate(state: State, sitting: Table, event: Event) -> Iterable[Line]:
    """`state` is as it stands just after the event. Bookkeeping is not told at all."""
    teller = _TELLERS.get(type(event))
    return teller(state, sitting, event) if teller else ()
