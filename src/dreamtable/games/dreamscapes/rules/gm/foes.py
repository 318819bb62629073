"""What the GM does with foes: brings them in, corrects them, and ends their fights."""

from typing import Literal, cast

from msgspec.structs import replace

from dreamtable.core.message import msg
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.state import Figure
from dreamtable.games.dreamscapes.model.words import EVERYONE
from dreamtable.games.dreamscapes.rules import fights
from dreamtable.games.dreamscapes.rules.gm.numbers import given, nothing_to_correct
from dreamtable.games.dreamscapes.rules.play import Handler, Play

Leaving = Literal["fled", "passed", "dropped"]

_HIDDEN = ("to_hit", "defence", "attacks")


def _add(play: Play, command: Command) -> None:
    fights.bring_from_bestiary(play, command.text("foe"), command.number("count") or 1)


def _invent(play: Play, command: Command) -> None:
    numbers = given(command, ("hp", *_HIDDEN))
    threat = replace(fights.threat_of(play.pack.tiers[command.text("tier")]), **numbers)
    threat = replace(threat, max_hp=threat.hp, damage=command.text("damage") or threat.damage)
    figure = Figure("", "", command.text("name"), "", "", command.flag("hostile"))
    fights.bring(play, figure, threat, command.number("count") or 1)


def _attack(play: Play, command: Command) -> None:
    foe = command.text("foe")
    fights.begin_fight(play, foe)
    fights.foe_attacks(play, foe, play.state.agent(command.text("target")), command.text("dice"))


def _dismiss(play: Play, command: Command) -> None:
    who = command.text("foe")
    leaving = [foe for foe in play.state.foes if foe.status == "standing"]
    if who != EVERYONE:
        chosen, alike = play.state.foe(who), command.flag("alike")
        leaving = [foe for foe in leaving if foe.group == chosen.group] if alike else [chosen]
    play.add(e.FoesLeft(tuple(foe.id for foe in leaving), cast(Leaving, command.text("how"))))


def _end_fight(play: Play, command: Command) -> None:
    how, hostiles = command.text("how"), tuple(foe.id for foe in play.state.hostiles)
    if how == "truce":
        play.add(e.FoesCalmed(hostiles))
    elif how != "standoff":
        play.add(e.FoesLeft(hostiles, cast(Leaving, how)))
    play.add(e.FightEnded(broken_off=how == "standoff"))


def _correct(play: Play, command: Command) -> None:
    """The agents can see a foe's wounds, so a change of HP is a move. The rest stays hidden."""
    foe = play.state.foe(command.text("foe"))
    health, hidden = given(command, ("hp", "max_hp")), given(command, _HIDDEN)
    if not (health or hidden):
        raise nothing_to_correct()
    if health:
        _restate(play, foe, health)
    if hidden:
        play.add(e.FoeCorrected(foe.id, hidden))


def _restate(play: Play, foe: Figure, health: dict[str, int]) -> None:
    threat = play.state.threats[foe.id]
    hp = health.get("hp", min(threat.hp, health.get("max_hp", threat.hp)))
    full = health.get("max_hp", max(hp, threat.max_hp))
    if hp > full:
        words = msg("{name} would have more HP than its full {full}.", name=foe.name, full=full)
        raise Refusal("bad_value", words)
    figure = replace(foe, wounds=full - hp, status="standing" if hp else "dropped")
    play.add(e.FoeRestated(figure, replace(threat, hp=hp, max_hp=full)))


HANDLERS: dict[str, Handler] = {
    "add_foe": _add,
    "invent_foe": _invent,
    "foe_attack": _attack,
    "dismiss_foe": _dismiss,
    "end_fight": _end_fight,
    "correct_foe": _correct,
}
