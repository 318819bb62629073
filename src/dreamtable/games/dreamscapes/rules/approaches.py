"""The price or the prize of an approach, once its roll has been kept."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Roll
from dreamtable.games.dreamscapes.model.approaches import BRUISE
from dreamtable.games.dreamscapes.rules import body, delays
from dreamtable.games.dreamscapes.rules.play import Play


def settle(play: Play, agent: Agent, roll: Roll) -> bool:
    """Whether the agent gets what they were after: by the roll, or by paying for it."""
    check, blanks = roll.check, {"name": agent.name}
    if not check.priced or check.manner == "plain":
        return roll.succeeded
    saving = check.kind == "save"
    if check.manner == "careful":
        if saving and not roll.succeeded:
            play.add(e.Remarked("waited", {**blanks}))
        if not (saving and roll.succeeded):
            delays.delay(play)
        return saving or roll.succeeded
    if not roll.succeeded:
        play.add(e.Remarked("headlong" if saving else "forced", {**blanks}))
        body.change_hp(play, agent, -play.throw(BRUISE).total)
    elif not saving:
        delays.make_up(play)
    return roll.succeeded or not saving
