"""Lines about ways that need a class, and going deeper."""

from collections.abc import Iterable, Iterator

from dreamtable.core.events import Line
from dreamtable.core.message import joined, msg
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.depths import GIFTS
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.ways import shut_ways

tells = ByEvent[Iterable[Line]]()

_SURFACINGS = {
    "climb": msg("The team climbs. There are more stairs than there were."),
    "haul": msg("Control takes hold of the flex, and pulls."),
    "other": msg("The team comes up out of the deep."),
}


def signs(state: State, sitting: DreamSitting, place: str) -> Iterator[Line]:
    """What a team sees of the ways from a place. Never where they lead."""
    assert state.mission
    for _, way in shut_ways(sitting.pack, state.mission, place):
        who = msg("It is a job for {role}.", role=sitting.pack.classes[way.needs].name)
        yield Line("story", joined(way.sign, who), redacted=msg("The team notices something."))


@tells
def _way_opened(state: State, sitting: DreamSitting, event: e.WayOpened) -> Iterable[Line]:
    assert state.mission
    where = msg("The way is open to {place}.", place=state.mission.places[event.to].name)
    redacted = msg("{name} opens a way.", name=state.agent(event.agent).name)
    return [Line("story", joined(event.text, where), redacted=redacted)]


@tells
def _descended(state: State, sitting: DreamSitting, event: e.Descended) -> Iterable[Line]:
    text = msg("The team goes down to depth {depth}, and the way closes over.", depth=event.depth)
    return [Line("story", text)]


@tells
def _find_taken(state: State, sitting: DreamSitting, event: e.FindTaken) -> Iterable[Line]:
    find = event.find
    use = GIFTS[find.gives]
    if event.agent:
        use = msg("{name} pockets it.", name=state.agent(event.agent).name)
    text = joined(msg("A find: {name}.", name=find.name), find.text, use)
    return [Line("story", text, redacted=msg("The team finds something."))]


@tells
def _surfaced(state: State, sitting: DreamSitting, event: e.Surfaced) -> Iterable[Line]:
    return [Line("story", _SURFACINGS[event.by])]
