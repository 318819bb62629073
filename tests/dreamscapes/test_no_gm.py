"""The mission that runs itself."""

import pytest

from dreamtable.games.dreamscapes.model.options import GENERATED
from dreamtable.games.dreamscapes.policies.policy import DARING
from dreamtable.games.dreamscapes.policies.seat import seat_move
from tests.support.dreamscapes import GM as HOST
from tests.support.dreamscapes import PACK, Session

MISSION = PACK.missions["losing-its-identity"]


def alone(playbook="security", **values):
    game = Session(gm="none")
    game.recruit("Ana", playbook, seat=HOST, **values)
    game.do(HOST, "start")
    return game


def go(game, place):
    """Move, with no distortion on arrival."""
    game.dice.faces = [1]
    game.do(HOST, "go", place=place)
    game.dice.faces = []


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


def test_getting_past_foes_takes_a_plain_roll_and_no_fight():
    game = alone()
    go(game, "post-room")
    assert "go" not in game.kinds(HOST)
    game.do(HOST, "get_past")
    assert game.choices(HOST, "answer_call", "manner") == ["plain"]
    game.do(HOST, "answer_call", dice="11")
    assert "go" in game.kinds(HOST)
    assert "Round" not in game.told()


def test_failing_to_get_past_lets_the_foes_strike_first():
    game = alone()
    go(game, "post-room")
    game.do(HOST, "get_past")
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
    assert (game.agent(HOST).heart_rate, game.agent(HOST).items) == (70, ())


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
