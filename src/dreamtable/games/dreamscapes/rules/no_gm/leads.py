"""Clues: looking deeper for one, and talking to a resident."""

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call, Roll
from dreamtable.games.dreamscapes.model.variant import CLUES_TO_A_TRUTH
from dreamtable.games.dreamscapes.rules import missions
from dreamtable.games.dreamscapes.rules.no_gm.foes import AfterRoll, written
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def find_clue(play: Play, secret: str, index: int) -> None:
    """Read out a clue that is new, and the truth once there are enough."""
    if f"clue:{secret}:{index}" in play.state.marks:
        return
    missions.reveal_clue(play, secret, index)
    found = sum(mark.startswith(f"clue:{secret}:") for mark in play.state.marks)
    if found >= CLUES_TO_A_TRUTH and f"truth:{secret}" not in play.state.marks:
        missions.reveal_truth(play, secret)


def _search(play: Play, command: Command) -> None:
    here = play.progress.place
    clue = play.mission.clues_at(here)[int(command.subject)][2]
    assert clue.attribute
    play.add(e.Marked(f"searched:{here}:{command.subject}"))
    call = Call(clue.attribute, "search", target=command.subject)
    play.add(e.RollCalled((command.text("agent"),), call, missions.NO_WORDS))


def _searched(play: Play, agent: Agent, roll: Roll) -> None:
    if roll.succeeded:
        secret, index, _ = play.mission.clues_at(play.progress.place)[int(roll.check.target)]
        find_clue(play, secret, index)
    else:
        play.add(e.Remarked("not_found", {"name": agent.name}))


def _talk(play: Play, command: Command) -> None:
    way = written(play, command.subject).way_past
    play.add(e.Marked(f"tried:{command.subject}"))
    play.add(e.Told(way.text, "idea"))
    call = Call(way.attribute, "talk", target=command.subject)
    play.add(e.RollCalled((command.text("agent"),), call, missions.NO_WORDS))


def _talked(play: Play, agent: Agent, roll: Roll) -> None:
    """A resident who is won over says what they want, and passes on a clue that is hard to get."""
    foe = roll.check.target
    resident = written(play, foe)
    remark: e.Remark = "won_over" if roll.succeeded else "rebuffed"
    play.add(e.Remarked(remark, {"resident": resident.name, "name": agent.name}))
    if not roll.succeeded:
        return
    play.add(e.WantLearnt(foe, resident.name, resident.want))
    unfound = [
        (clue.attribute is None, id, index)
        for id, secret in play.mission.secrets.items()
        if f"truth:{id}" not in play.state.marks
        for index, clue in enumerate(secret.clues)
        if f"clue:{id}:{index}" not in play.state.marks and clue.place != play.progress.place
    ]
    if unfound:
        _, secret, index = min(unfound, key=lambda clue: clue[0])
        where = play.mission.places[play.mission.secrets[secret].clues[index].place].name
        play.add(e.Remarked("hearsay", {"place": where}))
        find_clue(play, secret, index)


HANDLERS: dict[str, Handler] = {"search": _search, "talk": _talk}
AFTER_ROLLS: dict[str, AfterRoll] = {"search": _searched, "talk": _talked}
