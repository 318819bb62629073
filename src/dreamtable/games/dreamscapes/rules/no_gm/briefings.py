"""Handing out briefings, each once what it speaks of has happened."""

from collections.abc import Iterator

from dreamtable.core.events import Event
from dreamtable.games.dreamscapes.dreams.season import next_in_season
from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.rules import missions
from dreamtable.games.dreamscapes.rules.play import Play
from dreamtable.games.dreamscapes.schema.pack import Briefing, Cue


def brief(play: Play) -> None:
    """For each cue in this move, release the earliest briefing that was waiting for it."""
    for cue in [cue for event in play.events for cue in _cues(event)]:
        unread = _unread(play)
        needed = [id for id, each in unread.items() if each.before == play.state.mission_id]
        due = [id for id, each in unread.items() if _is_due(play, each, cue)]
        for id in needed if needed and cue == "start" else due[:1]:
            missions.release_briefing(play, id, play.sitting.seats, to_all=True)


def _unread(play: Play) -> dict[str, Briefing]:
    read = {id for ids in play.state.briefed.values() for id in ids}
    briefings = allowed(play.pack.briefings, play.sitting.ruled_out).items()
    return {id: each for id, each in sorted(briefings, key=lambda b: b[1].stage) if id not in read}


def _is_due(play: Play, briefing: Briefing, cue: Cue) -> bool:
    number = play.progress.number
    if briefing.before and (
        cue == "start"
        or briefing.before != next_in_season(play.pack, play.state.played, play.sitting.ruled_out)
    ):
        return False
    # Briefings with no cue come one at a time: at the very start, then at each debrief.
    uncued = cue == "debrief" or (cue == "start" and number == 1)
    return number >= briefing.from_mission and (briefing.cue == cue if briefing.cue else uncued)


def _cues(event: Event) -> Iterator[Cue]:
    match event:
        case e.MissionBegan():
            yield "start"
        case e.Revealed(mark="target"):
            yield "target"
        case e.WantLearnt():
            yield "resident"
        case e.CrisisSaved(held=True):
            yield "crisis"
        case e.MissionEnded(ending=ending):
            yield "debrief"
            if ending == "deleted":
                yield "deletion"
