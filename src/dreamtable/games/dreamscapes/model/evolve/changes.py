"""The register of evolvers, and the assignments that they share."""

from collections.abc import Collection

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model.by_event import ByEvent
from dreamtable.games.dreamscapes.model.state import Counts, Spot, State

on = ByEvent[State]()

IDLE = {"pending": None, "hit": "", "call": None, "follow_through": False, "may_rest": False}
NO_FIGHT = {"round": 0, "fighters": frozenset[str]()}
NO_FOES = NO_FIGHT | {"foes": (), "threats": {}, "attempt": None}


def set_agent(state: State, id: str, **changes: object) -> State:
    """The state with these fields of one agent changed."""
    agents = [replace(agent, **changes) if agent.id == id else agent for agent in state.agents]
    return replace(state, agents=tuple(agents))


def moved(state: State, id: str, **changes: object) -> State:
    """As `set_agent`, and the offers that the agent had go stale."""
    return set_agent(state, id, moment=state.agent(id).moment + 1, **changes)


def set_agents(state: State, ids: Collection[str] | None = None, **changes: object) -> State:
    """Change these agents, or all, but keep each the same object if it is already so."""
    agents = [
        replace(agent, **changes)
        if (ids is None or agent.id in ids)
        and any(getattr(agent, name) != value for name, value in changes.items())
        else agent
        for agent in state.agents
    ]
    return replace(state, agents=tuple(agents))


def set_foe(state: State, id: str, **changes: object) -> State:
    """The state with what the agents see of one foe changed."""
    foes = [replace(foe, **changes) if foe.id == id else foe for foe in state.foes]
    return replace(state, foes=tuple(foes))


def set_threat(state: State, id: str, **changes: object) -> State:
    """The state with one foe's hidden numbers changed."""
    return replace(state, threats=state.threats | {id: replace(state.threats[id], **changes)})


def set_progress(state: State, **changes: object) -> State:
    """The state with these fields of the mission's progress changed."""
    assert state.progress
    return replace(state, progress=replace(state.progress, **changes))


def counted(state: State, name: str, more: int = 1) -> Counts:
    """The counts, with one of them raised."""
    return replace(state.counts, **{name: getattr(state.counts, name) + more})


def credited(state: State, survivors: tuple[str, ...], missions: int) -> State:
    """The state with missions added to these agents' files."""
    for id in survivors:
        file = state.agent(id).file
        state = set_agent(state, id, file=replace(file, missions=file.missions + missions))
    return state


def knowing(state: State, places: tuple[Spot, ...], here: str) -> State:
    """With these places known to the team. Any that are new were first seen from `here`."""
    assert state.progress
    earlier = dict(state.progress.found_from)
    found_from = tuple((spot.id, earlier.get(spot.id, here)) for spot in places)
    return set_progress(state, places=places, found_from=found_from)
