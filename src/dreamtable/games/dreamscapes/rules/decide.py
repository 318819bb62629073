"""From a command to its events."""

from collections.abc import Sequence
from random import Random

from dreamtable.core.events import Event, SeatId
from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.rules import (
    abilities,
    body,
    calls,
    campaign,
    exploring,
    fights,
    gear,
    gm,
    missions,
    no_gm,
    rescue,
    rolls,
    roster,
)
from dreamtable.games.dreamscapes.rules.no_gm import briefings
from dreamtable.games.dreamscapes.rules.play import Play

_HANDLERS = {
    kind: handler
    for part in (
        abilities,
        body,
        campaign,
        exploring,
        fights,
        gear,
        gm,
        missions,
        rescue,
        rolls,
        roster,
        no_gm,
    )
    for kind, handler in part.HANDLERS.items()
}


def decide(
    state: State, sitting: DreamSitting, seat: SeatId, command: Command, dice: Random
) -> Sequence[Event]:
    """What follows from a command, up to the next choice that anyone has to make."""
    return played(state, sitting, seat, command, dice).events


def played(
    state: State, sitting: DreamSitting, seat: SeatId, command: Command, dice: Random
) -> Play:
    """The command played out, for a caller who wants the new state as well."""
    play = Play(state, sitting, seat, dice)
    _HANDLERS[command.kind](play, command)
    settled = None
    while play.state is not settled and play.state.playing:
        settled = play.state
        _settle(play)
    if not play.has_gm:
        briefings.brief(play)
    return play


def _settle(play: Play) -> None:
    body.check_vitals(play)
    fights.end_if_over(play)
    calls.bring_forward(play)
    if not play.has_gm:
        no_gm.carry_on(play)
    elif play.state.agents and not play.state.team:
        missions.end(play, play.progress.fate or "lost")
