"""Getting past foes, and their turn in a fight."""

from collections.abc import Callable

from msgspec.structs import replace

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call, Roll
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.queries import manners_open
from dreamtable.games.dreamscapes.model.state import Attempt
from dreamtable.games.dreamscapes.model.variant import (
    ROUNDS_TO_A_TICK,
    item_holder,
    passes_needed,
    strolling,
)
from dreamtable.games.dreamscapes.rules import fights, missions
from dreamtable.games.dreamscapes.rules.play import Handler, Play
from dreamtable.games.dreamscapes.schema.foes import Foe

AfterRoll = Callable[[Play, Agent, Roll], None]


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
    """Most have to get by. The unnoticed need no roll, and an item does it for everyone."""
    state = play.state
    group, way = state.foe(command.subject).group, written(play, command.subject).way_past
    needed, unnoticed = passes_needed(len(state.team)), strolling(state, play.pack)
    play.add(e.Told(way.text, "idea"))
    for agent in unnoticed:
        play.add(e.Remarked("unnoticed", {"name": agent.name}))
    passed = len(unnoticed)
    if holder := item_holder(state, play.pack):
        play.add(e.ItemUsed(holder.id))
        passed = len(state.team)
    play.add(e.AttemptChanged(Attempt(group, needed, passed)))
    if passed < needed:
        _call_rolls(play, [agent for agent in state.team if agent not in unnoticed], way.attribute)


def _call_rolls(play: Play, agents: list[Agent], attribute: str) -> None:
    """The roll is plain, except for those whose manner a condition has fixed."""
    rolling: dict[Manner | None, list[str]] = {}
    for agent in agents:
        free = len(manners_open(play.pack, agent, "attribute")) > 1
        rolling.setdefault("plain" if free else None, []).append(agent.id)
    for manner, ids in rolling.items():
        play.add(e.RollCalled(tuple(ids), Call(attribute, "past", manner), missions.NO_WORDS))


def _tried(play: Play, agent: Agent, roll: Roll) -> None:
    if (attempt := play.state.attempt) and roll.succeeded:
        play.add(e.AttemptChanged(replace(attempt, passed=attempt.passed + 1)))


def settle_attempt(play: Play, attempt: Attempt) -> None:
    """Everyone has rolled: the foes let the team by, or attack first."""
    play.add(e.AttemptChanged(None))
    if attempt.passed >= attempt.needed:
        group = [foe.id for foe in play.state.hostiles if foe.group == attempt.group]
        play.add(e.Remarked("got_past", {"want": written(play, group[0]).want}))
        play.add(e.FoesLeft(tuple(group), "passed"))
    elif play.state.team:
        tally = e.Remarked("too_few", {"passed": attempt.passed, "needed": attempt.needed})
        play.add(tally if attempt.passed else e.Remarked("stopped"))
        fights.foes_act(play)


HANDLERS: dict[str, Handler] = {"get_past": _get_past}
AFTER_ROLLS: dict[str, AfterRoll] = {"past": _tried}
