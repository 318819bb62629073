"""Every ability's and condition's words, against what it does with no GM."""

import pytest
from msgspec.structs import replace

from dreamtable.games.dreamscapes.model.variant import OUT_OF_THE_DREAM
from tests.dreamscapes.test_no_gm import at_the_target
from tests.support.dreamscapes import GM as HOST
from tests.support.dreamscapes import PACK, Session, monkey_moves
from tests.support.no_gm import ARRIVED, MISSION, alone, erased, get_past, go, race


def idle(game, ability):
    return str(game.private(HOST).idle[f"{game.agent(HOST).id}:{ability}"])


def afflicted(condition, playbook="security"):
    """At the start of a mission, with a condition that the first place's hazard has given."""
    first = MISSION.places[MISSION.start]
    hazard = replace(MISSION.places["ward"].hazard, condition=condition)
    places = MISSION.places | {MISSION.start: replace(first, hazard=hazard)}
    game = Session(pack=replace(PACK, missions={"m": replace(MISSION, places=places)}), gm="none")
    game.recruit("Ana", playbook, seat=HOST)
    game.do(HOST, "start")
    game.do(HOST, "answer_call", dice="1")
    assert game.agent(HOST).conditions == (condition,)
    return game


@pytest.mark.parametrize("seed", range(12))
def test_walking_through_walls_sees_a_hazard_exactly_when_there_is_one(seed):
    game = alone("surveillance", seed=seed)
    game.do(HOST, "walls")
    quiet = f"{MISSION.places['studio'].name}: nobody, and nothing amiss." in game.told()
    game.do(HOST, "go", place="studio")
    assert quiet == (game.agent(HOST).call is None)


def test_an_exit_gets_the_team_out_of_a_fight_with_no_tick():
    game = alone("logistics")
    assert "nowhere else" in idle(game, "exit")
    go(game, "post-room")
    game.do(HOST, "start_fight")
    game.do(HOST, "exit")
    assert (game.view.mission.place, game.view.mission.clock, game.view.round) == ("foyer", 0, 0)
    assert game.agent(HOST).uses == 2


def test_an_exit_leads_out_of_the_dream_once_the_target_is_found():
    game = at_the_target(alone("logistics"))
    game.do(HOST, "decide_fate", fate="spared")
    go(game, "foyer")
    assert "take_exit" not in game.kinds(HOST)
    game.do(HOST, "exit", place=OUT_OF_THE_DREAM)
    game.do(HOST, "take_exit")
    assert game.view.ending == "spared"


def test_one_item_gets_a_whole_team_past():
    game = alone("logistics", "security", "support", "security")
    game.do(HOST, "item", text="A bag of chips")
    go(game, "post-room")
    assert "A bag of chips" in str(game.offer(HOST, "get_past").fields[0].choices[0].label)
    game.do(HOST, "get_past")
    assert "go" in game.kinds(HOST)
    assert [(agent.heart_rate, agent.items) for agent in game.view.agents] == [(ARRIVED, ())] * 4


def test_erasing_takes_the_request_and_leaves_controls_reply():
    game = alone("logistics")
    game.do(HOST, "item", text="A bag of chips")
    *_, asked, reply = (str(line.text) for line in erased(game).journal.whole(HOST))
    assert asked == "Ana: “[erased]”"
    assert reply in [f"Control: “{line}”" for line in PACK.control.items]


def test_a_strike_cannot_miss():
    game = alone("logistics")
    go(game, "post-room")
    target = game.choices(HOST, "strike", "target")[0]
    game.do(HOST, "strike", target=target, dice="1 1")
    assert game.state.foe(target).wounds == 2


def test_the_unnoticed_pass_with_no_roll_and_are_struck_only_once_they_attack():
    game = alone("surveillance", ability="unnoticed")
    go(game, "post-room")
    assert str(game.offer(HOST, "get_past").data["caption"]) == "No roll"
    game.do(HOST, "start_fight")
    game.dice.faces = [12, 2] * 4
    game.do(HOST, "hold_back")
    assert game.agent(HOST).hp == 8
    game.do(HOST, "attack", target=game.state.hostiles[0].id, dice="1")
    assert game.agent(HOST).hp == 4


def test_the_unnoticed_take_beats_for_watching_the_others_roll():
    game = Session(gm="none")
    game.recruit("Spy", "surveillance", seat=HOST, ability="unnoticed")
    other = game.recruit("Ana")
    game.do(HOST, "start")
    go(game, "post-room")
    before, game.dice.faces = game.agent(HOST).heart_rate, [17]
    get_past(game)
    assert game.agent(HOST).heart_rate == before + 17
    assert game.state.attempt.passed == 1
    assert game.agent(other).call and not game.agent(HOST).call


def test_seeing_the_seams_shows_defence():
    game = alone("surveillance", ability="see-defence")
    go(game, "post-room")
    assert set(game.private(HOST).defences.values()) == {PACK.foes["gull"].defence}


def test_each_patch_mends_what_it_names_and_says_when_there_is_nothing_to_mend():
    game = alone("support", "security")
    assert [idle(game, id) for id in ("heal", "cure")] == [
        "Nobody is hurt.",
        "Nobody has a condition.",
    ]
    race(game, "s2", 85)
    game.do(HOST, "calm", target="a2")
    assert game.agent("s2").heart_rate == 70
    go(game, "post-room")
    game.do(HOST, "start_fight")
    game.do(HOST, "hold_back")
    assert idle(game, "heal") == "Nobody is hurt."
    game.dice.faces = [12, 4] + [1] * 4
    game.do("s2", "hold_back")
    hurt = game.choices(HOST, "heal", "target")[0]
    game.do(HOST, "heal", target=hurt, dice="1")
    game.do(HOST, "keep")
    assert game.state.agent(hurt).hp == game.state.agent(hurt).stats.max_hp - 1
    assert idle(game, "heal") == "You have acted this round."
    game = afflicted("dubbed", "support")
    assert "alone" in idle(game, "calm")
    game.do(HOST, "cure", target="a1:dubbed")
    assert game.agent(HOST).conditions == ()


@pytest.mark.parametrize(("condition", "manner"), [("shaken", "careful"), ("lucid", "reckless")])
def test_a_condition_sets_the_manner_of_every_d20_roll(condition, manner):
    game = afflicted(condition)
    go(game, "post-room")
    for kind in "roll_attribute", "roll_save", "attack":
        assert game.choices(HOST, kind, "manner") == [manner]
    get_past(game)
    assert game.choices(HOST, "answer_call", "manner") == [manner]
    assert "approaches" not in game.offer(HOST, "answer_call").data


def test_shaken_drives_out_lucid():
    game = afflicted("lucid")
    go(game, "studio")
    go(game, "ward")
    game.do(HOST, "answer_call", dice="1 1")
    game.do(HOST, "keep")
    assert game.agent(HOST).conditions == ("shaken",)


def test_on_record_wakeful_and_crossed_line():
    game = afflicted("on-record")
    race(game, HOST, 100)
    game.do(HOST, "roll_save", save="trauma", dice="1")
    assert "reroll" not in game.kinds(HOST)
    game = afflicted("wakeful")
    game.do(HOST, "call_rest")
    assert "rest" not in game.kinds(HOST)
    game = afflicted("crossed-line", "logistics")
    assert "ability" not in game.kinds(HOST)
    assert "Crossed line" in idle(game, "item")


@pytest.mark.parametrize("playbook", PACK.classes)
def test_every_ability_is_either_on_offer_or_says_why_not(playbook):
    game = alone(playbook, "security")
    for _ in monkey_moves(game, 3, 150):
        offered = {offer.subject for offer in game.offers(HOST) if offer.kind == "ability"}
        for agent in game.state.team if game.state.playing else ():
            if agent.seat == HOST:
                every = {f"{agent.id}:{id}" for id in agent.stats.abilities}
                assert set(game.private(HOST).idle) == every - offered
