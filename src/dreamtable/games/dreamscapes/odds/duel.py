"""One agent against one foe, to the finish. The agent attacks first and nobody flees.

Every throw raises Heart Rate, so one pass up the rates, for each crisis in turn, visits every
state once. A state's chances at each of the agent's HP lie side by side in one integer: one
addition moves them all, and a wound is a shift that drops those who fall off the end.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import count, islice, takewhile
from math import ceil, log2, prod

from msgspec import Struct

from dreamtable.core.chances import MOST_BITS, too_large
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.heart import (
    Bands,
    after_crisis,
    crisis_need,
    in_crisis,
    may_reroll,
)
from dreamtable.games.dreamscapes.odds.throws import (
    FACES,
    Reroll,
    Throws,
    d20_throws,
    damage_throws,
    hitting,
    saving,
    tallied,
)
from dreamtable.games.dreamscapes.schema.agents import Heart

_MOST_WORK = 6e10
"""Bits added in all: about three seconds."""


class Fighter(Struct, frozen=True):
    """One side's numbers. Only a foe has more than one attack."""

    hp: int
    to_hit: int
    defence: int
    damage: str
    attacks: int = 1


class Duel(Struct, frozen=True):
    """All that the odds of a duel depend on. `rate` is the agent's Heart Rate at the start."""

    agent: Fighter
    foe: Fighter
    heart: Heart
    bands: Bands
    rate: int
    malfunction: int
    manner: Manner = "plain"
    reroll: Reroll = "never"
    spare_die: str = "ignored"
    arrest: str = "save"


class DuelOdds(Struct, frozen=True):
    """`win`, `dropped` and `arrest` add up to 1. An arrest on the winning blow is an arrest."""

    win: Fraction
    dropped: Fraction
    arrest: Fraction
    crisis: Fraction
    """The chance of at least one crisis on the way."""


_ByRate = defaultdict[int, defaultdict[int, int]]
"""Heart Rate, then the foe's HP, then the packed chances."""


def duel_odds(duel: Duel) -> DuelOdds:
    """The exact odds, or a refusal before any work if they would take too long."""
    return _Sweep(duel).odds()


class _Sweep:
    def __init__(self, duel: Duel) -> None:
        self.duel = duel
        agent, foe = duel.agent, duel.foe
        self.attack = d20_throws(hitting(agent.to_hit, foe.defence), duel.manner, duel.spare_die)
        self.damage = damage_throws(agent.damage)
        self.wounds = _wounds(foe, agent)
        self.saves = _crisis_saves(duel)
        self.over = duel.bands.maximum + 1
        self.relieved = after_crisis(duel.heart, duel.bands)
        self.scale = self._common_denominator()
        self.bits = self.scale.bit_length()
        self.won = 0

    def odds(self) -> DuelOdds:
        ready, acted = _by_rate(), _by_rate()
        ready[self.duel.rate][self.duel.foe.hp] = self.scale << self.bits * (self.duel.agent.hp - 1)
        arrested, crises = 0, []
        for holding in [*self.saves, 0]:
            in_danger = self._climb(ready, acted)
            crises.append(sum(in_danger.values()))
            arrested += crises[-1] // len(FACES) * (len(FACES) - holding)
            ready, acted = _by_rate(), _by_rate()
            for foe_hp, chances in in_danger.items():
                acted[self.relieved][foe_hp] = chances // len(FACES) * holding
        win, arrest = self._chance(self.won), self._chance(arrested)
        return DuelOdds(win, 1 - win - arrest, arrest, self._chance(crises[0]))

    def _climb(self, ready: _ByRate, acted: _ByRate) -> dict[int, int]:
        """Fight on until the next crisis, and return those who reach it."""
        hit = _by_rate()
        for rate in range(min([*ready, *acted], default=self.over), self.over):
            self._roll_damage(rate, hit.pop(rate, {}), acted)
            self.won += acted[rate].pop(0, 0)
            for foe_hp, chances in acted.pop(rate).items():
                ready[rate][foe_hp] += self._wounded(chances)
            self._roll_attack(rate, ready.pop(rate, {}), ready, hit, acted)
        self._roll_damage(self.over, hit[self.over], acted)
        return acted[self.over]

    def _roll_attack(
        self, rate: int, states: dict[int, int], ready: _ByRate, hit: _ByRate, acted: _ByRate
    ) -> None:
        shares = [(foe_hp, chances // self.attack.total) for foe_hp, chances in states.items()]
        rerolls = self.duel.reroll == "failures"
        for beats, hits, ways in self.attack.falls:
            again = rerolls and may_reroll(self.duel.bands, rate, rate + beats)
            into = (hit if hits else ready if again else acted)[self._capped(rate + beats)]
            for foe_hp, share in shares:
                into[foe_hp] += share if ways == 1 else share * ways

    def _roll_damage(self, rate: int, states: dict[int, int], acted: _ByRate) -> None:
        shares = [(foe_hp, chances // self.damage.total) for foe_hp, chances in states.items()]
        for beats, amount, ways in self.damage.falls:
            into = acted[self._capped(rate + beats)]
            for foe_hp, share in shares:
                into[max(foe_hp - amount, 0)] += share if ways == 1 else share * ways

    def _wounded(self, chances: int) -> int:
        for _ in range(self.duel.foe.attacks):
            share, chances = chances // self.wounds.total, 0
            for _, amount, ways in self.wounds.falls:
                left = share >> self.bits * amount
                chances += left if ways == 1 else left * ways
        return chances

    def _capped(self, rate: int) -> int:
        return self.over if in_crisis(self.duel.bands, rate) else rate

    def _chance(self, packed: int) -> Fraction:
        mask = (1 << self.bits) - 1
        ways = sum(packed >> self.bits * place & mask for place in range(self.duel.agent.hp))
        return Fraction(ways, self.scale)

    def _common_denominator(self) -> int:
        """Enough of each throw's total that every division in the longest fight is exact."""
        agent, foe = self.duel.agent, self.duel.foe
        rates = self.over - self.duel.rate + len(self.saves) * (self.over - self.relieved)
        rounds = ceil(rates / self.attack.falls[0].beats) + len(self.saves)
        hits = min(rounds, ceil(foe.hp / self.damage.falls[0].result))
        powers = [
            (self.attack.total, rounds),
            (self.wounds.total, rounds * foe.attacks),
            (self.damage.total, hits),
            (len(FACES), len(self.saves) + 1),
        ]
        bits = sum(log2(total) * power for total, power in powers)
        steps = len(self.attack.falls) + len(self.damage.falls)
        steps += (len(self.wounds.falls) + 4) * foe.attacks
        if bits > MOST_BITS or rates * foe.hp * steps * (agent.hp * bits + 2000) > _MOST_WORK:
            raise too_large(
                "That duel", "Ask with fewer HP or attacks, or use dreamtable simulate."
            )
        return prod(total**power for total, power in powers)


def _by_rate() -> _ByRate:
    return defaultdict(lambda: defaultdict(int))


def _wounds(foe: Fighter, agent: Fighter) -> Throws:
    """The HP that one of the foe's attacks takes. The GM's dice add no beats."""
    hits, damage = len(hitting(foe.to_hit, agent.defence)), damage_throws(foe.damage)
    missed = ((0, 0), (len(FACES) - hits) * damage.total)
    return tallied([missed, *(((0, amount), hits * ways) for _, amount, ways in damage.falls)])


def _crisis_saves(duel: Duel) -> list[int]:
    """How many faces hold on, for each crisis that can be survived."""
    if duel.arrest == "instant":
        return []
    needs = (crisis_need(duel.heart, duel.malfunction, earlier) for earlier in count())
    saves = list(islice(takewhile(bool, (len(saving(need)) for need in needs)), len(FACES) + 1))
    if len(saves) > len(FACES):
        raise too_large(
            "A duel in which crisis saves never get harder",
            "Ask with arrest set to instant, or use dreamtable simulate.",
        )
    return saves
