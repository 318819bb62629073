"""The state after a way is opened, or the team goes deeper. Both change the mission's map."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.evolve.abilities import carrying
from dreamtable.games.dreamscapes.model.evolve.changes import knowing, moved, on, set_progress
from dreamtable.games.dreamscapes.model.state import Dive, Spot, State


@on
def _way_opened(state: State, event: e.WayOpened) -> State:
    assert state.mission and state.progress
    places, here, known = dict(state.mission.places), state.progress.place, state.progress.places
    for one, other in (here, event.to), (event.to, here):
        ways = tuple(way for way in places[one].ways if way.to != other)
        if ways != places[one].ways:
            places[one] = replace(places[one], ways=ways, links=(*places[one].links, other))
    if all(spot.id != event.to for spot in known):
        state = knowing(state, (*known, Spot(event.to, places[event.to].name)), here)
    assert state.mission
    return replace(state, mission=replace(state.mission, places=places))


def _between_places(state: State) -> State:
    """With the team's level gone, if they were on one. They are nowhere until they next enter."""
    assert state.mission and state.progress
    gone = state.dive.place
    hazard = state.mission.places[gone].hazard if gone else None
    places = {id: place for id, place in state.mission.places.items() if id != gone}
    known = tuple(spot for spot in state.progress.places if spot.id != gone)
    left = {id: foes for id, foes in state.left_behind.items() if id != gone}
    state = replace(state, mission=replace(state.mission, places=places), left_behind=left)
    if hazard:
        state = replace(state, left_hazards=state.left_hazards | {gone: hazard})
    return set_progress(state, place="", places=known)


@on
def _descended(state: State, event: e.Descended) -> State:
    state = _between_places(state)
    assert state.mission
    place = replace(event.place, links=(event.mouth,))
    return replace(
        state,
        mission=replace(state.mission, places=state.mission.places | {event.id: place}),
        dive=Dive(event.depth, event.mouth, event.id, event.find),
        met=state.met + event.drawn,
    )


@on
def _find_taken(state: State, event: e.FindTaken) -> State:
    state = replace(state, dive=replace(state.dive, find=None))
    if not event.agent:
        return state
    items = (*state.agent(event.agent).items, event.find.name)
    return carrying(moved(state, event.agent), event.agent, items)


@on
def _surfaced(state: State, event: e.Surfaced) -> State:
    return replace(_between_places(state), dive=Dive(state.dive.depth))


@on
def _uses_restored(state: State, event: e.UsesRestored) -> State:
    return moved(state, event.agent, uses=event.uses)
