"""An agent's rolls, each with its odds.

Where a manner is still to be chosen, `data` has `success[choice][manner]`, `crisis[manner]` and
`beats[manner]`, for one throw. Elsewhere the three are plain numbers. A free roll has the price of
each of the usual dice.
"""

from functools import lru_cache
from typing import Any

from dreamtable.core.fields import Choice, Field, choice
from dreamtable.core.offers import Offer, offer
from dreamtable.games.dreamscapes.model.agent import Agent, Call, Roll, Stats
from dreamtable.games.dreamscapes.model.checks import NO_DEFENCE, Manner
from dreamtable.games.dreamscapes.model.heart import Bands, after_half_rest, crisis_need
from dreamtable.games.dreamscapes.model.memo import remembered
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.queries import can_reroll, kind_of, manners_open
from dreamtable.games.dreamscapes.model.words import (
    ATTRIBUTE_USES,
    ATTRIBUTES,
    ROLLS,
    SAVE_USES,
    SAVES,
)
from dreamtable.games.dreamscapes.odds.roll import d20_button, dice_button
from dreamtable.games.dreamscapes.odds.throws import hitting
from dreamtable.games.dreamscapes.offers.parts import (
    EXPRESSION,
    ByManner,
    chances,
    dice_field,
    manner_field,
    passing,
    price,
)

Targets = tuple[tuple[str, str, int | None], ...]
"""Each standing foe's id, name and, if this agent knows it, Defence."""

_UNKNOWN = "Worked out as if nothing were negated: you do not know its Defence."
_TRAY = ("d4", "d6", "d8", "d10", "d12", "d20")


def turn(agent: Agent, kind: str, label: str, *fields: Field, **more: Any) -> Offer:
    """An offer that play is waiting on, good until this agent's own next move."""
    return offer(kind, label, *fields, moment=agent.moment, subject=agent.id, group="turn", **more)


def _d20_data(sitting: DreamSitting, agent: Agent, manners: tuple[Manner, ...]) -> dict[str, Any]:
    return price(agent.stats.bands, agent.heart_rate, manners, sitting.options["spare_die"])


def dice_data(agent: Agent, dice: str) -> dict[str, Any]:
    """The price of a damage or ability roll."""
    return _dice_price(agent.stats.bands, agent.heart_rate, dice)


def _dice_price(bands: Bands, rate: int, dice: str) -> dict[str, Any]:
    odds = dice_button(bands, rate, dice)
    return {"dice": dice, "crisis": odds.crisis, "beats": odds.mean_beats}


@lru_cache(maxsize=4096)
def _tray(bands: Bands, rate: int) -> dict[str, Any]:
    return {die: _dice_price(bands, rate, die) for die in _TRAY}


@remembered
def _scores(
    stats: Stats, kind: str, manners: tuple[Manner, ...]
) -> tuple[Field, dict[str, ByManner]]:
    names, uses, sign = (
        (SAVES, SAVE_USES, "+") if kind == "save" else (ATTRIBUTES, ATTRIBUTE_USES, "")
    )
    choices = (Choice(id, f"{names[id]} {stats.scores[id]}{sign}", uses[id]) for id in names)
    success = {id: chances(passing(id, stats.scores[id]), manners) for id in names}
    return choice(kind, kind.title(), choices), success


def _roll_for(sitting: DreamSitting, agent: Agent, kind: str, label: str) -> Offer:
    manners = manners_open(sitting.pack, agent, kind)
    which, success = _scores(agent.stats, kind, manners)
    return offer(
        f"roll_{kind}",
        label,
        which,
        manner_field(manners),
        *dice_field(sitting),
        moment=agent.moment,
        subject=agent.id,
        data={"success": success, **_d20_data(sitting, agent, manners)},
    )


def _answer(sitting: DreamSitting, agent: Agent, call: Call) -> Offer:
    manners = manners_open(sitting.pack, agent, kind_of(call.what))
    success = chances(passing(call.what, agent.stats.scores[call.what]), manners)
    return offer(
        "answer_call",
        f"Roll {ROLLS[call.what]}",
        manner_field(manners),
        *dice_field(sitting),
        moment=f"{agent.moment}-{call.what}",
        subject=agent.id,
        group="turn",
        data={"success": {call.what: success}, **_d20_data(sitting, agent, manners)},
    )


def _rest(sitting: DreamSitting, agent: Agent, clock: int) -> list[Offer]:
    halves = sitting.options["rest"] == "half"
    after = after_half_rest(agent.stats.bands, agent.heart_rate)
    label = f"Rest: down to {after}" if halves else "Rest: down by a d20"
    fields = () if halves else dice_field(sitting)
    return [
        offer("rest", label, *fields, moment=clock, subject=agent.id, group="turn"),
        offer("skip_rest", "Stay as you are", moment=clock, subject=agent.id, group="turn"),
    ]


@remembered
def free_to_roll(sitting: DreamSitting, agent: Agent, clock: int) -> tuple[Offer, ...]:
    """What an agent with no roll pending can always do, after anything asked of them."""
    offers = [_answer(sitting, agent, agent.call)] if agent.call else []
    if agent.may_rest:
        offers += _rest(sitting, agent, clock)
    free, tray = (EXPRESSION, *dice_field(sitting)), _tray(agent.stats.bands, agent.heart_rate)
    return (
        *offers,
        _roll_for(sitting, agent, "attribute", "Roll an attribute"),
        _roll_for(sitting, agent, "save", "Roll a save"),
        offer(
            "roll_free", "Roll any dice", *free, moment=agent.moment, subject=agent.id, data=tray
        ),
    )


@remembered
def attack(sitting: DreamSitting, agent: Agent, targets: Targets, fighting: bool) -> Offer:
    """An attack. Its figures use a foe's Defence only if the agent knows it."""
    manners, to_hit = manners_open(sitting.pack, agent, "attack"), agent.stats.to_hit
    success = {id: chances(hitting(to_hit, at or NO_DEFENCE), manners) for id, _, at in targets}
    known = all(defence for *_, defence in targets)
    choices = (Choice(id, name, f"Defence {at}" if at else "") for id, name, at in targets)
    return offer(
        "attack",
        "Follow through" if agent.follow_through else "Attack",
        choice("target", "Target", choices),
        manner_field(manners),
        *dice_field(sitting),
        moment=agent.moment,
        subject=agent.id,
        group="turn" if fighting else "game",
        hint="" if known else _UNKNOWN,
        data={"success": success, **_d20_data(sitting, agent, manners), "defence_known": known},
    )


def damage(sitting: DreamSitting, agent: Agent, stands: bool) -> Offer:
    """The damage for a hit. If someone else has dropped the foe, it costs nothing to stand down."""
    dice = agent.stats.damage
    label = f"Roll damage: {dice}" if stands else "Your target is gone: take your action back"
    data = dice_data(agent, dice) if stands else None
    return turn(agent, "roll_damage", label, *dice_field(sitting), data=data)


def crisis(sitting: DreamSitting, agent: Agent) -> Offer:
    """The save that an agent in crisis must make."""
    need = crisis_need(sitting.pack.heart, agent.stats.scores["malfunction"], agent.crises)
    data = {"need": need, "success": chances(passing("malfunction", need), ("plain",))["plain"]}
    return turn(agent, "crisis_save", f"Crisis save: {need}+", *dice_field(sitting), data=data)


@remembered
def keep_or_reroll(
    sitting: DreamSitting, agent: Agent, stands: bool, defence: int | None
) -> tuple[Offer, ...]:
    """The choice over a pending roll. There is no rerolling at a foe who has gone."""
    roll = agent.pending
    assert roll
    keep = turn(agent, "keep", f"Keep the {roll.result}")
    if not stands or not can_reroll(sitting.pack, agent, roll.made_at, agent.heart_rate):
        return (keep,)
    hint = _UNKNOWN if roll.check.kind == "attack" and not defence else ""
    data = _reroll_data(sitting, agent, roll, defence)
    return keep, turn(agent, "reroll", "Reroll", *dice_field(sitting), hint=hint, data=data)


def _reroll_data(
    sitting: DreamSitting, agent: Agent, roll: Roll, defence: int | None
) -> dict[str, Any] | None:
    check = roll.check
    if check.dice:
        unpriced = check.kind == "free" and check.dice.removeprefix("1") not in _TRAY
        return None if unpriced else dice_data(agent, check.dice)
    attacking = check.kind == "attack"
    wins = (
        hitting(check.need, defence or NO_DEFENCE) if attacking else passing(check.what, check.need)
    )
    asked = (agent.stats.bands, agent.heart_rate, wins, check.manner, sitting.options["spare_die"])
    once, on = d20_button(*asked), d20_button(*asked, "failures")
    return {
        "success": once.success,
        "crisis": once.crisis,
        "beats": once.mean_beats,
        "pushing_on": {"success": on.success, "crisis": on.crisis, "beats": on.mean_beats},
        "defence_known": bool(defence) or not attacking,
    }
