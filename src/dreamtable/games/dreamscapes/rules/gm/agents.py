"""What the GM does to agents: calls for rolls, harms, heals and corrects."""

import re

from dreamtable.core.dice.notation import parse
from dreamtable.core.message import Text, msg
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Call
from dreamtable.games.dreamscapes.model.checks import MANNERS
from dreamtable.games.dreamscapes.model.heart import in_crisis
from dreamtable.games.dreamscapes.model.queries import room_left, serving
from dreamtable.games.dreamscapes.model.words import EVERYONE, NUMBERS
from dreamtable.games.dreamscapes.rules import body, calls
from dreamtable.games.dreamscapes.rules.gm.numbers import given, nothing_to_correct
from dreamtable.games.dreamscapes.rules.play import Handler, Play

_NUMBER = re.compile(r"[-+−–]?\s*\d+")
_ON_THE_AGENT = ("hp", "uses", "crises")


def _chosen(play: Play, command: Command) -> list[Agent]:
    who = command.text("agent")
    return play.state.team if who == EVERYONE else [play.state.agent(who)]


def _call_roll(play: Play, command: Command) -> None:
    manner = command.text("manner")
    required = manner if manner in MANNERS else None
    call = Call(command.text("roll"), "call", required, priced=manner == "approach")
    calls.ask(play, _chosen(play, command), call, command.words("reason"))


def _amount(play: Play, amount: str, too_low: Text) -> int:
    """A number, or a roll of dice that could come to 1 or more. A low roll counts as 0."""
    if _NUMBER.fullmatch(amount):
        most = thrown = -1 if amount[0] in "-−–" else int(amount.lstrip("+"))
    else:
        dice = parse(amount)
        kept = [(len(pool.kept(pool.most_dice)), pool.sides) for pool in dice.pools]
        highest, lowest = [count * sides for count, sides in kept], [count for count, _ in kept]
        thrown = dice.roll(play.dice).total
        most = max(thrown, dice.sum.value(highest), dice.sum.value(lowest))
    if most < 1:
        raise Refusal("bad_value", too_low)
    return max(0, thrown)


def _harm(play: Play, command: Command) -> None:
    too_low = msg("Harm must be at least 1 HP. To give HP back, use Restore HP.")
    for agent in _chosen(play, command):
        body.change_hp(play, agent, -_amount(play, command.text("amount"), too_low), dealt=True)


def _heal(play: Play, command: Command) -> None:
    too_low = msg("Restore at least 1 HP. To take HP away, use Deal harm.")
    for agent in _chosen(play, command):
        body.change_hp(play, agent, _amount(play, command.text("amount"), too_low), dealt=True)


def _set_condition(play: Play, command: Command) -> None:
    for agent in _chosen(play, command):
        play.add(e.ConditionSet(agent.id, command.text("condition"), command.flag("on")))


def _correct(play: Play, command: Command) -> None:
    agent, numbers = play.actor(command), given(command, NUMBERS)
    if not (numbers or command.flag("back")):
        raise nothing_to_correct()
    full = numbers.get("max_hp", agent.stats.max_hp)
    if numbers.get("hp", agent.hp) > full:
        words = msg("{name} would have more HP than their full {full}.", name=agent.name, full=full)
        raise Refusal("bad_value", words)
    if command.flag("back"):
        _reinstate(play, agent, numbers)
    for name, value in numbers.items():
        if name == "heart_rate":
            body.relieve(play, play.state.agent(agent.id), "correction", value)
        else:
            holder = agent if name in _ON_THE_AGENT else agent.stats
            was = agent.stats.scores.get(name) or getattr(holder, name)
            play.add(e.Corrected(agent.id, name, was, value))


def _reinstate(play: Play, agent: Agent, numbers: dict[str, int]) -> None:
    if obstacle := _obstacle(play, agent, numbers):
        raise Refusal("bad_value", obstacle)
    if not play.state.playing:
        ejected = tuple(each.id for each in play.state.agents if each.status == "ejected")
        play.add(e.MissionResumed(ejected, corrected=True))
    play.add(e.Reinstated(agent.id))


def _obstacle(play: Play, agent: Agent, numbers: dict[str, int]) -> Text | None:
    name, bands = agent.name, agent.stats.bands
    if not numbers.get("hp", agent.hp):
        return msg("{name} needs at least 1 HP to go back in.", name=name)
    if in_crisis(bands, numbers.get("heart_rate", agent.heart_rate)):
        most = bands.maximum
        return msg(
            "{name} needs a Heart Rate of {most} or less to go back in.", name=name, most=most
        )
    if play.state.playing and (
        room_left(play.state, play.sitting) < 1
        if agent.seat == play.seat
        else serving(play.state, agent.seat)
    ):
        return msg("Another agent has taken {name}'s place on the team.", name=name)
    return None


HANDLERS: dict[str, Handler] = {
    "call_roll": _call_roll,
    "withdraw_calls": lambda play, _: calls.withdraw(play),
    "harm": _harm,
    "heal": _heal,
    "set_condition": _set_condition,
    "correct": _correct,
}
