"""What becomes of a dream in progress when something in it is ruled out."""

from collections.abc import Sequence
from random import Random

from dreamtable.core.events import Event
from dreamtable.core.topics import in_order
from dreamtable.games.dreamscapes.dreams.topics import unwanted
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.rules import missions
from dreamtable.games.dreamscapes.rules.play import Play


def avoid_topics(state: State, sitting: DreamSitting, dice: Random) -> Sequence[Event]:
    """A GM can steer round it. A dream that runs itself cannot, so it ends, at no cost."""
    topics = unwanted(sitting.pack, state.mission, sitting.ruled_out) if state.mission else set()
    play = Play(state, sitting, sitting.host, dice)
    if topics and state.playing:
        play.add(e.DreamFlagged(in_order(topics), ends=not play.has_gm))
        if not play.has_gm:
            missions.end(play, "abandoned")
    elif topics and not play.has_gm:
        # Nobody's move cannot be undone, so no undo leads back into that dream.
        play.add(e.Marked("ruled_out"))
    return play.events
