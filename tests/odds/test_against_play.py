"""The exact odds, held to seeded play through the games' own offers and rules."""

from functools import reduce
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest

from dreamtable import odds
from dreamtable.catalogue import game_named
from dreamtable.core.fields import read_values
from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model.heart import in_optimum
from dreamtable.packs import builtin
from dreamtable.table.engine import Engine
from tests.support.dreamscapes import GM, PACK, mission_with


class Replay:
    """Plays on from where a table stands, as many times as asked."""

    def __init__(self, table):
        self.game, self.sitting, self.dice = table.game, table.membership.sitting, Random(1)
        self.start = self.state = table.position.play

    def runs(self, count):
        for _ in range(count):
            self.state = self.start
            yield

    def do(self, seat, kind, **values):
        """Make this move if it is on offer, and say whether it was."""
        for offer in self.game.offers(self.state, self.sitting, seat):
            if offer.kind == kind:
                command = Command(kind, offer.subject, read_values(offer.fields, values))
                events = self.game.decide(self.state, self.sitting, seat, command, self.dice)
                self.state = reduce(self.game.evolve, events, self.state)
                return True
        return False

    @property
    def agent(self):
        return self.state.agents[0]

    def settle(self, seat, reroll="never"):
        while roll := self.agent.pending:
            failed = roll.outcome and not roll.succeeded
            assert self.do(seat, "reroll" if failed and reroll == "failures" else "keep")


def assert_near(samples, exact):
    """Within four standard errors."""
    assert abs(mean(samples) - exact) <= 4 * stdev(samples) / sqrt(len(samples))


def test_rolls_to_a_crisis():
    session, seat = mission_with("security")
    play, rolls, in_band = Replay(session.table), [], []
    for _ in play.runs(400):
        made_at = []
        while play.agent.status == "active":
            made_at.append(play.agent.heart_rate)
            play.do(seat, "roll_attribute", attribute="willpower")
            play.settle(seat)
        rolls.append(len(made_at))
        in_band.append(sum(in_optimum(play.agent.stats.bands, rate) for rate in made_at))
    answer = odds.heart(age=28, resting=70)
    assert_near(rolls, answer.mean_rolls_to_crisis)
    assert_near(in_band, answer.mean_rolls_in_optimum)


def test_one_roll_with_its_rerolls():
    session, seat = mission_with("security", spare_die="counts")
    session.set(seat, heart_rate=120)
    play, ends = Replay(session.table), []
    for _ in play.runs(1500):
        play.do(seat, "roll_attribute", attribute="willpower", manner="reckless")
        play.settle(seat, "failures")
        agent = play.agent
        passed = agent.trace[-1].outcome == "success"
        ends.append((passed, agent.status == "crisis", agent.heart_rate - 120))
    answer = odds.roll(
        age=28, heart_rate=120, under=11, manner="reckless", reroll="failures", spare_die="counts"
    )
    exact = answer.success, answer.crisis, answer.mean_beats
    for samples, expected in zip(zip(*ends, strict=True), exact, strict=True):
        assert_near(samples, expected)


@pytest.mark.parametrize(("tier", "reroll"), [("elite", "never"), ("boss", "failures")])
def test_a_duel(tier, reroll):
    session, seat = mission_with("support")
    session.set(seat, heart_rate=125)
    stayers = (id for id, foe in PACK.foes.items() if foe.behaviour.flees in ("never", "alone"))
    foe = next(id for id in stayers if PACK.foes[id].tier == tier)
    session.do(GM, "add_foe", foe=foe, count=1)
    session.do(GM, "correct_foe", foe="f1", hp=6)
    play, ends = Replay(session.table), []
    for _ in play.runs(800):
        while play.agent.in_dream and play.state.stands("f1"):
            assert play.do(seat, "attack", target="f1")
            play.settle(seat, reroll)
            if play.agent.hit:
                play.do(seat, "roll_damage")
                play.settle(seat)
            if play.agent.status == "crisis":
                play.do(seat, "crisis_save")
            if play.agent.in_dream and play.state.stands("f1"):
                play.do(GM, "foes_act")
        ends.append(play.agent.status)
    answer = odds.duel(agent="support", foe=foe, age=28, heart_rate=125, foe_hp=6, reroll=reroll)
    exact = {"active": answer.win, "ejected": answer.dropped, "arrest": answer.arrest}
    for status, chance in exact.items():
        assert_near([end == status for end in ends], chance)


def test_the_endings_of_tears_in_rain():
    table = Engine(game_named("tears-in-rain"), builtin("tears-in-rain"))
    table.adopt(table.open("Ana", {}))
    for name in ("Bo", "Cy"):
        table.adopt(table.join(name))
    play, ends = Replay(table), []
    seats = play.sitting.seats
    assert play.do(seats[0], "start") and all(play.do(seat, "choose_apparition") for seat in seats)
    play.start = play.state
    for _ in play.runs(400):
        scenes = 0
        while play.game.stage(play.state) != "ended":
            [effort] = play.dice.choices(["positive", "neutral", "negative"], [3, 2, 2])
            assert any(play.do(seat, "frame_scene") for seat in seats)
            assert any(play.do(seat, "judge", effort=effort) for seat in seats)
            any(play.do(seat, "extinguish") for seat in seats)
            scenes += 1
        ends.append("slumber" if play.game.view(play.state, play.sitting).candles_lit else scenes)
    answer = odds.tears(weights="3,2,2")
    exact = {"slumber": answer.slumber, **answer.death_by_scene}
    assert set(ends) <= set(exact)
    for ending in ("slumber", 6, 7, 8, 9):
        assert_near([end == ending for end in ends], exact[ending])
