"""Lines about what has been ruled out."""

from collections.abc import Iterable

from dreamtable.core.events import Line
from dreamtable.core.message import msg
from dreamtable.core.topics import named
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State

tells = ByEvent[Iterable[Line]]()


@tells
def _flagged(state: State, sitting: DreamSitting, event: e.DreamFlagged) -> Iterable[Line]:
    topics = named(event.topics)
    if event.ends:
        text = msg(
            "This dream holds {topics}, so it stops here and the agents wake.", topics=topics
        )
    else:
        text = msg(
            "This dream holds {topics}. The GM is asked to steer round that, or to end it.",
            topics=topics,
        )
    return [Line("safety", text)]
