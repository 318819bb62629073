"""Moving through the dream, deciding the target's fate, and leaving."""

from typing import cast

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.state import Fate
from dreamtable.games.dreamscapes.model.variant import step_ticks
from dreamtable.games.dreamscapes.rules import missions
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _go(play: Play, command: Command) -> None:
    if step_ticks(play.progress):
        missions.tick(play)
    if play.state.playing:
        missions.enter(play, command.text("place"))


def _retreat(play: Play, command: Command) -> None:
    play.add(e.Remarked("ran"))
    missions.tick(play)
    if play.state.playing:
        slip_away(play, play.progress.came_from)


def slip_away(play: Play, place: str) -> None:
    """Go straight there, whatever is here. Each sort of foe that was wiped out stays so."""
    here = play.progress.place
    if standing := {play.state.threats[foe.id].kind for foe in play.state.hostiles}:
        for kind in play.place.foes:
            if kind not in standing:
                play.add(e.Marked(f"beaten:{here}:{kind}"))
    missions.enter(play, place)


def _decide_fate(play: Play, command: Command) -> None:
    play.add(e.FateChosen(cast(Fate, command.text("fate"))))


def _leave(play: Play, command: Command) -> None:
    missions.end(play, play.progress.fate or ("abandoned" if play.state.team else "lost"))


HANDLERS: dict[str, Handler] = {
    "go": _go,
    "retreat": _retreat,
    "decide_fate": _decide_fate,
    "take_exit": _leave,
    "abandon": _leave,
}
