"""The odds that an offer carries in its `data`.

Where a manner is still to be chosen, they are `success[choice][manner]`, `crisis[manner]` and
`beats[manner]`. If the price also depends on the choice, those two are the dearest, and
`by_choice` has each choice's own. Elsewhere the three are plain numbers.
"""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.checks import NO_DEFENCE, Manner
from dreamtable.games.dreamscapes.model.heart import Bands
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.orders import most_beats, most_d20_beats
from dreamtable.games.dreamscapes.model.queries import suffers
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.odds.button import (
    Rerolls,
    Roller,
    d20_button,
    dice_button,
    simplest,
)
from dreamtable.games.dreamscapes.odds.throws import Passing, hitting, saving, under
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

Figures = dict[str, Any]
Terms = tuple[Roller, int]
"""Who is rolling, and at what Heart Rate."""
Faces = tuple[Passing, ...]
"""The faces that succeed, as far as the agent knows, and then any others that it may really be."""

_REROLLS: dict[str | None, Rerolls] = {"safe": "safe", "always": "always"}
_ANY_NEED = frozenset[int]()


def roller_of(state: State, sitting: DreamSitting, agent: Agent) -> Roller:
    """An agent as the odds see them."""
    rerolls = _REROLLS.get(state.standing_orders.get(agent.seat), "never")
    if rerolls != "never" and suffers(sitting.pack, agent, "no_reroll"):
        rerolls = "never"
    return _roller(agent.stats.bands, sitting.options["spare_die"], rerolls)


@lru_cache(maxsize=4096)
def _roller(bands: Bands, spare_die: str, rerolls: Rerolls) -> Roller:
    # No roll depends on the resting rate, so agents of one age share their odds.
    return Roller(replace(bands, resting=0), spare_die, rerolls)


def for_a_d20(roller: Roller, rate: int, damage: str = "") -> Terms:
    """The simplest terms for a d20 in any manner, and for the damage that would follow."""
    return simplest(roller, rate, most_d20_beats("reckless", roller.spare_die, damage))


def for_dice(roller: Roller, rate: int, dice: str) -> Terms:
    """The simplest terms for a damage or ability roll."""
    return simplest(roller, rate, most_beats(dice))


def passing(what: str, need: int) -> Faces:
    """The faces that pass an attribute roll or a save."""
    return (under(need) if what in ATTRIBUTES else saving(need),)


def hits(pack: DreamscapesPack, roller: Roller, to_hit: int, defence: int | None) -> Faces:
    """The faces that hit. A hidden Defence can only raise the price by forcing rerolls."""
    if defence or roller.rerolls == "never":
        return (hitting(to_hit, defence or NO_DEFENCE),)
    defences = {t.defence for t in pack.tiers.values()} | {f.defence for f in pack.foes.values()}
    return (hitting(to_hit), *(hitting(to_hit, at) for at in sorted(filter(None, defences))))


def d20_figures(
    roller: Roller,
    rate: int,
    faces: Faces,
    manner: Manner,
    damage: str = "",
    pushing_on: bool = False,
) -> Figures:
    """One d20 roll. Its chance of a crisis is the worst that it may really be."""
    if not pushing_on:
        roller, rate = for_a_d20(roller, rate, damage)
    odds = [d20_button(roller, rate, each, manner, damage, pushing_on) for each in faces]
    crisis = max(each.crisis for each in odds)
    return {"success": odds[0].success, "crisis": crisis, "beats": odds[0].mean_beats}


def dice_figures(roller: Roller, rate: int, dice: str) -> Figures:
    """A damage or ability roll."""
    odds = dice_button(*for_dice(roller, rate, dice), dice)
    return {"dice": dice, "crisis": odds.crisis, "beats": odds.mean_beats}


@lru_cache(maxsize=16_384)
def grid(
    roller: Roller,
    rate: int,
    choices: tuple[tuple[str, Faces], ...],
    manners: tuple[Manner, ...],
    damage: str = "",
) -> Figures:
    """Every choice in every manner."""
    if roller.rerolls == "never" and not damage:
        return {"success": _one_throw(choices, manners), **_price(roller, rate, manners)}
    cells = {
        id: {manner: d20_figures(roller, rate, faces, manner, damage) for manner in manners}
        for id, faces in choices
    }
    prices = {
        id: {name: _filed(row, name) for name in ("crisis", "beats")} for id, row in cells.items()
    }
    dearest = {
        name: {manner: max(row[name][manner] for row in prices.values()) for manner in manners}
        for name in ("crisis", "beats")
    }
    figures: Figures = {"success": {id: _filed(row, "success") for id, row in cells.items()}}
    alike = all(price == dearest for price in prices.values())
    return figures | dearest | ({} if alike else {"by_choice": prices})


def _filed(row: dict[Manner, Figures], name: str) -> dict[Manner, float]:
    return {manner: cell[name] for manner, cell in row.items()}


def chance(faces: Faces, manner: Manner = "plain") -> float:
    """The chance of success in one throw, which no Heart Rate changes."""
    return d20_button(Roller(Bands(0, 0, 0, 0)), 0, faces[0], manner).success


@lru_cache(maxsize=4096)
def _one_throw(choices: tuple[tuple[str, Faces], ...], manners: tuple[Manner, ...]) -> Figures:
    return {id: {manner: chance(faces, manner) for manner in manners} for id, faces in choices}


@lru_cache(maxsize=16_384)
def _price(roller: Roller, rate: int, manners: tuple[Manner, ...]) -> Figures:
    """With nothing to follow it, a throw costs the same whatever it needs."""
    row = {manner: d20_figures(roller, rate, (_ANY_NEED,), manner) for manner in manners}
    return {name: _filed(row, name) for name in ("crisis", "beats")}
