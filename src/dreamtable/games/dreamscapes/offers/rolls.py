"""An agent's rolls, each with its odds.

In `data`, `key` is a short name for a roll's key, and `prompt` is what is being asked for.
"""

from functools import lru_cache
from typing import Any

from dreamtable.core.fields import Choice, Field, choice
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, joined, msg
from dreamtable.core.offers import Offer, at_moment, offer
from dreamtable.games.dreamscapes.model.agent import Agent, Call, Roll, Stats
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.heart import after_half_rest, crisis_need, in_crisis
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.queries import (
    can_reroll,
    kind_of,
    manners_for,
    manners_open,
)
from dreamtable.games.dreamscapes.model.words import (
    ATTRIBUTE_USES,
    ATTRIBUTES,
    MANNER_NAMES,
    ROLLS,
    SAVE_USES,
    SAVES,
    scored,
)
from dreamtable.games.dreamscapes.odds.button import Roller
from dreamtable.games.dreamscapes.offers import figures
from dreamtable.games.dreamscapes.offers.figures import Faces, Figures, Terms
from dreamtable.games.dreamscapes.offers.parts import EXPRESSION, dice_field, manner_field
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

Targets = tuple[tuple[str, str, int | None], ...]
"""Each standing foe's id, name and, if this agent knows it, Defence."""

Ways = tuple[Choice, ...]
"""The approaches to a roll that has been called for, by manner. Empty if they have no price."""

_UNKNOWN = msg("Worked out as if nothing were negated: you do not know its Defence.")
_WITH_DAMAGE = msg("The price counts the damage that a hit would make you roll.")
_WITH_REROLLS = msg("The figures count the rerolls that your standing orders would make.")
_NO_TIME = msg("There is no time left to be Careful.")
_TRAY = ("d4", "d6", "d8", "d10", "d12", "d20")
_KINDS = {
    "attribute": (msg("Roll an attribute"), msg("Attribute"), ATTRIBUTES),
    "save": (msg("Roll a save"), msg("Save"), SAVES),
}


def own(agent: Agent, kind: str, label: Text, *fields: Field, **more: Any) -> Offer:
    """An offer that is good until this agent's own next move."""
    return offer(kind, label, *fields, moment=agent.moment, subject=agent.id, **more)


def _owed(agent: Agent, kind: str, label: Text, *fields: Field, **more: Any) -> Offer:
    return own(agent, kind, label, *fields, group="turn", place="owed", **more)


def _small_print(roller: Roller, *hints: Text) -> Text:
    return _joined(*hints, "" if roller.rerolls == "never" else _WITH_REROLLS)


@lru_cache(maxsize=256)
def _joined(*hints: Text) -> Text:
    return joined(*hints) if any(hints) else ""


@lru_cache(maxsize=4096)
def _tray(roller: Roller, rate: int) -> Figures:
    """The price of each of the usual dice. No standing orders reroll these."""
    return {die: figures.dice_figures(roller._replace(rerolls="never"), rate, die) for die in _TRAY}


@lru_cache(maxsize=1024)
def _score(what: str, need: int) -> tuple[Choice, tuple[str, Faces]]:
    name: Text
    if what in SAVES:
        name, use = msg("{save} {need}+", save=SAVES[what], need=need), SAVE_USES[what]
    else:
        name, use = scored(what, need), ATTRIBUTE_USES[what]
    return Choice(what, name, use), (what, figures.passing(what, need))


def _priced(manners: tuple[Manner, ...], ways: Ways) -> tuple[Manner, ...]:
    return tuple(manner for manner in manners if any(way.value == manner for way in ways))


@remembered
def _roll_for(
    sitting: DreamSitting,
    agent: str,
    scores: tuple[int, ...],
    terms: Terms,
    kind: str,
    manners: tuple[Manner, ...],
    owed: str,
) -> Offer:
    label, key, names = _KINDS[kind]
    choices, faces = zip(*map(_score, names, scores), strict=True)
    which = choice(kind, key, choices)
    fields = which, manner_field(manners), *dice_field(sitting)
    data = figures.grid(*terms, faces, manners) | {"key": which.label}
    hint = _small_print(terms[0])
    if owed:
        answers = msg("{roll} is the roll that you owe, at its price.", roll=ROLLS[owed])
        hint = _small_print(terms[0], answers)
    return offer(f"roll_{kind}", label, *fields, subject=agent, data=data, hint=hint, place="keys")


@remembered
def _roll_any(sitting: DreamSitting, agent: str, terms: Terms) -> Offer:
    label, fields = msg("Roll any dice"), (EXPRESSION, *dice_field(sitting))
    data = _tray(*terms) | {"key": EXPRESSION.label}
    return offer("roll_free", label, *fields, subject=agent, data=data, place="keys")


def _answer(sitting: DreamSitting, agent: Agent, roller: Roller, call: Call, ways: Ways) -> Offer:
    """The roll that was called for. Only its `safest` manners are fit to be bright."""
    kind, need = kind_of(call.what), agent.stats.scores[call.what]
    manners, name = manners_open(sitting.pack, agent, kind), ROLLS[call.what]
    if ways:
        manners = _priced(manners, ways)
    faces = ((call.what, figures.passing(call.what, need)),)
    data = figures.grid(*figures.for_a_d20(roller, agent.heart_rate), faces, manners)
    least = min(data["crisis"].values())
    prompt = (
        msg("Roll {what}: {need} or more", what=name, need=need)
        if kind == "save"
        else msg("Roll {what}: {need} or under", what=name, need=need)
    )
    field, safest = manner_field(manners), [m for m in manners if data["crisis"][m] == least]
    if ways:
        each = (
            Choice(
                way.value,
                MANNER_NAMES[way.value],
                msg("{approach}. {terms}", approach=way.label, terms=way.hint),
            )
            for way in ways
        )
        field, safest = choice("manner", field.label, each, default=manners[0]), safest[:1]
        data = data | {"approaches": {w.value: {"text": w.label, "terms": w.hint} for w in ways}}
    return offer(
        "answer_call",
        msg("Roll {what}", what=name),
        field,
        *dice_field(sitting),
        moment=f"{agent.moment}-{call.what}",
        subject=agent.id,
        group="turn",
        hint=_small_print(roller, _NO_TIME if ways and "careful" not in manners else ""),
        data=data | {"safest": safest, "prompt": prompt},
        place="owed",
        bright=True,
    )


def _rest(sitting: DreamSitting, agent: Agent, clock: int) -> list[Offer]:
    halves = sitting.options["rest"] == "half"
    after = after_half_rest(agent.stats.bands, agent.heart_rate)
    label = msg("Rest: down to {rate}", rate=after) if halves else msg("Rest: down by a d20")
    fields = () if halves else dice_field(sitting)
    both: dict[str, Any] = {"moment": clock, "subject": agent.id, "group": "turn", "place": "owed"}
    data = {"prompt": msg("The team stops for breath.")}
    return [
        offer("rest", label, *fields, data=data, bright=True, **both),
        offer("skip_rest", msg("Stay as you are"), **both),
    ]


def free_to_roll(
    sitting: DreamSitting, agent: Agent, roller: Roller, clock: int, ways: Ways
) -> list[Offer]:
    """What an agent with no roll pending can always do, after anything asked of them."""
    call, terms = agent.call, figures.for_a_d20(roller, agent.heart_rate)
    offers = [_answer(sitting, agent, roller, call, ways)] if call else []
    if agent.may_rest:
        offers += _rest(sitting, agent, clock)
    keys = _keys(sitting, agent.id, agent.stats, terms, agent.conditions, call, ways)
    return offers + at_moment(agent.moment, *keys)


@remembered
def _keys(
    sitting: DreamSitting,
    agent: str,
    stats: Stats,
    terms: Terms,
    conditions: tuple[str, ...],
    call: Call | None,
    ways: Ways,
) -> list[Offer]:
    keys = []
    for kind, (_, _, names) in _KINDS.items():
        manners, owed = manners_for(sitting.pack, conditions, call, kind), ""
        if ways and call and kind_of(call.what) == kind:
            manners, owed = _priced(manners, ways), call.what
        scores = tuple([stats.scores[name] for name in names])
        keys.append(_roll_for(sitting, agent, scores, terms, kind, manners, owed))
    return [*keys, _roll_any(sitting, agent, terms)]


def attack(
    sitting: DreamSitting, agent: Agent, roller: Roller, targets: Targets, fighting: bool
) -> Offer:
    """An attack, with no moment. Its figures use a foe's Defence only if the agent knows it."""
    stats, manners = agent.stats, manners_open(sitting.pack, agent, "attack")
    terms = figures.for_a_d20(roller, agent.heart_rate, stats.damage)
    again = agent.follow_through
    return _attack(
        sitting, agent.id, stats.to_hit, stats.damage, terms, manners, targets, fighting, again
    )


@remembered
def _attack(
    sitting: DreamSitting,
    agent: str,
    to_hit: int,
    damage: str,
    terms: Terms,
    manners: tuple[Manner, ...],
    targets: Targets,
    fighting: bool,
    again: bool,
) -> Offer:
    pack, roller = sitting.pack, terms[0]
    faces = tuple([(id, figures.hits(pack, roller, to_hit, at)) for id, _, at in targets])
    which, known = _target_field(pack, targets)
    return offer(
        "attack",
        msg("Follow through") if again else msg("Attack"),
        which,
        manner_field(manners),
        *dice_field(sitting),
        subject=agent,
        group="turn" if fighting else "game",
        hint=_small_print(roller, _WITH_DAMAGE, "" if known else _UNKNOWN),
        data=figures.grid(*terms, faces, manners, damage) | {"defence_known": known},
        place="fight" if fighting else "keys",
        bright=fighting,
    )


@remembered
def _target_field(pack: DreamscapesPack, targets: Targets) -> tuple[Field, bool]:
    """The choice of a target, and whether every Defence is known."""
    choices = (
        Choice(id, name, msg("Defence {defence}", defence=at) if at else "")
        for id, name, at in targets
    )
    return choice("target", msg("Target"), choices), all(at for *_, at in targets)


def damage(sitting: DreamSitting, agent: Agent, roller: Roller, stands: bool) -> Offer:
    """The damage for a hit. If someone else has dropped the foe, it costs nothing to stand down."""
    label, data = msg("Your target is gone: take your action back"), None
    if stands:
        label = msg("Roll damage: {dice}", dice=agent.stats.damage)
        data = figures.dice_figures(roller, agent.heart_rate, agent.stats.damage)
    return _owed(agent, "roll_damage", label, *dice_field(sitting), data=data, bright=True)


def crisis(sitting: DreamSitting, agent: Agent) -> Offer:
    """The save that an agent in crisis must make."""
    need = crisis_need(sitting.pack.heart, agent.stats.scores["malfunction"], agent.crises)
    hint = msg(
        "{rate} is past your maximum of {maximum}. Hold on, or your heart stops.",
        rate=agent.heart_rate,
        maximum=agent.stats.bands.maximum,
    )
    data = {"need": need, "success": figures.chance(figures.passing("malfunction", need))}
    label, fields = msg("Crisis save: {need}+", need=need), dice_field(sitting)
    return _owed(agent, "crisis_save", label, *fields, hint=hint, data=data, bright=True)


def keep_or_reroll(
    sitting: DreamSitting, agent: Agent, roller: Roller, stands: bool, defence: int | None
) -> tuple[Offer, ...]:
    """The choice over a pending roll. There is no rerolling at a foe who has gone."""
    roll, rate = agent.pending, agent.heart_rate
    assert roll
    attacking = roll.check.kind == "attack"
    price: Figures = {"crisis": float(in_crisis(agent.stats.bands, rate)), "beats": 0}
    if attacking and roll.succeeded and stands:
        price = figures.dice_figures(roller, rate, agent.stats.damage)
    label = msg("Keep the {result}", result=roll.result)
    if not stands or not can_reroll(sitting.pack, agent, roll.made_at, rate):
        return (_owed(agent, "keep", label, data=price, bright=True),)
    data = _reroll_figures(sitting, agent, roller, roll, defence)
    hint = _small_print(roller, _UNKNOWN if attacking and not defence else "")
    safe = bool(data and roll.outcome and not roll.succeeded and not data["crisis"])
    fields = dice_field(sitting)
    return (
        _owed(agent, "keep", label, data=price, bright=not safe),
        _owed(agent, "reroll", msg("Reroll"), *fields, hint=hint, data=data, bright=safe),
    )


def _reroll_figures(
    sitting: DreamSitting, agent: Agent, roller: Roller, roll: Roll, defence: int | None
) -> Figures | None:
    check, rate = roll.check, agent.heart_rate
    if check.kind == "free":
        return _tray(*figures.for_a_d20(roller, rate)).get(check.dice.removeprefix("1"))
    if check.dice:
        return figures.dice_figures(roller, rate, check.dice)
    attacking = check.kind == "attack"
    faces, damage = figures.passing(check.what, check.need), ""
    if attacking:
        faces, damage = figures.hits(sitting.pack, roller, check.need, defence), agent.stats.damage
    asked = roller, rate, faces, check.manner, damage
    return figures.d20_figures(*asked) | {
        "pushing_on": figures.d20_figures(*asked, pushing_on=True),
        "defence_known": bool(defence) or not attacking,
    }
