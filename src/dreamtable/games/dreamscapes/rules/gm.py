"""What only the GM can do."""

from typing import Literal, cast

from msgspec.structs import replace

from dreamtable.core.dice.notation import parse
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.state import Ending, Figure
from dreamtable.games.dreamscapes.model.words import EVERYONE
from dreamtable.games.dreamscapes.rules import body, fights, missions
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def _chosen(play: Play, command: Command) -> list[Agent]:
    who = command.text("agent")
    return play.state.team if who == EVERYONE else [play.state.agent(who)]


def _call_roll(play: Play, command: Command) -> None:
    manner = command.text("manner")
    call = Call(command.text("roll"), "call", None if manner == "any" else cast(Manner, manner))
    agents = tuple(agent.id for agent in _chosen(play, command))
    play.add(e.RollCalled(agents, call, command.words("reason")))


def _withdraw_calls(play: Play, command: Command) -> None:
    called = tuple(agent.id for agent in play.state.team if agent.call)
    play.add(e.RollCalled(called, None, missions.NO_WORDS))


def _reveal(play: Play, command: Command) -> None:
    what, _, rest = command.text("what").partition(":")
    secret, _, index = rest.partition(":")
    if what == "clue":
        missions.reveal_clue(play, secret, int(index))
    elif what == "truth":
        missions.reveal_truth(play, secret)
    elif what == "target":
        missions.reveal_target(play)
    else:
        missions.reveal_exit(play)


def _add_foe(play: Play, command: Command) -> None:
    fights.bring_from_bestiary(play, command.text("foe"), command.number("count") or 1)


def _invent_foe(play: Play, command: Command) -> None:
    numbers = _given(command, "hp", "to_hit", "defence", "attacks")
    threat = replace(fights.threat_of(play.pack.tiers[command.text("tier")]), **numbers)
    threat = replace(threat, max_hp=threat.hp, damage=command.text("damage") or threat.damage)
    figure = Figure("", "", command.text("name"), "", "", command.flag("hostile"))
    fights.bring(play, figure, threat, command.number("count") or 1)


def _foe_attack(play: Play, command: Command) -> None:
    foe = command.text("foe")
    fights.begin_fight(play, foe)
    fights.foe_attacks(play, foe, play.state.agent(command.text("target")), command.text("dice"))


def _dismiss_foe(play: Play, command: Command) -> None:
    who, how = command.text("foe"), cast(Literal["fled", "passed", "dropped"], command.text("how"))
    standing = tuple(foe.id for foe in play.state.foes if foe.status == "standing")
    play.add(e.FoesLeft(standing if who == EVERYONE else (who,), how))


def _correct_foe(play: Play, command: Command) -> None:
    numbers = _something(_given(command, "hp", "to_hit", "defence", "attacks"))
    play.add(e.FoeCorrected(command.text("foe"), numbers))


def _correct(play: Play, command: Command) -> None:
    agent = play.actor(command)
    numbers = _something(_given(command, *command.values))
    full = numbers.get("max_hp", agent.stats.max_hp)
    if numbers.get("hp", agent.hp) > full:
        raise Refusal("bad_value", f"{agent.name} would have more HP than their full {full}.")
    for name, value in numbers.items():
        if name == "heart_rate":
            body.relieve(play, agent, "correction", value)
        else:
            holder = agent if name in ("hp", "uses", "crises") else agent.stats
            was = agent.stats.scores.get(name) or getattr(holder, name)
            play.add(e.Corrected(agent.id, name, was, value))


def _harm(play: Play, command: Command) -> None:
    amount = command.text("amount")
    for agent in _chosen(play, command):
        lost = int(amount) if amount.isdecimal() else play.throw(amount).total
        body.change_hp(play, agent, -max(0, lost), dealt=True)


def _set_condition(play: Play, command: Command) -> None:
    for agent in _chosen(play, command):
        play.add(e.ConditionSet(agent.id, command.text("condition"), command.flag("on")))


def _release_briefing(play: Play, command: Command) -> None:
    to_all = command.text("to") == EVERYONE
    players = tuple(seat for seat in play.sitting.seats if seat != play.seat)
    seats = players if to_all else (command.text("to"),)
    missions.release_briefing(play, command.text("briefing"), seats, to_all=to_all)


def _speak(play: Play, command: Command) -> None:
    to = command.text("to")
    play.add(e.ControlSpoke(command.words("text"), None if to == EVERYONE else to))


def _roll(play: Play, command: Command) -> None:
    rolled = parse(command.text("expression")).roll(play.dice)
    kind = e.GmRolledSecretly if command.flag("secret") else e.GmRolled
    play.add(kind(rolled.working, tuple(rolled.faces), rolled.total, Words(rolled.label)))


def _end(play: Play, command: Command) -> None:
    missions.end(play, cast(Ending, command.text("ending")), command.words("debrief"))


def _given(command: Command, *names: str) -> dict[str, int]:
    return {name: value for name in names if (value := command.number(name)) is not None}


def _something(numbers: dict[str, int]) -> dict[str, int]:
    if not numbers:
        raise Refusal("bad_value", "Give at least one number to correct.")
    return numbers


HANDLERS: dict[str, Handler] = {
    "call_roll": _call_roll,
    "withdraw_calls": _withdraw_calls,
    "move_to": lambda play, command: missions.enter(play, command.text("place")),
    "set_scene": lambda play, c: play.add(e.SceneSet(c.words("title"), c.words("text"))),
    "reveal": _reveal,
    "bring_foes": lambda play, _: missions.bring_foes(play),
    "spring_hazard": lambda play, _: missions.spring_hazard(play, play.progress.place),
    "add_foe": _add_foe,
    "invent_foe": _invent_foe,
    "foe_attack": _foe_attack,
    "dismiss_foe": _dismiss_foe,
    "correct_foe": _correct_foe,
    "correct": _correct,
    "harm": _harm,
    "set_condition": _set_condition,
    "tick_clock": lambda play, _: missions.tick(play),
    "set_clock": lambda play, command: missions.set_clock(play, command.number("clock") or 0),
    "release_briefing": _release_briefing,
    "control": _speak,
    "gm_roll": _roll,
    "note": lambda play, command: play.add(e.Noted(command.words("text"))),
    "end_mission": _end,
}
