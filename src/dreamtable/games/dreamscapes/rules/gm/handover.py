"""A mission in mid-play goes on when its GM changes, or when it gains or loses one."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from dreamtable.core.events import Event, SeatId
from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.rules import abilities, fights, no_gm
from dreamtable.games.dreamscapes.rules.play import Play


def replace_gm(state: State, sitting: DreamSitting, arriving: SeatId | None) -> Sequence[Event]:
    """The GM's place passes to another seat, or to nobody."""
    leaving = gm_of(sitting)
    return [*([e.GmStoodDown(leaving)] if leaving else []), *_go_on(state, sitting, arriving)]


def _go_on(state: State, sitting: DreamSitting, arriving: SeatId | None) -> Sequence[Event]:
    """A new GM can pick up anything. With none, what only a GM could finish is put away."""
    if not state.playing:
        return ()
    if arriving:
        return [e.AttemptChanged(None)] if state.attempt else ()
    # Nothing below rolls: these dice only pick Control's words for a refusal.
    play = Play(state, replace(sitting, options={**sitting.options, "gm": "none"}), "", Random(0))
    for request in state.requests:
        abilities.HANDLERS["answer_request"](play, Command("answer_request", request.id, {}))
    if play.progress.own_scene:
        play.add(e.SceneEnded())
    fights.dismiss_unwritten(play)
    fights.end_if_over(play)
    for spot in play.progress.places:
        if spot.visited:
            play.add(e.Marked(f"entered:{spot.id}"))
        if f"foes:{spot.id}" in state.marks:
            play.add(e.Marked(f"clear:{spot.id}"))
    if play.state.round:
        fights.next_round(play)
    settled = None
    while play.state is not settled:
        settled = play.state
        no_gm.carry_on(play)
    return play.events
