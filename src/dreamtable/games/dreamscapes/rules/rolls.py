"""An agent's roll, from the throw to the moment that it is kept. Every throw adds its beats."""

from typing import cast

from dreamtable.core.dice.expression import Roll as Thrown
from dreamtable.core.dice.notation import parse
from dreamtable.core.offers import Command
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model import checks
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.agent import Agent, Check, CheckKind, Outcome, Roll
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.orders import ASK, Response, response
from dreamtable.games.dreamscapes.model.queries import can_reroll, kind_of, manners_open
from dreamtable.games.dreamscapes.rules import consequences, fights
from dreamtable.games.dreamscapes.rules.play import Handler, Play


def roll(play: Play, agent_id: str, check: Check, typed: str = "", label: str = "") -> None:
    """Throw for a check, and again for as long as the player's standing orders say so."""
    while (verdict := _throw(play, play.state.agent(agent_id), check, typed, label)) == "reroll":
        label = ""
    if verdict == "keep":
        rolled = play.events[-1]
        assert isinstance(rolled, e.Rolled)
        consequences.follow(play, agent_id, rolled.roll)


def _throw(play: Play, agent: Agent, check: Check, typed: str, label: str) -> Response:
    thrown = play.throw(check.dice or f"{checks.dice_thrown(check.manner)}d20", typed)
    made = _read(play, agent, check, thrown, bool(typed))
    verdict: Response = "keep"
    if can_reroll(play.pack, agent, agent.heart_rate, made.rate):
        orders = play.state.standing_orders.get(agent.seat, ASK)
        verdict = response(orders, agent, made, play.sitting.options["spare_die"])
    ignored, pending = agent.pending.result if agent.pending else None, verdict != "keep"
    answers = bool(check.purpose) and not made.again
    if check.kind == "free":
        working, words = thrown.working, Words(label)
        play.add(
            e.RolledFreely(agent.id, made, pending, ignored, answers, working=working, label=words)
        )
    else:
        play.add(e.Rolled(agent.id, made, pending, ignored, answers))
    return verdict


def _read(play: Play, agent: Agent, check: Check, thrown: Thrown, typed: bool) -> Roll:
    faces = tuple(thrown.faces)
    outcome: Outcome = ""
    if check.dice:
        result, beats = thrown.total, thrown.kept_sum
    else:
        result = checks.kept_die(faces, check.manner)
        beats = checks.beats_added(faces, check.manner, play.sitting.options["spare_die"])
        outcome = _outcome(play, check, result)
    again = agent.pending is not None
    return Roll(check, faces, result, beats, agent.heart_rate + beats, outcome, again, typed)


def _outcome(play: Play, check: Check, die: int) -> Outcome:
    if check.kind == "attack":
        return checks.attack_verdict(die, check.need, play.state.threats[check.target].defence)
    passes = checks.attribute_passes if check.kind == "attribute" else checks.save_passes
    return "success" if passes(die, check.need) else "failure"


def _manner(command: Command) -> Manner:
    return cast(Manner, command.text("manner"))


def _roll_d20(play: Play, command: Command) -> None:
    """An attribute or a save. If it is the one that was called for, it answers the call."""
    agent = play.actor(command)
    call = agent.call
    what = command.text("attribute") or command.text("save") or (call.what if call else "")
    kind, need = cast(CheckKind, kind_of(what)), agent.stats.scores[what]
    check = Check(kind, what, _manner(command), need)
    if call and call.what == what:
        priced = call.priced and len(manners_open(play.pack, agent, kind)) > 1
        check = Check(kind, what, check.manner, need, "", call.target, call.purpose, priced)
    roll(play, agent.id, check, command.text("dice"))


def _roll_free(play: Play, command: Command) -> None:
    expression = parse(command.text("expression"))
    check = Check("free", dice=str(expression))
    roll(play, play.actor(command).id, check, command.text("dice"), expression.label)


def _attack(play: Play, command: Command) -> None:
    agent, foe = play.actor(command), command.text("target")
    fights.spend_action(play, agent.id, foe)
    check = Check("attack", manner=_manner(command), need=agent.stats.to_hit, target=foe)
    roll(play, agent.id, check, command.text("dice"))


def _roll_damage(play: Play, command: Command) -> None:
    agent = play.actor(command)
    if play.state.stands(agent.hit):
        check = Check("damage", dice=agent.stats.damage, target=agent.hit)
        roll(play, agent.id, check, command.text("dice"))
    else:
        play.add(e.StoodDown(agent.id, agent.uses))


def _keep(play: Play, command: Command) -> None:
    agent = play.actor(command)
    assert agent.pending
    play.add(e.Kept(agent.id, agent.pending.result))
    consequences.follow(play, agent.id, agent.pending)


def _reroll(play: Play, command: Command) -> None:
    agent = play.actor(command)
    assert agent.pending
    roll(play, agent.id, agent.pending.check, command.text("dice"))


HANDLERS: dict[str, Handler] = {
    "roll_attribute": _roll_d20,
    "roll_save": _roll_d20,
    "answer_call": _roll_d20,
    "roll_free": _roll_free,
    "attack": _attack,
    "roll_damage": _roll_damage,
    "keep": _keep,
    "reroll": _reroll,
}
