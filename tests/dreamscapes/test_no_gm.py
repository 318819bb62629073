"""The mission that runs itself."""

import pytest

from dreamtable.games.dreamscapes.model.options import GENERATED
from dreamtable.games.dreamscapes.policies.policy import DARING
from dreamtable.games.dreamscapes.policies.seat import seat_move
from tests.support.dreamscapes import GM as HOST
from tests.support.dreamscapes import PACK, Session
from tests.support.no_gm import ARRIVED, MISSION, alone, get_past, go, race


def test_one_person_with_no_agent_can_just_start():
    game = Session(gm="none")
    game.do(HOST, "start")
    assert {"go", "roll_save", "ask_oracle"} <= game.kinds(HOST)
    assert game.private(HOST).screen is None
    assert len(game.private(HOST).briefings) == 1


@pytest.mark.parametrize("stand_ins", [0, 3, 5])
@pytest.mark.parametrize("mission", [*PACK.missions, GENERATED])
def test_missions_play_to_a_debrief_and_on_to_the_next(mission, stand_ins):
    game = Session(seed=stand_ins, gm="none")
    game.do(HOST, "roll_up_agent")
    for _ in range(stand_ins):
        game.do(HOST, "add_stand_in")
    game.let_stand_ins_move()
    classes = [agent.file.playbook for agent in game.view.agents]
    assert len(set(classes)) == min(stand_ins + 1, 4)
    for kind in ("start", "next_mission"):
        game.do(HOST, kind, mission=mission)
        game.let_stand_ins_move()
        while game.view.phase == "mission":
            assert game.table.views.waiting_on == (HOST,)
            move = seat_move(DARING, game.view, game.private(HOST), game.offers(HOST), game.dice)
            game.send(HOST, move.offer, **move.values)
            game.let_stand_ins_move()
        assert game.view.mission.epilogue in game.told()
    assert {"conduct", "mugs", "survey"} <= {held.id for held in game.private(HOST).briefings}


def test_stand_ins_leave_the_teams_choices_to_people():
    game = alone()
    game.do(HOST, "add_stand_in")
    game.let_stand_ins_move()
    game.do(HOST, "eject")
    game.let_stand_ins_move()
    assert game.view.mission.steps == 1
    assert {"go", "create_agent"} <= game.kinds(HOST)


def test_two_clues_answer_a_question():
    game = alone()
    truth = MISSION.secrets["margaret"].truth
    assert truth not in game.shown(HOST)
    go(game, "studio")
    assert truth in game.told()


def test_the_right_idea_takes_a_roll_and_no_fight():
    game = alone()
    go(game, "post-room")
    assert "go" not in game.kinds(HOST)
    get_past(game)
    game.do(HOST, "answer_call", dice="11")
    assert "go" in game.kinds(HOST)
    assert "Round" not in game.told()


def test_failing_to_get_past_lets_the_foes_strike_first():
    game = alone()
    go(game, "post-room")
    get_past(game)
    game.dice.faces = [12, 2, 12, 2]
    game.do(HOST, "answer_call", dice="12")
    assert (game.view.round, game.agent(HOST).hp) == (2, 12)
    assert "get_past" not in game.kinds(HOST)


def test_a_long_fight_ticks_the_clock():
    game = alone()
    go(game, "post-room")
    game.do(HOST, "start_fight")
    game.dice.faces = [1] * 6
    for _ in range(3):
        assert game.view.mission.clock == 0
        game.do(HOST, "hold_back")
    assert game.view.mission.clock == 1


def test_running_costs_a_tick_and_opens_no_way_past():
    game = alone()
    go(game, "post-room")
    game.do(HOST, "retreat")
    assert game.view.mission.clock == 1
    assert set(game.choices(HOST, "go", "place")) == {"studio", "post-room"}
    go(game, "post-room")
    assert "attack" in game.kinds(HOST)


def test_control_answers_by_herself():
    game = alone("logistics")
    game.do(HOST, "answer", question=game.choices(HOST, "answer", "question")[0])
    assert MISSION.secrets["margaret"].truth in game.told()
    game.do(HOST, "item", text="A bag of chips")
    go(game, "post-room")
    game.do(HOST, "get_past")
    assert "go" in game.kinds(HOST)
    assert (game.agent(HOST).heart_rate, game.agent(HOST).items) == (ARRIVED, ())


def test_surveillance_scouts_ahead():
    game = alone("surveillance", ability="wiretap")
    assert "Gull" not in game.shown(HOST)
    game.do(HOST, "walls")
    game.do(HOST, "wiretap")
    assert "Complaints Gull" in game.told()
    assert MISSION.secrets["wreck"].question in game.told()


@pytest.mark.parametrize(
    ("odds", "face", "answers"),
    [
        ("even", 10, "no_but"),
        ("even", 11, "yes_but"),
        ("likely", 10, "yes"),
        ("unlikely", 1, "no_and"),
    ],
)
def test_the_oracle_costs_no_beats(odds, face, answers):
    game = alone()
    game.dice.faces = [face]
    game.do(HOST, "ask_oracle", question="Is it locked?", odds=odds)
    assert str(game.journal()[-1].text).endswith(getattr(PACK.oracle, answers))
    assert game.agent(HOST).heart_rate == 70


def at_the_target(game):
    """Walk there, passing every roll."""
    for place in "studio", "ward", "lighthouse", "margaret":
        go(game, place)
        while "go" not in game.kinds(HOST):
            if call := game.agent(HOST).call:
                game.do(HOST, "answer_call", dice="1" if call.purpose == "past" else "15")
            else:
                get_past(game)
    return game


def test_an_arrest_waits_for_a_new_agent_or_for_the_team_to_give_up():
    game = alone()
    race(game, HOST, 173)
    game.do(HOST, "crisis_save", dice="3")
    assert (game.view.phase, game.agent(HOST).status) == ("mission", "arrest")
    assert not game.offer(HOST, "abandon").bright
    game.recruit("Bo", seat=HOST)
    assert (game.view.mission.number, "go" in game.kinds(HOST)) == (1, True)
    game.do(HOST, "eject")
    game.do(HOST, "abandon")
    assert game.view.ending == "lost"


def test_giving_up_does_not_read_the_out_of_time_epilogue():
    game = alone()
    go(game, "studio")
    game.do(HOST, "abandon")
    assert game.view.ending == "abandoned"
    assert MISSION.epilogues.late not in game.shown(HOST)


def test_a_fight_warns_before_every_round_that_costs_a_tick():
    game, warned = alone(), []
    go(game, "post-room")
    game.do(HOST, "start_fight")
    while game.view.phase == "mission":
        warning = str((game.offer(HOST, "hold_back").data or {}).get("warning", ""))
        clock, game.dice.faces = game.view.mission.clock, [1] * 4
        game.do(HOST, "hold_back")
        assert ("this round" in warning) == (game.view.mission.clock > clock)
        warned.append(warning)
    assert game.view.ending == "late"
    assert all(warning.startswith("The dream ends") for warning in warned[-3:])
    assert "dream ends" not in warned[-4]


def test_each_briefing_waits_for_what_it_speaks_of():
    def held():
        return [briefing.id for briefing in game.private(HOST).briefings]

    for fate, last in ("spared", []), ("deleted", ["basement"]):
        game = alone()
        assert held() == ["conduct"]
        at_the_target(game)
        assert held() == ["conduct", "stamp"]
        game.do(HOST, "decide_fate", fate=fate)
        game.do(HOST, "take_exit")
        assert held() == ["conduct", "stamp", "mugs", *last]


def test_any_person_may_begin_the_next_mission_and_a_played_one_comes_last():
    game = alone("security", "support")
    game.do(HOST, "abandon")
    missions = game.offer("s2", "next_mission").fields[0]
    assert missions.default == missions.choices[0].value == "mr-gravy"
    assert str(missions.choices[-1].label) == f"{MISSION.title} (played)"
    game.do("s2", "next_mission")
    assert game.view.mission.number == 2


def test_the_bright_choice_is_a_rest_and_never_a_lead_that_risks_a_crisis():
    def bright():
        return [offer.kind for offer in game.offers(HOST) if offer.bright]

    game = alone()
    assert bright() == ["talk"]
    race(game, HOST, 160)
    assert bright() == ["call_rest"]
    for _ in MISSION.clock[2:]:
        game.do(HOST, "call_rest")
        game.do(HOST, "skip_rest")
    assert bright() == ["go"]
