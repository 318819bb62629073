"""The ways from a place that need a class."""

from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.schema.missions import Mission, Way
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack


def shut_ways(pack: DreamscapesPack, mission: Mission, place: str) -> list[tuple[str, Way]]:
    """Each after its other end. One for a class that the pack lacks is never seen."""
    return [(there, way) for there, way in mission.ways_at(place) if way.needs in pack.classes]


def opener(state: State, way: Way) -> Agent | None:
    """An agent in the dream who could open it."""
    return next((agent for agent in state.team if agent.file.playbook == way.needs), None)
