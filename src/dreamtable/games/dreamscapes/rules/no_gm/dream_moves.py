"""Invoking the dream's law, and trying a place's oddity. A GM has the same moves."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call, Roll
from dreamtable.games.dreamscapes.model.dream_moves import (
    PRICE_IN_BEATS,
    PRICE_IN_HP,
    law_of,
    tally,
)
from dreamtable.games.dreamscapes.rules import body, boons, calls, delays, missions
from dreamtable.games.dreamscapes.rules.no_gm.effects import bring_about, grant_favour
from dreamtable.games.dreamscapes.rules.no_gm.foes import AfterRoll
from dreamtable.games.dreamscapes.rules.play import Handler, Play
from dreamtable.games.dreamscapes.schema.moves import Move

_LAW = "*law"
"""A roll's target where it is not an oddity's place. No pack can give a place this id."""


def _invoke_law(play: Play, command: Command) -> None:
    again = tally(play.state.marks, "law") > 0
    boons.count(play, "law")
    play.add(e.Remarked("law_again" if again else "law"))
    if again and play.progress.clock_length:
        missions.tick(play)
    _attempt(play, _LAW, command.text("agent"))


def _use_oddity(play: Play, command: Command) -> None:
    here = play.progress.place
    play.add(e.Marked(f"oddity:{here}"))
    play.add(e.Remarked("oddity", {"label": _move(play, here).label}))
    _attempt(play, here, command.text("agent"))


def _move(play: Play, source: str) -> Move:
    move = law_of(play.mission) if source == _LAW else play.mission.places[source].oddity
    assert move
    return move


def _attempt(play: Play, source: str, agent: str) -> None:
    move = _move(play, source)
    if not move.attribute:
        _works(play, source)
    if move.price == "delay":
        delays.delay(play)
    elif move.price == "tick" and play.progress.clock_length:
        missions.tick(play)
    elif move.price == "beats":
        body.startle(play, play.state.agent(agent), PRICE_IN_BEATS)
    elif move.price == "harm":
        body.change_hp(play, play.state.agent(agent), -PRICE_IN_HP)
    if move.attribute:
        call = Call(move.attribute, "move", target=source, priced=True)
        calls.ask(play, [play.state.agent(agent)], call, missions.NO_WORDS)


def _works(play: Play, source: str) -> None:
    move = _move(play, source)
    if source == _LAW and not play.mission.law_move:
        play.add(e.Remarked("law_holds", {"law": move.text}))
    else:
        play.add(e.DreamMoved(move.text))
    bring_about(play, move.effect)


def _rolled(play: Play, agent: Agent, roll: Roll, worked: bool) -> None:
    if worked:
        _works(play, roll.check.target)
    else:
        play.add(e.Remarked("stopped"))


def _win_over(play: Play, command: Command) -> None:
    grant_favour(play, command.subject)


HANDLERS: dict[str, Handler] = {
    "invoke_law": _invoke_law,
    "use_oddity": _use_oddity,
    "grant_favour": _win_over,
}
AFTER_ROLLS: dict[str, AfterRoll] = {"move": _rolled}
