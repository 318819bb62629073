"""Each foe's own rule, under a GM who lets the foes act as written."""

from typing import get_args

import pytest

from dreamtable.games.dreamscapes.schema.foes import FoeRule, RuleKind
from tests.support.dreamscapes import GM, PACK, mission_with


def facing(foe, count=1, **numbers):
    game, seat = mission_with("security")
    game.do(seat, "standing_orders", rerolls="never")
    game.do(GM, "add_foe", foe=foe, count=count)
    if numbers:
        game.set(seat, **numbers)
    return game, seat


def foes_roll(game, *faces):
    game.dice.faces = list(faces)
    game.do(GM, "foes_act")


def test_no_two_foes_share_a_rule_and_every_kind_is_used():
    rules = [(foe.rule.kind, foe.rule.effect) for foe in PACK.foes.values()]
    assert len(set(rules)) == len(rules)
    assert {kind for kind, _ in rules} == set(get_args(RuleKind))


@pytest.mark.parametrize("foe", PACK.foes)
def test_players_are_told_the_rule(foe):
    game, seat = facing(foe)
    assert PACK.foes[foe].rule.name in game.told(seat)
    assert PACK.foes[foe].want not in game.shown(seat)


@pytest.mark.parametrize("kind", ["inflicts", "gives"])
def test_a_rule_that_lacks_its_object_is_refused(kind):
    with pytest.raises(ValueError, match=kind):
        FoeRule("Odd", kind)


@pytest.mark.parametrize(
    ("foe", "before", "faces", "hp", "rate"),
    [
        ("gull", {}, (12, 2), 14, 76),
        ("sheep", {"heart_rate": 100}, (12, 2), 14, 85),
        ("invigilator", {}, (1,), 16, 73),
        ("nanny", {"heart_rate": 144}, (12, 2), 14, 144),
        ("nanny", {"heart_rate": 145}, (12, 2), 11, 145),
        ("dentist", {}, (12, 2), 14, 70),
        ("dentist", {"hp": 15}, (12, 2), 11, 70),
        ("wallflower", {}, (8, 2), 16, 70),
        ("wallflower", {"heart_rate": 88}, (8, 2), 14, 88),
        ("raincoat", {}, (12, 2), 16, 70),
    ],
)
def test_what_a_foes_turn_does(foe, before, faces, hp, rate):
    game, seat = facing(foe, **before)
    foes_roll(game, *faces)
    assert (game.agent(seat).hp, game.agent(seat).heart_rate) == (hp, rate)


@pytest.mark.parametrize(("count", "face", "hits"), [(3, 8, False), (4, 8, True), (6, 7, False)])
def test_a_swarm_hits_more_easily(count, face, hits):
    game, seat = facing("milk-tooth", count)
    foes_roll(game, *([face, 1] if hits else [face]) * count)
    assert game.agent(seat).hp == 16 - hits * count


def test_a_mirror_hits_with_the_victims_die():
    game, _ = facing("understudy")
    sides, fair = [], game.dice.randint
    game.dice.randint = lambda low, high: (sides.append(high), fair(low, high))[1]
    foes_roll(game, 12, 1)
    assert sides == [20, 8]


def test_rising_damage_a_condition_and_lost_time():
    game, seat = facing("gale")
    foes_roll(game, 1, 1)
    foes_roll(game, 12, 1, 1)
    assert game.agent(seat).hp == 14
    game, seat = facing("stenographer")
    foes_roll(game, 12, 1)
    assert game.agent(seat).conditions == ("on-record",)
    game, seat = facing("milkman")
    foes_roll(game, 1, 1)
    assert game.view.mission.delays == 1


def test_dread_comes_once_a_round_however_the_gm_plays_it():
    game, seat = facing("invigilator", 2)
    game.do(GM, "foe_attack", foe="f1", target="a1", dice="1")
    foes_roll(game, 1)
    assert game.agent(seat).heart_rate == 73


@pytest.mark.parametrize(
    ("foe", "rolled", "lost"),
    [("removal-man", 3, 2), ("removal-man", 1, 1), ("auditor", 2, 0), ("auditor", 3, 3)],
)
def test_damage_that_is_turned_aside(foe, rolled, lost):
    game, seat = facing(foe)
    game.do(seat, "attack", target="f1", dice="14")
    game.do(seat, "roll_damage", dice=str(rolled))
    assert game.view.foes[0].wounds == lost


def test_one_feeds_on_the_beats_of_a_failed_attack():
    game, seat = facing("hostess")
    game.do(seat, "attack", target="f1", dice="14")
    game.do(seat, "roll_damage", dice="8")
    foes_roll(game, 1, 1)
    game.do(seat, "attack", target="f1", dice="19")
    assert (game.view.foes[0].wounds, game.state.threats["f1"].hp) == (5, 13)


@pytest.mark.parametrize(("manner", "dice", "hp"), [("reckless", "1 2", 14), ("plain", "2", 16)])
def test_one_punishes_a_reckless_miss(manner, dice, hp):
    game, seat = facing("usherette")
    game.do(seat, "attack", target="f1", manner=manner, dice=dice)
    assert game.agent(seat).hp == hp


@pytest.mark.parametrize(("rate", "seen"), [(87, False), (88, True), (144, True), (145, False)])
def test_one_can_be_seen_only_in_optimum(rate, seen):
    game, seat = facing("attache", heart_rate=rate)
    assert ("attack" in game.kinds(seat)) == seen


def test_one_has_to_be_hit_twice():
    game, seat = facing("inspector")
    game.do(seat, "attack", target="f1", dice="14")
    assert "roll_damage" not in game.kinds(seat)
    game.do(seat, "attack", target="f1", dice="14")
    assert "roll_damage" in game.kinds(seat)


def test_one_guards_the_rest():
    game, seat = facing("gull")
    game.do(GM, "add_foe", foe="night-porter")
    assert game.choices(seat, "attack", "target") == ["f2"]


def test_a_resident_does_one_favour():
    game, seat = facing("tea-lady", heart_rate=120)
    game.do(GM, "grant_favour")
    assert (game.agent(seat).heart_rate, "grant_favour" in game.kinds(GM)) == (105, False)
