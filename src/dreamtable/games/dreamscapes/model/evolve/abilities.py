"""The state after events of abilities and requests to Control."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.evolve.changes import counted, moved, on, set_agent
from dreamtable.games.dreamscapes.model.state import Request, State


def carrying(state: State, id: str, items: tuple[str, ...]) -> State:
    """The state with this agent carrying these. Their file says so too, to take them elsewhere."""
    return set_agent(state, id, items=items, file=replace(state.agent(id).file, gear=items))


@on
def _ability_used(state: State, event: e.AbilityUsed) -> State:
    return moved(state, event.agent, uses=event.uses)


@on
def _requested(state: State, event: e.Requested) -> State:
    request = Request(event.request, event.agent, event.ability, str(event.text))
    return replace(state, requests=(*state.requests, request), counts=counted(state, "requests"))


@on
def _answered(state: State, event: e.Answered) -> State:
    sent = [request.text for request in state.requests if request.id == event.request]
    items = state.agent(event.agent).items + (tuple(sent) if event.item else ())
    waiting = tuple(request for request in state.requests if request.id != event.request)
    state = set_agent(replace(state, requests=waiting), event.agent, uses=event.uses)
    return carrying(state, event.agent, items)


@on
def _item_used(state: State, event: e.ItemUsed) -> State:
    return _parted(state, event.agent, 0)


def _parted(state: State, id: str, item: int) -> State:
    items = state.agent(id).items
    return carrying(moved(state, id), id, items[:item] + items[item + 1 :])


@on
def _item_given(state: State, event: e.ItemGiven) -> State:
    items = (*state.agent(event.to).items, state.agent(event.agent).items[event.item])
    return carrying(_parted(state, event.agent, event.item), event.to, items)


@on
def _item_dropped(state: State, event: e.ItemDropped) -> State:
    return _parted(state, event.agent, event.item)
