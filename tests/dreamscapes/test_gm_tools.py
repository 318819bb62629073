"""The GM's tools: each does what it says, and each mistake can be put right."""

import tracemalloc

import pytest

from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.model.state import MOST_FOES, State
from tests.support.dreamscapes import GM, PACK, mission_with, monkey_moves

MISSION = PACK.missions["losing-its-identity"]
START = MISSION.places[MISSION.start]
BRIEFING, BRIEFED = next(iter(PACK.briefings.items()))
BRIEFING_WORDS = BRIEFED.text[:30]


def screen(game):
    return game.private(GM).screen


def test_foes_wait_with_their_wounds_where_the_team_left_them():
    game, ana = mission_with("security")
    game.do(GM, "invent_foe", name="Usher", hp=30, defence=20)
    game.do(ana, "attack", target="f1", dice="12")
    game.do(ana, "roll_damage", dice="4")
    assert "breaks off the fight" in str(game.offer(GM, "move_to").hint)
    game.do(GM, "move_to", place="ward")
    assert (game.view.foes, game.view.round) == ((), 0)
    assert "The fight breaks off.\nUsher stays behind." in game.told()
    game.do(GM, "move_to", place=MISSION.start)
    assert [(foe.name, foe.wounds) for foe in game.view.foes] == [("Usher", 4)]
    assert screen(game).threats["f1"].hp == 26
    assert game.told().endswith("Usher is still here.")


@pytest.mark.parametrize(
    ("how", "after"),
    [
        ("standoff", ("standing", True)),
        ("truce", ("standing", False)),
        ("fled", ("gone", True)),
        ("dropped", ("dropped", True)),
    ],
)
def test_the_gm_can_end_a_fight(how, after):
    game, _ = mission_with("security")
    game.do(GM, "add_foe", foe="nanny")
    game.do(GM, "start_fight")
    game.do(GM, "end_fight", how=how)
    assert game.view.round == 0
    assert (game.view.foes[0].status, game.view.foes[0].hostile) == after
    assert "call_rest" in game.kinds(GM)


@pytest.mark.parametrize("hazard_first", [True, False])
def test_a_call_and_a_hazards_save_are_both_owed(hazard_first):
    game, ana = mission_with("security")
    game.do(GM, "move_to", place="ward")
    steps = [("spring_hazard", {}), ("call_roll", {"roll": "charisma"})]
    for kind, values in steps if hazard_first else steps[::-1]:
        game.do(GM, kind, **values)
    asked = []
    while call := game.agent(ana).call:
        asked.append(call.purpose)
        game.dice.faces = [1, 1]
        game.do(ana, "answer_call")
    assert asked == (["hazard", "call"] if hazard_first else ["call", "hazard"])
    assert game.agent(ana).conditions == ("shaken",)


def test_withdrawing_a_call_leaves_the_save_until_that_is_waived():
    game, ana = mission_with("security")
    game.do(GM, "move_to", place="ward")
    game.do(GM, "spring_hazard")
    game.do(GM, "call_roll", roll="charisma")
    game.do(GM, "withdraw_calls")
    assert game.agent(ana).call.purpose == "hazard"
    assert str(game.offer(GM, "withdraw_calls").label) == "Waive the saves"
    game.do(GM, "withdraw_calls")
    assert game.agent(ana).call is None
    assert "withdraw_calls" not in game.kinds(GM)


@pytest.mark.parametrize("kind", ["harm", "heal"])
@pytest.mark.parametrize("amount", ["-3", "−3", "- 3", "0", "d4-10", "0-d6"])
def test_harm_and_healing_are_at_least_one(kind, amount):
    game, _ = mission_with("security")
    with pytest.raises(Refusal, match="at least 1 HP"):
        game.do(GM, kind, agent="a1", amount=amount)


def test_the_gm_can_restore_hp():
    game, ana = mission_with("security")
    game.do(GM, "harm", agent="a1", amount="9")
    game.do(GM, "heal", agent="a1", amount="+4")
    assert game.agent(ana).hp == 11


def test_a_foes_corrected_hp_is_seen_and_can_be_undone():
    def health():
        threat, foe = screen(game).threats["f1"], game.view.foes[0]
        return threat.hp, threat.max_hp, foe.wounds, foe.status

    game, _ = mission_with("security")
    game.do(GM, "invent_foe", name="Usher", hp=10)
    game.do(GM, "correct_foe", foe="f1", hp=3)
    assert health() == (3, 10, 7, "standing")
    game.do(GM, "correct_foe", foe="f1", hp=25)
    assert health() == (25, 25, 0, "standing")
    assert "25" not in game.told()
    game.do(GM, "undo")
    assert health() == (3, 10, 7, "standing")
    game.do(GM, "correct_foe", foe="f1", hp=0)
    assert health() == (0, 10, 10, "dropped")
    game.do(GM, "correct_foe", foe="f1", hp=2)
    assert health() == (2, 10, 8, "standing")
    with pytest.raises(Refusal, match="more HP than its full 5"):
        game.do(GM, "correct_foe", foe="f1", hp=9, max_hp=5)


@pytest.mark.parametrize("team", [["security"], ["security", "support"]])
def test_an_agent_ejected_by_mistake_goes_back_in(team):
    game, ana, *_ = mission_with(*team)
    game.do(GM, "harm", agent="a1", amount="99")
    with pytest.raises(Refusal, match="at least 1 HP"):
        game.set(ana, uses=1)
    game.set(ana, hp=7)
    agent = game.agent(ana)
    assert (game.view.phase, agent.status, agent.hp) == ("mission", "active", 7)
    assert agent.file.missions == 0
    assert "roll_save" in game.kinds(ana)


def test_an_agent_who_has_been_replaced_is_corrected_but_stays_out():
    game, ana, _ = mission_with("security", "support")
    game.do(ana, "eject")
    game.recruit("Second", seat=ana)
    with pytest.raises(Refusal, match="has taken Agent 1's place"):
        game.do(GM, "correct:a1", hp=3)
    game.do(GM, "correct:a1", hp=3, heart_rate=90, back=False)
    first = game.view.agents[0]
    assert (first.status, first.hp, first.heart_rate) == ("ejected", 3, 90)


@pytest.mark.parametrize("to", ["all", "s2"])
def test_a_briefing_can_be_recalled_and_sent_again(to):
    game, ana, _ = mission_with("security", "support")
    game.do(GM, "release_briefing", briefing=BRIEFING, to=to)
    game.do(GM, "move_to", place="ward")
    assert BRIEFING_WORDS in game.told(ana)
    game.do(GM, "recall_briefing", briefing=BRIEFING)
    assert BRIEFING_WORDS not in game.shown(ana) + game.shown("")
    assert game.view.mission.place == "ward"
    game.do(GM, "release_briefing", briefing=BRIEFING, to=to)
    assert [handout.id for handout in game.private(ana).briefings] == [BRIEFING]


def test_a_recall_from_all_takes_back_an_earlier_private_copy_too():
    game, ana, _ = mission_with("security", "support")
    for to in ana, "all":
        game.do(GM, "release_briefing", briefing=BRIEFING, to=to)
    game.do(GM, "recall_briefing", briefing=BRIEFING)
    assert BRIEFING_WORDS not in game.shown(ana)


def test_undo_takes_back_a_briefing_to_all_and_not_the_move_before():
    game, ana = mission_with("security")
    game.do(GM, "move_to", place="ward")
    game.do(GM, "release_briefing", briefing=BRIEFING)
    game.do(GM, "undo")
    assert game.view.mission.place == "ward"
    assert BRIEFING_WORDS not in game.shown(ana)


def test_a_truth_is_final_and_an_undo_withdraws_it():
    game, ana = mission_with("security")
    assert all(game.offer(GM, kind).final for kind in ("reveal_truth", "release_briefing"))
    assert not any(what.startswith("truth") for what in game.choices(GM, "reveal", "what"))
    game.do(GM, "reveal_truth", what="truth:margaret")
    truth = MISSION.secrets["margaret"].truth
    assert truth in game.told(ana)
    game.do(GM, "undo")
    assert truth[:30] not in game.shown(ana) + game.shown("")


def test_a_paper_players_agent_can_be_briefed():
    game, ana = mission_with("security")
    game.recruit("Paper", seat=GM)
    game.do(GM, "release_briefing", briefing=BRIEFING, to="a2")
    assert screen(game).briefed == {"a2": (BRIEFING,)}
    assert game.told(GM).endswith("goes to Paper.")
    assert BRIEFING_WORDS not in game.shown(ana)


def test_notes_can_be_changed_and_deleted_even_at_the_debrief():
    game, _ = mission_with("security")
    for text in "gulls", "mole", "umbrella":
        game.do(GM, "note", text=text)
    game.do(GM, "end_mission", ending="spared")
    game.do(GM, "change_note", note=2, text="vole")
    game.do(GM, "delete_note", note=1)
    assert (screen(game).notes, screen(game).note_numbers) == (("vole", "umbrella"), (2, 3))
    assert "Note: mole" not in game.told(GM)
    assert "Note: gulls" not in game.told(GM)
    with pytest.raises(Refusal, match="has been deleted"):
        game.do(GM, "change_note", note=1, text="again")


def test_one_more_note_does_not_copy_the_others():
    state, noted = State(), e.Noted(Words("x"))
    for _ in range(20_000):
        state = GAME.evolve(state, noted)
    tracemalloc.start()
    after = GAME.evolve(state, noted)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20_000
    assert after.notebooks[GM].numbers == tuple(range(1, 20_002))


def test_there_is_a_way_back_from_a_scene_of_the_gms_own():
    game, _ = mission_with("security")
    game.do(GM, "set_scene", title="A cupboard", text="Mops.")
    game.do(GM, "end_scene")
    assert (game.view.mission.scene_title, game.view.mission.scene) == (START.name, START.text)
    assert "end_scene" not in game.kinds(GM)


def test_the_fallen_make_room_and_a_full_scene_says_so():
    game, _ = mission_with("security")
    for _ in range(3):
        game.do(GM, "invent_foe", name="Gull", count=MOST_FOES - 1)
        game.do(GM, "dismiss_foe", foe="all", how="dropped")
    game.do(GM, "invent_foe", name="Gull", count=MOST_FOES - 1)
    with pytest.raises(Refusal, match="room for 1 more"):
        game.do(GM, "invent_foe", name="Gull", count=2)
    game.do(GM, "invent_foe", name="Gull")
    assert len({foe.name for foe in game.view.foes if foe.status == "standing"}) == MOST_FOES


def test_the_gms_own_debrief_takes_the_place_of_the_epilogue():
    game, _ = mission_with("security")
    with pytest.raises(Refusal, match="Say how it ended"):
        game.do(GM, "end_mission", ending="other")
    for ending in "spared", "other":
        game.do(GM, "end_mission", ending=ending, debrief="They keep it in a jar.")
        mission = game.view.mission
        assert (mission.ending, mission.epilogue) == (ending, "")
        assert mission.debrief == "They keep it in a jar."
        game.do(GM, "undo")


def test_a_deed_stands_when_the_clock_runs_out():
    game, _ = mission_with("security")
    game.do(GM, "reveal", what="target")
    assert game.offer(GM, "decide_fate").final
    game.do(GM, "decide_fate", fate="deleted")
    while not game.view.ending:
        game.do(GM, "tick_clock")
    assert game.view.mission.epilogue == MISSION.epilogues.deleted


def test_the_places_next_door_are_data():
    game, _ = mission_with("security")
    assert set(game.offer(GM, "move_to").data["next_door"]) == set(
        MISSION.neighbours(MISSION.start)
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_mission_goes_on_when_its_gm_goes_at_any_point(seed):
    game, ana, bo = mission_with("logistics", "surveillance", seed=seed)
    for _ in monkey_moves(game, seed, 12 + 5 * seed):
        pass
    game.adopt(
        game.table.move(
            ana, Move(game.offer(ana, "take_over").id, {"gm": "none"}), game.dice, (ana,)
        )
    )
    while game.table.views.table.gm:
        game.adopt(game.table.move(ana, Move(game.offer(ana, "go_ahead").id), game.dice, (ana,)))
    assert game.view.requests == ()
    for _ in monkey_moves(game, seed, 40):
        assert not game.state.playing or any(
            offer.group == "turn" for seat in (GM, ana, bo) for offer in game.offers(seat)
        )
