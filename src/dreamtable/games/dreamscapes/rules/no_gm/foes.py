"""Getting past foes, and their turn in a fight."""

from collections.abc import Callable

from msgspec.structs import replace

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call, Roll
from dreamtable.games.dreamscapes.model.ideas import AN_ITEM, ideas_for, ruled_out
from dreamtable.games.dreamscapes.model.state import Attempt
from dreamtable.games.dreamscapes.model.variant import (
    ROUNDS_TO_A_TICK,
    item_holder,
    passes_needed,
    strolling,
)
from dreamtable.games.dreamscapes.rules import body, delays, fights, missions
from dreamtable.games.dreamscapes.rules.play import Handler, Play
from dreamtable.games.dreamscapes.schema.foes import Foe

AfterRoll = Callable[[Play, Agent, Roll, bool], None]
"""What comes of a roll, given whether the agent got what they were after."""


def written(play: Play, foe: str) -> Foe:
    """A foe's entry in the bestiary."""
    return play.pack.foes[play.state.threats[foe].kind]


def end_round(play: Play) -> None:
    """The foes act, and a long fight costs time."""
    fights.foes_strike(play)
    if fights.goes_on(play) and play.state.round % ROUNDS_TO_A_TICK == 0:
        missions.tick(play)
    fights.next_round(play)


def _get_past(play: Play, command: Command) -> None:
    """The wrong idea starts a fight. With the right one, most of the team has to bring it off."""
    state, foe, chosen = play.state, command.subject, command.text("idea")
    needed, unnoticed = passes_needed(len(state.team)), strolling(state, play.pack)
    group, passed = state.foe(foe).group, len(unnoticed)
    idea = next((each for each in ideas_for(state, play.sitting, foe) if each.id == chosen), None)
    if idea and not idea.right:
        mark = ruled_out(state.threats[foe].kind, idea)
        play.add(e.IdeaFailed(mark, group, idea.text, idea.result))
        delays.delay(play)
        fights.foes_act(play)
        return
    if idea and idea.text:
        play.add(e.IdeaTried(idea.text))
    for agent in unnoticed:
        play.add(e.Remarked("unnoticed", {"name": agent.name}))
    if chosen == AN_ITEM and (holder := item_holder(state, play.pack)):
        play.add(e.ItemUsed(holder.id))
        passed = len(state.team)
    play.add(e.AttemptChanged(Attempt(group, needed, passed)))
    if idea and passed < needed:
        for agent in unnoticed:
            play.add(e.Remarked("watching", {"name": agent.name}))
            body.startle(play, agent, play.throw("d20").total)
        rolling = tuple(agent.id for agent in state.team if agent not in unnoticed)
        play.add(
            e.RollCalled(rolling, Call(idea.attribute, "past", priced=True), missions.NO_WORDS)
        )


def _tried(play: Play, agent: Agent, roll: Roll, worked: bool) -> None:
    if (attempt := play.state.attempt) and worked:
        play.add(e.AttemptChanged(replace(attempt, passed=attempt.passed + 1)))


def settle_attempt(play: Play, attempt: Attempt) -> None:
    """Everyone has rolled: the foes let the team by, or attack first."""
    play.add(e.AttemptChanged(None))
    if attempt.passed >= attempt.needed:
        group = [foe.id for foe in play.state.hostiles if foe.group == attempt.group]
        play.add(e.Remarked("worked"))
        play.add(e.FoesLeft(tuple(group), "passed"))
    elif play.state.team:
        tally = e.Remarked("too_few", {"passed": attempt.passed, "needed": attempt.needed})
        play.add(tally if attempt.passed else e.Remarked("stopped"))
        fights.foes_act(play)


HANDLERS: dict[str, Handler] = {"get_past": _get_past}
AFTER_ROLLS: dict[str, AfterRoll] = {"past": _tried}
