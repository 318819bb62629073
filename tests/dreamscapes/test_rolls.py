"""Heart Rate, rerolls and crises."""

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model.heart import Bands, bands_for
from tests.support.dreamscapes import GM, PACK, Session, mission_with


def test_the_worked_example():
    game, ana = mission_with("security")
    game.do(GM, "invent_foe", name="Usher", tier="elite")
    assert game.agent(ana).stats.bands == Bands(70, 88, 144, 172)

    def rolls(kind, rate, outcome, asked, **values):
        game.do(ana, kind, **values)
        agent = game.agent(ana)
        assert (agent.heart_rate, agent.trace[-1].outcome) == (rate, outcome)
        assert ("reroll" in game.kinds(ana)) == asked

    rolls("roll_attribute", 89, "failure", False, attribute="intelligence", dice="19")
    rolls("attack", 107, "negated", True, target="f1", manner="reckless", dice="9 18")
    rolls("reroll", 119, "hit", False, dice="12 4")
    rolls("roll_damage", 125, "", True, dice="6")
    assert game.state.threats["f1"].hp == 8
    game.do(ana, "keep")
    assert game.state.threats["f1"].hp == 2
    rolls("roll_save", 145, "success", False, save="hazards", manner="careful", dice="20 20")
    rolls("roll_save", 152, "failure", False, save="trauma", dice="7")
    rolls("roll_save", 172, "success", False, save="glitches", dice="20")
    assert game.agent(ana).status == "active"
    rolls("roll_attribute", 173, "success", False, attribute="intelligence", dice="1")
    assert game.agent(ana).status == "crisis"
    game.do(ana, "crisis_save", dice="14")
    assert (game.agent(ana).heart_rate, game.agent(ana).status) == (152, "active")
    assert [step.beats for step in game.agent(ana).trace] == [19, 18, 12, 6, 20, 7, 20, 1, -21]
    game.do(ana, "roll_free", expression="d100", dice="21")
    assert game.offer(ana, "crisis_save").data == {"need": 17, "success": 0.2}
    game.do(ana, "crisis_save", dice="16")
    assert (game.agent(ana).status, game.view.ending) == ("arrest", "lost")


@pytest.mark.parametrize(
    ("age", "low", "high", "maximum"), [(21, 81, 123, 179), (35, 95, 165, 165), (36, 96, 164, 164)]
)
def test_each_edge_of_the_bands(age, low, high, maximum):
    assert bands_for(PACK.heart, age, 60) == Bands(60, low, high, maximum)

    def after_a_one_at(rate):
        game = Session()
        seat = game.recruit("Ana", age=age)
        game.do(GM, "start")
        game.set(seat, heart_rate=rate)
        game.do(seat, "roll_save", save="trauma", dice="1")
        return "reroll" if "reroll" in game.kinds(seat) else game.agent(seat).status

    assert after_a_one_at(low - 1) == "active"
    assert after_a_one_at(low) == after_a_one_at(high - 1) == "reroll"
    assert after_a_one_at(high) == ("reroll" if high < maximum else "crisis")
    assert after_a_one_at(maximum - 1) == ("active" if high < maximum else "reroll")
    assert after_a_one_at(maximum) == "crisis"
    if high < maximum:
        assert after_a_one_at(high + 1) == "active"


def test_the_class_numbers_keep_the_authors_words():
    security, logistics, support, surveillance = PACK.classes.values()
    others = (logistics, support, surveillance)
    assert all(security.to_hit < it.to_hit and security.defence < it.defence for it in others)
    assert surveillance.to_hit < min(logistics.to_hit, support.to_hit)
    assert support.defence < min(logistics.defence, surveillance.defence)
    assert security.hp > support.hp > max(logistics.hp, surveillance.hp)
    good = {
        "security": {"hazards", "trauma"},
        "logistics": {"hacking", "malfunction"},
        "support": {"trauma", "malfunction"},
        "surveillance": {"hazards", "glitches"},
    }
    for id, playbook in PACK.classes.items():
        saves = {name: getattr(playbook.saves, name) for name in playbook.saves.__struct_fields__}
        assert max(saves[name] for name in good[id]) < min(
            saves[n] for n in saves.keys() - good[id]
        )


@pytest.mark.parametrize(
    ("spare_die", "manner", "rate", "outcome"),
    [
        ("ignored", "careful", 74, "success"),
        ("ignored", "reckless", 85, "failure"),
        ("counts", "careful", 89, "success"),
    ],
)
def test_manners(spare_die, manner, rate, outcome):
    game, ana = mission_with("security", spare_die=spare_die)
    game.do(ana, "roll_attribute", attribute="charisma", manner=manner, dice="15 4")
    assert (game.agent(ana).heart_rate, game.agent(ana).trace[-1].outcome) == (rate, outcome)


def test_a_free_roll_adds_its_kept_faces_and_can_be_rerolled():
    game, ana = mission_with("security")
    game.set(ana, heart_rate=100)
    game.do(ana, "roll_free", expression="10 - 2*3d6kh2 for luck", dice="1 5 4")
    assert game.agent(ana).heart_rate == 109
    assert "= -8 (typed)" in game.told()
    game.do(ana, "reroll", dice="2 2 2")
    assert game.agent(ana).heart_rate == 113


@pytest.mark.parametrize("dice", ["21", "0", "9 18", "nine", "-3"])
def test_a_face_that_the_die_lacks_is_refused_and_adds_nothing(dice):
    game, ana = mission_with("security")
    with pytest.raises(Refusal):
        game.do(ana, "roll_save", save="trauma", dice=dice)
    assert game.agent(ana).heart_rate == 70


def test_real_dice_can_be_turned_off():
    game, ana = mission_with("security", real_dice="off")
    with pytest.raises(Refusal, match="no field “dice”"):
        game.do(ana, "roll_save", save="trauma", dice="20")


def test_a_second_tap_is_refused():
    game, ana = mission_with("security")
    id = game.offer(ana, "roll_save").id
    game.send(ana, id, save="trauma", dice="3")
    with pytest.raises(Refusal, match="not on offer"):
        game.send(ana, id, save="trauma", dice="3")


@pytest.mark.parametrize(
    ("orders", "start", "faces", "rate", "asked"),
    [
        ("ask", 100, [9], 109, False),
        ("ask_always", 100, [9], 109, True),
        ("never", 100, [2], 102, False),
        ("safe", 100, [2, 3, 9], 114, False),
        ("always", 140, [2, 3, 4], 149, False),
    ],
)
def test_standing_orders(orders, start, faces, rate, asked):
    game, ana = mission_with("security")
    game.do(ana, "standing_orders", rerolls=orders)
    game.set(ana, heart_rate=start)
    game.dice.faces = faces
    game.do(ana, "roll_save", save="trauma")
    assert (game.agent(ana).heart_rate, "reroll" in game.kinds(ana)) == (rate, asked)


def test_safe_orders_stop_where_a_crisis_could_follow():
    game = Session()
    ana = game.recruit("Ana", age=35)
    game.do(GM, "start")
    game.do(ana, "standing_orders", rerolls="safe")
    game.set(ana, heart_rate=143)
    game.dice.faces = [2, 1, 20]
    game.do(ana, "roll_save", save="trauma")
    assert game.agent(ana).heart_rate == 146


def test_instant_arrest_has_no_save():
    game, ana, _ = mission_with("security", "support", arrest="instant")
    game.set(ana, heart_rate=172)
    game.do(ana, "roll_save", save="trauma")
    assert game.agent(ana).status == "arrest"
    assert "roll_save" not in game.kinds(ana)


@pytest.mark.parametrize(
    ("rest", "before", "values", "after"),
    [("half", 131, {}, 100), ("d20", 131, {"dice": "12"}, 119), ("d20", 75, {"dice": "12"}, 70)],
)
def test_rest(rest, before, values, after):
    game, ana, bo = mission_with("security", "support", rest=rest)
    game.set(ana, heart_rate=before)
    game.set(bo, heart_rate=before)
    game.do(GM, "call_rest")
    game.do(ana, "rest", **values)
    game.do(bo, "skip_rest")
    assert [agent.heart_rate for agent in game.view.agents] == [after, before]
    assert game.view.mission.clock == 1
    assert "rest" not in game.kinds(ana) | game.kinds(bo)


def test_a_called_roll_keeps_to_the_manner_required():
    game, ana, bo = mission_with("security", "support")
    game.do(GM, "call_roll", roll="glitches", manner="reckless")
    assert game.table.views.waiting_on == (ana, bo)
    assert game.choices(ana, "roll_save", "manner") == ["reckless"]
    game.do(ana, "roll_save", save="glitches", dice="3 15")
    game.do(bo, "answer_call", dice="3 16")
    assert [agent.heart_rate for agent in game.view.agents] == [85, 86]
    assert game.table.views.waiting_on == (GM,)


@pytest.mark.parametrize(
    ("condition", "lost"),
    [("on-record", "reroll"), ("wakeful", "rest"), ("crossed-line", "ability")],
)
def test_conditions_take_something_away(condition, lost):
    def can(afflicted):
        game, ana = mission_with("logistics")
        game.do(GM, "set_condition", agent="a1", condition=condition, on=afflicted)
        game.do(GM, "call_rest")
        kinds = game.kinds(ana)
        game.set(ana, heart_rate=100)
        game.do(ana, "roll_save", save="trauma", dice="1")
        return kinds | game.kinds(ana)

    assert lost in can(False) - can(True)


def test_the_buttons_show_the_odds():
    game, ana = mission_with("security")
    game.set(ana, heart_rate=162)
    odds = game.offer(ana, "roll_save").data
    assert odds["success"]["trauma"] == {"plain": 0.65, "careful": 0.4225, "reckless": 0.8775}
    assert odds["crisis"] == {"plain": 0.5, "careful": 0.25, "reckless": 0.75}
    assert odds["beats"] == {"plain": 10.5, "careful": 7.2, "reckless": 13.8}
