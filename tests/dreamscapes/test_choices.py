"""The law, oddities, ideas, approaches and the target, with a GM and without."""

import pytest
from msgspec.structs import replace

from dreamtable.games.dreamscapes.model.dream_moves import DELAYS_TO_A_TICK
from dreamtable.games.dreamscapes.schema.missions import Hazard
from dreamtable.games.dreamscapes.schema.moves import Move, Oddity, Question, ThirdWay
from tests.support.dreamscapes import GM, PACK, Session
from tests.support.no_gm import get_past, race, small_mission

GULL = PACK.foes["gull"]
GULLS = {"foes": {"gull": 4}}
FALL = Hazard("The floor goes.", "hazards", harm="d4", careful="Hold the rail")


def begun(gm="none", team=1, pack=PACK, **parts):
    game = Session(pack=replace(pack, missions={"small": small_mission(**parts)}), gm=gm)
    for n in range(team):
        game.recruit(f"Agent {n}", seat=GM if gm == "none" and not n else None)
    game.do(GM, "start", mission="small")
    return game


def ideas(game):
    return [str(idea.label) for idea in game.offer(GM, "get_past").fields[0].choices]


def time_spent(game):
    return game.view.mission.clock * DELAYS_TO_A_TICK + game.view.mission.delays


def test_a_team_is_sent_the_same_whichever_idea_is_right():
    first, *others = GULL.blunders
    way = GULL.way_past
    swapped = replace(
        GULL,
        way_past=replace(way, text=first.text, attribute=first.attribute),
        blunders=(replace(first, text=way.text, attribute=way.attribute), *others),
    )
    game = begun(hall=GULLS)
    twin = begun(hall=GULLS, pack=replace(PACK, foes=PACK.foes | {"gull": swapped}))
    assert len(ideas(game)) == 3
    assert GULL.want in game.told()
    assert game.offers(GM) == twin.offers(GM)
    assert (game.view, game.told()) == (twin.view, twin.told())
    assert first.result not in game.shown(GM)


def test_neither_its_place_nor_its_attribute_gives_the_right_idea_away():
    places = []
    for kind, foe in PACK.foes.items():
        if foe.hostile and foe.blunders:
            attributes = {each.attribute for each in (foe.way_past, *foe.blunders)}
            assert len(attributes) == 3, kind
            places.append(ideas(begun(hall={"foes": {kind: 1}})).index(foe.way_past.text))
    assert max(map(places.count, range(3))) <= 0.6 * len(places)


def test_a_wrong_idea_starts_a_fight_and_is_not_offered_again():
    game, blunder = begun(yard=GULLS), GULL.blunders[0]
    game.do(GM, "go", place="yard")
    game.dice.faces = [1]
    game.do(GM, "get_past", idea=str(ideas(game).index(blunder.text) + 1))
    assert blunder.result in game.told()
    assert (game.view.round, time_spent(game), game.agent(GM).trace) == (2, 1, ())
    game.do(GM, "retreat")
    game.do(GM, "go", place="yard")
    assert set(ideas(game)) == {GULL.way_past.text, GULL.blunders[1].text}


def test_a_foe_with_no_blunders_borrows_the_ways_past_others():
    foes = {id: replace(foe, blunders=(), rule=None) for id, foe in PACK.foes.items()}
    offered = ideas(begun(hall=GULLS, pack=replace(PACK, foes=foes)))
    assert GULL.way_past.text in offered
    assert len(set(offered) & {foe.way_past.text for foe in foes.values()}) == 3


@pytest.mark.parametrize(
    ("manner", "dice", "past", "delays", "hp"),
    [
        ("plain", "11", True, 0, 16),
        ("plain", "12", False, 0, 16),
        ("careful", "11 20", True, 1, 16),
        ("careful", "12 20", False, 1, 16),
        ("reckless", "1 11", True, -1, 16),
        ("reckless", "1 12", True, 0, 15),
    ],
)
def test_each_approach_to_an_attribute_roll_keeps_its_terms(manner, dice, past, delays, hp):
    game = begun(hall=GULLS)
    get_past(game)
    game.dice.faces = [1]
    game.do(GM, "answer_call", manner=manner, dice=dice)
    assert ("go" in game.kinds(GM), time_spent(game), game.agent(GM).hp) == (past, delays, hp)


@pytest.mark.parametrize("gm", ["none", "host"])
@pytest.mark.parametrize(
    ("manner", "dice", "delays", "hp"),
    [
        ("plain", "7", 0, 14),
        ("careful", "7 20", 1, 16),
        ("careful", "8 20", 0, 16),
        ("reckless", "1 7", 0, 12),
        ("reckless", "1 8", 0, 16),
    ],
)
def test_each_approach_to_a_hazard_keeps_its_terms(gm, manner, dice, delays, hp):
    game = begun(gm, hall={"hazard": FALL})
    seat = game.view.agents[0].seat
    if gm == "host":
        game.do(GM, "spring_hazard")
    assert "Hold the rail" in game.shown(seat)
    game.dice.faces = [2, 2]
    game.do(seat, "answer_call", manner=manner, dice=dice)
    assert (time_spent(game), game.agent(seat).hp) == (delays, hp)


def test_the_documented_rolls_keep_their_manner_and_pay_only_when_they_answer_a_call():
    game = begun(hall=GULLS)
    game.do(GM, "roll_attribute", attribute="charisma", manner="careful", dice="1 2")
    assert time_spent(game) == 0
    get_past(game)
    game.do(GM, "roll_attribute", attribute="charisma", manner="careful", dice="1 2")
    assert ("go" in game.kinds(GM), time_spent(game)) == (True, 1)


@pytest.mark.parametrize(("manner", "delays"), [("any", 0), ("careful", 0), ("approach", 1)])
def test_a_gm_chooses_whether_a_manner_has_a_price(manner, delays):
    game = begun("host")
    game.do(GM, "call_roll", roll="willpower", manner=manner)
    game.do("s2", "answer_call", manner="careful", dice="1 2")
    assert time_spent(game) == delays


def test_nobody_can_be_careful_once_a_delay_would_end_the_dream():
    game = begun(team=DELAYS_TO_A_TICK, hall=GULLS, clock=("Morning.",))
    get_past(game)
    *early, last = (agent.seat for agent in game.view.agents)
    for seat in early:
        game.do(seat, "answer_call", manner="careful", dice="1 2")
    for kind in "answer_call", "roll_attribute":
        assert game.choices(last, kind, "manner") == ["plain", "reckless"]


@pytest.mark.parametrize("gm", ["none", "host"])
def test_the_law_works_twice_and_the_second_time_ticks(gm):
    law = Move("Call it", "They freeze.", "pass")
    game = begun(gm, law_move=law, hall=GULLS, yard=GULLS, den=GULLS)
    for place, clock in ("yard", 0), ("den", 1), (None, 1):
        if gm == "host":
            game.do(GM, "bring_foes")
        if place:
            game.do(GM, "invoke_law")
            assert (game.state.hostiles, game.view.mission.clock) == ([], clock)
            assert "invoke_law" not in game.kinds(GM)
            game.do(GM, "go" if gm == "none" else "move_to", place=place)
    assert game.state.hostiles
    assert "invoke_law" not in game.kinds(GM)


@pytest.mark.parametrize(("face", "past"), [("11", True), ("12", False)])
def test_a_law_with_no_move_written_takes_willpower(face, past):
    game = begun(hall=GULLS)
    game.do(GM, "invoke_law")
    assert game.agent(GM).call.what == "willpower"
    game.do(GM, "answer_call", dice=face)
    assert ("go" in game.kinds(GM)) == past


def odd(effect, price=None):
    return {"oddity": Oddity("Try it", "It gives.", effect, price, sign="A small door.")}


@pytest.mark.parametrize(
    ("price", "rate", "hp", "spent"),
    [
        (None, 105, 16, 0),
        ("delay", 105, 16, 1),
        ("tick", 105, 16, DELAYS_TO_A_TICK),
        ("beats", 120, 16, 0),
        ("harm", 105, 13, 0),
    ],
)
def test_an_oddity_is_announced_has_its_price_and_works_once(price, rate, hp, spent):
    game = begun(hall=odd("calm", price))
    assert "A small door." in game.told()
    assert "It gives." not in game.shown(GM)
    race(game, GM, 120)
    game.do(GM, "use_oddity")
    agent = game.agent(GM)
    assert (agent.heart_rate, agent.hp, time_spent(game)) == (rate, hp, spent)
    assert "use_oddity" not in game.kinds(GM)


def test_a_price_that_would_end_the_dream_is_not_offered():
    assert "use_oddity" in begun(hall=odd("ward", "tick")).kinds(GM)
    assert "use_oddity" not in begun(hall=odd("ward", "tick"), clock=("Morning.",)).kinds(GM)


def test_a_ward_turns_one_hazard_aside():
    game = begun(hall=odd("ward"), yard={"hazard": FALL}, den={"hazard": FALL})
    game.do(GM, "use_oddity")
    game.do(GM, "go", place="yard")
    assert game.agent(GM).call is None
    game.do(GM, "go", place="den")
    assert game.agent(GM).call


def test_an_insight_strikes_out_a_blunder():
    game = begun(hall=odd("insight"), yard=GULLS)
    game.do(GM, "use_oddity")
    game.do(GM, "go", place="yard")
    assert (len(ideas(game)), GULL.way_past.text in ideas(game)) == (2, True)


@pytest.mark.parametrize(("effect", "learnt"), [("scout", GULL.name), ("clue", "In the yard.")])
def test_an_oddity_can_tell_of_other_places(effect, learnt):
    game = begun(hall=odd(effect), yard=GULLS)
    assert learnt not in game.shown(GM)
    game.do(GM, "use_oddity")
    assert learnt in game.told()


def test_time_and_mending_wait_until_they_are_of_use():
    game = begun(hall=odd("time"), yard={"hazard": FALL, **odd("mend")})
    assert "use_oddity" not in game.kinds(GM)
    game.do(GM, "call_rest")
    game.do(GM, "skip_rest")
    game.do(GM, "use_oddity")
    game.do(GM, "go", place="yard")
    game.dice.faces = [3]
    game.do(GM, "answer_call", dice="1")
    game.do(GM, "use_oddity")
    assert (game.view.mission.clock, game.agent(GM).hp) == (0, 16)


TALKER = {
    "questions": (
        Question("Who are you?", "Nobody."),
        Question("Why the hall?", "For the echo.", "why"),
        Question("And then?", "Tea."),
    ),
    "third_way": ThirdWay("Rehouse it", "Find it a room.", ("why",), "It takes the attic."),
}


def at_the_den(game):
    game.do(GM, "go", place="yard")
    game.do(GM, "go", place="den")
    return game


def test_findings_open_questions_and_answers_open_the_third_way():
    game = at_the_den(begun(target=TALKER))
    assert game.choices(GM, "decide_fate", "fate") == ["deleted", "spared"]
    for hidden in "Rehouse it", "For the echo.":
        assert hidden not in game.shown(GM)
    for question, clock in ("1", 0), ("0", 0), ("2", 1):
        game.do(GM, "ask_target", question=question)
        assert game.view.mission.clock == clock
    assert "The truth." in game.told()
    game.do(GM, "decide_fate", fate="third")
    game.do(GM, "take_exit")
    assert (game.view.ending, game.view.mission.epilogue) == ("third", "It takes the attic.")


def test_a_question_stays_shut_until_a_clue_raises_it():
    game = begun("host", target=TALKER)
    game.do(GM, "move_to", place="den")
    game.do(GM, "reveal", what="target")
    assert game.choices(GM, "ask_target", "question") == ["0", "2"]
    game.do(GM, "reveal", what="clue:why:0")
    assert game.choices(GM, "ask_target", "question") == ["0", "1", "2"]


def test_a_target_with_no_questions_written_owns_up_to_what_was_found():
    game = at_the_den(begun())
    assert "The truth." not in game.shown(GM)
    game.do(GM, "ask_target", question="0")
    assert "The truth." in game.told()
    assert "ask_target" not in game.kinds(GM)


def test_strain_comes_once_a_place_and_stops_at_the_maximum():
    game = begun(strain=10)
    for place in "yard", "hall", "yard":
        game.do(GM, "go", place=place)
    assert game.agent(GM).heart_rate == 80
    race(game, GM, 170)
    game.do(GM, "go", place="den")
    assert (game.agent(GM).heart_rate, game.agent(GM).status) == (172, "active")


def arrest(game, seat):
    race(game, seat, 173)
    game.do(seat, "crisis_save", dice="1")


@pytest.mark.parametrize("gm", ["none", "host"])
def test_a_team_mate_brings_someone_back_once_at_a_price(gm):
    game = begun(gm, team=2)
    rescuer, patient = (agent.seat for agent in game.view.agents)
    arrest(game, patient)
    assert [offer.kind for offer in game.offers(rescuer) if offer.bright] == ["revive"]
    game.do(rescuer, "revive")
    back = game.agent(patient)
    assert (back.status, back.heart_rate, back.file.deceased) == ("active", 122, False)
    assert (game.agent(rescuer).heart_rate, time_spent(game)) == (90, 1)
    arrest(game, patient)
    assert "revive" not in game.kinds(rescuer)


def test_leaving_the_fallen_is_warned_of_and_is_for_good():
    game = begun(team=2)
    arrest(game, "s2")
    leaving = game.offer(GM, "go")
    assert leaving.final
    assert "Agent 1 cannot be brought back" in str(leaving.data["warning"])
    game.do(GM, "go", place="yard")
    game.do(GM, "go", place="hall")
    assert "revive" not in game.kinds(GM)


def test_an_agent_who_has_been_replaced_stays_out():
    game = begun(team=2)
    arrest(game, "s2")
    game.recruit("Relief", seat="s2")
    assert "revive" not in game.kinds(GM)
