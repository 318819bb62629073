"""Fights, and each class's abilities."""

import pytest

from dreamtable.core.refusal import Refusal
from tests.support.dreamscapes import GM, Session, mission_with


def hit(game, seat, foe, damage):
    game.do(seat, "attack", target=foe, dice="14")
    game.do(seat, "roll_damage", dice=str(damage))
    if "keep" in game.kinds(seat):
        game.do(seat, "keep")


def test_follow_through_chains_and_the_last_foe_ends_the_fight():
    game, ana, bo = mission_with("security", "support")
    game.do(GM, "add_foe", foe="gull", count=3)
    hit(game, bo, "f1", 3)
    assert "attack" not in game.kinds(bo)
    assert "call_rest" not in game.kinds(GM)
    hit(game, ana, "f2", 3)
    assert str(game.offer(ana, "attack").label) == "Follow through"
    with pytest.raises(Refusal, match="cannot be “f2”"):
        game.do(ana, "attack", target="f2")
    hit(game, ana, "f3", 8)
    assert game.view.round == 0
    assert "call_rest" in game.kinds(GM)


def test_the_action_resolves_then_the_crisis_then_the_follow_through():
    game, ana = mission_with("security")
    game.do(GM, "add_foe", foe="gull", count=2)
    game.set(ana, heart_rate=170)
    game.do(ana, "attack", target="f1", dice="10")
    assert game.kinds(ana) == {"roll_damage", "standing_orders", "note", "write_gear"}
    game.do(ana, "roll_damage", dice="4")
    assert game.view.foes[0].status == "dropped"
    assert game.kinds(ana) == {"crisis_save", "standing_orders", "note", "write_gear"}
    game.do(ana, "crisis_save", dice="20")
    assert str(game.offer(ana, "attack").label) == "Follow through"


def test_two_agents_racing_for_one_foe():
    game, ana, bo = mission_with("security", "support")
    game.do(GM, "add_foe", foe="gull", count=2)
    game.do(bo, "attack", target="f1", dice="14")
    damage = game.offer(bo, "roll_damage").id
    hit(game, ana, "f1", 5)
    game.send(bo, damage)
    assert game.agent(bo).heart_rate == 84
    assert game.choices(bo, "attack", "target") == ["f2"]


def test_nobody_elses_move_spoils_a_pending_reroll():
    game, ana, bo = mission_with("security", "support")
    game.set(ana, heart_rate=100)
    game.do(ana, "roll_save", save="trauma", dice="2")
    reroll = game.offer(ana, "reroll").id
    game.do(bo, "calm", target="a1")
    game.do(GM, "gm_roll", expression="d20")
    game.do(GM, "add_foe", foe="gull")
    game.do(GM, "move_to", place="studio")
    game.send(ana, reroll, dice="9")
    assert game.agent(ana).heart_rate == 100 + 2 - 20 + 9


@pytest.mark.parametrize(("face", "hp"), [(9, 16), (10, 13), (14, 13), (15, 16)])
def test_foes_attack_by_the_same_rule_and_add_no_beats(face, hp):
    game, ana = mission_with("security")
    game.do(GM, "add_foe", foe="nanny")
    game.dice.faces = [3]
    game.do(GM, "foe_attack", foe="f1", target="a1", dice=str(face))
    assert (game.agent(ana).hp, game.agent(ana).heart_rate) == (hp, 70)


def test_a_boss_attacks_twice_and_a_new_round_begins():
    game, ana = mission_with("security")
    game.do(GM, "invent_foe", name="The Dean", tier="boss")
    game.do(ana, "attack", target="f1", dice="1")
    assert game.offer(GM, "foes_act").group == "turn"
    game.dice.faces = [10, 2, 10, 3]
    game.do(GM, "foes_act")
    assert (game.agent(ana).hp, game.view.round) == (11, 2)
    assert "attack" in game.kinds(ana)


def test_a_foe_goes_for_whom_it_is_written_to_and_flees_when_it_should():
    game, _, bo = mission_with("security", "logistics")
    game.do(GM, "add_foe", foe="raincoat", count=2)
    game.do(bo, "attack", target="f1", dice="1")
    game.dice.faces = [12, 1, 12, 1]
    game.do(GM, "foes_act")
    assert [agent.hp for agent in game.view.agents] == [16, 6]
    hit(game, bo, "f1", 4)
    game.do(GM, "foes_act")
    assert (game.view.foes[1].status, game.view.round) == ("gone", 0)


def test_a_resident_fights_only_once_attacked():
    game, ana = mission_with("security")
    game.do(GM, "bring_foes")
    assert "foes_act" not in game.kinds(GM)
    game.do(ana, "attack", target="f1", dice="1")
    assert "foes_act" in game.kinds(GM)


@pytest.mark.parametrize(("team", "hp"), [(1, [3, 3]), (4, [3] * 8), (6, [3] * 12)])
def test_a_places_foes_scale_to_the_team(team, hp):
    game, *_ = mission_with(*["support"] * team)
    game.do(GM, "move_to", place="post-room")
    game.do(GM, "bring_foes")
    assert [threat.hp for threat in game.private(GM).screen.threats.values()] == hp


def test_at_no_hp_an_agent_is_ejected_and_their_player_brings_another():
    game, ana, _ = mission_with("logistics", "support")
    game.do(GM, "harm", agent="a1", amount="9")
    assert (game.agent(ana).hp, game.agent(ana).status) == (0, "ejected")
    assert "roll_save" not in game.kinds(ana)
    game.recruit("Second", seat=ana)
    assert "roll_save" in game.kinds(ana)


def test_a_strike_cannot_miss_and_adds_its_dice():
    game, ana = mission_with("logistics")
    game.do(GM, "add_foe", foe="nanny")
    game.do(ana, "strike", target="f1", dice="2 4")
    agent = game.agent(ana)
    assert (game.view.foes[0].wounds, agent.heart_rate, agent.uses, agent.acted) == (6, 76, 2, True)


def test_calls_reach_the_gm_and_a_refused_one_is_not_spent():
    game, ana = mission_with("logistics")
    game.do(ana, "answer", text="Who is she?")
    game.do(GM, "answer_request", granted=False)
    assert game.agent(ana).uses == 3
    for item in ("A ladder", "A boat", "A hat"):
        game.do(ana, "item", text=item)
        assert game.offer(GM, "answer_request").hint == item
        game.do(GM, "answer_request")
    assert game.agent(ana).items == ("A ladder", "A boat", "A hat")
    assert "ability" not in game.kinds(ana)


def test_patches():
    game, ana, bo = mission_with("security", "support")
    game.set(ana, hp=5, heart_rate=80)
    game.do(GM, "set_condition", agent="a1", condition="shaken")
    assert game.choices(ana, "roll_save", "manner") == ["careful"]
    game.do(bo, "heal", target="a1", dice="5")
    game.do(bo, "calm", target="a1")
    game.do(bo, "cure", target="a1:shaken")
    patient, healer = game.view.agents
    assert (patient.hp, patient.heart_rate, patient.conditions) == (12, 70, ())
    assert (healer.heart_rate, healer.uses) == (75, 0)


def test_seeing_defence_gives_true_odds_to_that_agent_alone():
    game = Session()
    spy = game.recruit("Spy", "surveillance", ability="see-defence")
    other = game.recruit("Other", "surveillance", ability="wiretap")
    game.do(GM, "start")
    game.do(GM, "add_foe", foe="nanny")
    game.set(spy, to_hit=11)
    true_odds = {"plain": 7 / 20, "careful": 91 / 400, "reckless": 189 / 400}
    assert game.offer(spy, "attack").data["success"]["f1"] == true_odds
    assert game.offer(other, "attack").data["success"]["f1"]["plain"] == 11 / 20
    assert not game.offer(other, "attack").data["defence_known"]
    assert (game.private(spy).defences, game.private(other).defences) == ({"f1": 18}, {})


def test_foes_overlook_the_unnoticed_until_they_attack():
    game = Session()
    spy = game.recruit("Spy", "surveillance", ability="unnoticed")
    game.recruit("Wall")
    game.do(GM, "start")
    game.do(GM, "add_foe", foe="dentist")
    for move in ("nothing", "attack"):
        if move == "attack":
            game.do(spy, "attack", target="f1", dice="1")
        game.dice.faces = [12, 1]
        game.do(GM, "foes_act")
    assert [agent.hp for agent in game.view.agents] == [7, 15]
