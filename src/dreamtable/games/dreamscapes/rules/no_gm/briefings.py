"""Handing out briefings, each once what it speaks of has happened."""

from collections.abc import Iterator

from dreamtable.core.events import Event
from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.rules import missions
from dreamtable.games.dreamscapes.rules.play import Play
from dreamtable.games.dreamscapes.schema.pack import Cue


def brief(play: Play) -> None:
    """For each cue in this move, release the earliest briefing that was waiting for it."""
    for cue in [cue for event in play.events for cue in _cues(event)]:
        read = {id for ids in play.state.briefed.values() for id in ids}
        number = play.progress.number
        # Briefings with no cue come one at a time: at the very start, then at each debrief.
        uncued = cue == "debrief" or (cue == "start" and number == 1)
        due = {
            id: briefing.stage
            for id, briefing in allowed(play.pack.briefings, play.sitting.ruled_out).items()
            if id not in read
            and number >= briefing.from_mission
            and (briefing.cue == cue if briefing.cue else uncued)
        }
        if due:
            first = min(due, key=due.__getitem__)
            missions.release_briefing(play, first, play.sitting.seats, to_all=True)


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
