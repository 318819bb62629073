"""Clues: looking deeper for one, and talking to a resident."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call, Roll
from dreamtable.games.dreamscapes.rules import missions
from dreamtable.games.dreamscapes.rules.no_gm.clues import find_clue, pass_on_a_clue
from dreamtable.games.dreamscapes.rules.no_gm.effects import grant_favour
from dreamtable.games.dreamscapes.rules.no_gm.foes import AfterRoll, written
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _search(play: Play, command: Command) -> None:
    here = play.progress.place
    clue = play.mission.clues_at(here)[int(command.subject)][2]
    assert clue.attribute
    play.add(e.Marked(f"searched:{here}:{command.subject}"))
    call = Call(clue.attribute, "search", target=command.subject, priced=True)
    play.add(e.RollCalled((command.text("agent"),), call, missions.NO_WORDS))


def _searched(play: Play, agent: Agent, roll: Roll, worked: bool) -> None:
    if worked:
        secret, index, _ = play.mission.clues_at(play.progress.place)[int(roll.check.target)]
        find_clue(play, secret, index)
    else:
        play.add(e.Remarked("not_found", {"name": agent.name}))


def _talk(play: Play, command: Command) -> None:
    way = written(play, command.subject).way_past
    play.add(e.Marked(f"tried:{command.subject}"))
    if way.text:
        play.add(e.Told(way.text, "idea"))
    call = Call(way.attribute, "talk", target=command.subject, priced=True)
    play.add(e.RollCalled((command.text("agent"),), call, missions.NO_WORDS))


def _talked(play: Play, agent: Agent, roll: Roll, worked: bool) -> None:
    """A resident who is won over says what they want, and passes on a clue that is hard to get."""
    foe = roll.check.target
    resident = written(play, foe)
    remark: e.Remark = "won_over" if worked else "rebuffed"
    play.add(e.Remarked(remark, {"resident": resident.name, "name": agent.name}))
    if not worked:
        return
    if resident.want:
        play.add(e.WantLearnt(foe, resident.name, resident.want))
    pass_on_a_clue(play)
    grant_favour(play, foe)


HANDLERS: dict[str, Handler] = {"search": _search, "talk": _talk}
AFTER_ROLLS: dict[str, AfterRoll] = {"search": _searched, "talk": _talked}
