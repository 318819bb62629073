"""The record of the missions that a table has played."""

from dreamtable.games.dreamscapes.model.state import Member, Record, State
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack


def record_of(state: State) -> Record:
    """The record of the mission that has just ended."""
    progress = state.progress
    assert progress and progress.ending
    return Record(
        state.mission_id,
        progress.number,
        progress.title,
        progress.dreamer,
        progress.orders,
        progress.target,
        progress.fate,
        progress.ending,
        progress.epilogue,
        progress.debrief,
        tuple(spot.name for spot in progress.places if spot.visited),
        progress.findings,
        tuple(Member(a.id, a.name, a.status) for a in state.agents if a.deployed),
    )


def id_of(pack: DreamscapesPack, record: Record) -> str:
    """A past mission's id in the pack, or "". One stored without its id is known by its title."""
    titled = (id for id, mission in pack.missions.items() if mission.title == record.title)
    return record.id or next(titled, "")
