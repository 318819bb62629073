"""The rules of Tears in Rain, one at a time."""

import pytest

from dreamtable.core.refusal import Refusal
from tests.support.tears import Dream

EFFORT = {1: "positive", 2: "neutral", 3: "negative"}


def play(verdicts, **table):
    dream = Dream(**table).started()
    for beads in verdicts:
        dream.scene(EFFORT[beads])
    return dream


def test_the_reference_game():
    view = play([2, 3, 2, 1, 3, 1, 1, 2]).view()
    assert [scene.number for scene in view["scenes"] if scene.candles_out] == [2, 5, 8]
    assert (view["ending"], len(view["scenes"]), view["beads_spent"]) == ("death", 8, 15)


@pytest.mark.parametrize(
    ("verdicts", "ending", "beads", "lit"),
    [
        ([1] * 9, "slumber", 9, 2),
        ([2] * 8, "death", 16, 0),
        ([3] * 5, "death", 15, 0),
        ([2] * 5 + [1] * 4, "slumber", 14, 1),
        ([1] * 3 + [2] * 6, "death", 15, 0),
        ([1] * 8 + [2], "slumber", 10, 1),
    ],
)
def test_endings(verdicts, ending, beads, lit):
    view = play(verdicts).view()
    assert (view["ending"], view["beads_spent"], view["candles_lit"]) == (ending, beads, lit)


def test_death_can_wait_for_the_last_bead():
    view = play([3] * 9, candles=[9, 18, 27]).view()
    assert (view["ending"], view["beads_in_bowl"], view["round"]) == ("death", 0, 3)


def test_a_candle_is_a_step_of_its_own_for_the_crewmember():
    dream = play([3])
    dream.do("s3", "frame_scene")
    dream.do("s3", "judge", effort="neutral")
    assert dream.view()["candles_lit"] == 3
    assert "frost" in dream.view()["narration"]
    assert [dream.due(seat) for seat in dream.seats] == [[], ["extinguish"], []]
    dream.do("s2", "extinguish")
    assert (dream.view()["candles_lit"], dream.due("s1")) == (2, ["frame_scene"])


@pytest.mark.parametrize(
    ("players", "side", "marks", "apparitions"),
    [
        (2, "left", (4, 7, 10), [2, 1]),
        (3, "left", (5, 10, 15), [2, 3, 1]),
        (3, "right", (5, 10, 15), [3, 1, 2]),
        (4, "right", (7, 14, 20), [3, 4, 1, 2]),
        (5, "left", (9, 17, 25), [2, 3, 4, 5, 1]),
        (6, "left", (10, 20, 30), [4, 5, 6, 1, 2, 3]),
    ],
)
def test_player_counts(players, side, marks, apparitions):
    view = play([1] * players * 3, players=players, apparition=side).view()
    assert (view["candle_marks"], view["ending"]) == (marks, "slumber")
    assert view["beads_in_bowl"] + view["beads_spent"] == 9 * players
    turns = [(f"s{at}", f"s{seat}") for at, seat in enumerate(apparitions, 1)]
    assert [(scene.crewmember, scene.apparition) for scene in view["scenes"]] == turns * 3


def test_the_table_picks_the_order_and_who_begins():
    dream = Dream()
    dream.do("s1", "move_seat", seat="s3", place=2)
    dream.do("s1", "start", first="s3")
    scene = dream.view()["scenes"][0]
    assert (scene.crewmember, scene.apparition) == ("s3", "s2")


def test_a_card_is_needed_for_ones_first_scene_and_fixed_after_it():
    dream = Dream()
    dream.do("s1", "start")
    assert dream.due("s2") == ["choose_apparition"]
    dream.do("s2", "choose_apparition", apparition="the one you hurt")
    dream.do("s2", "change_apparition", apparition="the one you loved")
    dream.do("s2", "frame_scene")
    assert not dream.offer("s2", "change_apparition")
    assert dream.view("s2")["private"].card == "the one you loved"


def test_all_eight_cards_stay_on_offer():
    dream = Dream()
    before = dream.offer("s2", "choose_apparition")
    dream.do("s1", "choose_apparition", apparition="the one you killed")
    assert dream.offer("s2", "choose_apparition") == before
    assert len(before.fields[0].choices) == 8


def test_prompts_are_struck_off_and_a_doubled_phrase_separately():
    dream = Dream().started()
    assert [len(field.choices) for field in dream.offer("s2", "frame_scene").fields[:2]] == [28, 40]
    dream.scene("positive", trigger="birds", key_phrase="beta-3")
    triggers, phrases, _ = dream.offer("s3", "frame_scene").fields
    assert [c.value for c in phrases.choices if c.label == "why did you do that"] == ["gamma-10"]
    assert len(triggers.choices) == 27
    with pytest.raises(Refusal, match="cannot be “birds”"):
        dream.do("s3", "frame_scene", trigger="birds")


def test_deepening_phrases_follow_the_candles():
    dream, lists = Dream(key_phrases="deepening").started(), []
    for _ in range(5):
        phrases = dream.offer(dream.view()["waiting_on"][0], "frame_scene").fields[1].choices
        lists.append({choice.value.split("-")[0] for choice in phrases})
        dream.scene("negative")
    assert lists == [{"alpha", "beta"}] * 2 + [{"gamma"}] * 2 + [{"delta"}]


def test_an_empty_list_is_refreshed_less_what_was_removed():
    dream = Dream().started()
    for entry in dream.view()["oracles"]["triggers"][2:]:
        dream.do("s1", "remove_entry", entry=f"triggers:{entry.value}")
    dream.scene("positive", trigger="sunshine")
    dream.scene("positive", trigger="laughter")
    triggers = dream.offer("s1", "frame_scene").fields[0].choices
    assert [choice.value for choice in triggers] == ["sunshine", "laughter"]
    dream.do("s1", "remove_entry", entry="triggers:sunshine")
    with pytest.raises(Refusal):
        dream.do("s1", "remove_entry", entry="triggers:laughter")


def test_removing_an_apparition_leaves_a_held_card_alone():
    dream = Dream()
    dream.do("s2", "choose_apparition", apparition="the one you killed")
    dream.do("s3", "remove_entry", entry="apparitions:the one you killed")
    assert dream.view("s2")["private"].card == "the one you killed"
    assert len(dream.offer("s1", "choose_apparition").fields[0].choices) == 7


def test_only_a_cards_holder_reveals_it_and_only_after_the_ending():
    dream = play([3] * 4)
    assert not dream.offer("s2", "reveal")
    dream.scene("negative")
    assert dream.view()["revealed"] == {}
    dream.do("s2", "reveal")
    dream.do("s2", "last_words", text="Goodnight")
    assert dream.view()["revealed"] == {"s2": dream.view("s2")["private"].card}
    assert dream.view()["last_words"] == {"s2": "Goodnight"}


def test_alone_you_meet_three_different_apparitions_once_a_round():
    dream = Dream(players=1)
    dream.do("s1", "add_stand_in")
    dream.do("s1", "start")
    for _ in range(9):
        assert str(dream.view()["scenes"][-1].opening).endswith("?")
        dream.scene("positive")
    view = dream.view()
    turns = [(scene.crewmember, scene.apparition) for scene in view["scenes"]]
    assert turns == [("s1", "s2"), ("s1", "s3"), ("s1", "s4")] * 3
    assert (view["ending"], view["candle_marks"]) == ("slumber", (5, 10, 15))
    for _ in range(3):
        dream.do("s1", "turn_over")
    assert len(set(dream.view()["revealed"].values())) == 3


def test_one_short_the_roles_rotate_and_people_do_the_judging():
    dream = Dream(players=2)
    dream.do("s1", "add_stand_in")
    dream.started().scene("positive")
    assert dream.due("s2") == ["answer", "judge"]
    dream.scene("positive")
    dream.do("s1", "frame_scene")
    assert dream.view()["scenes"][-1].answer
    dream.do("s1", "judge", effort="negative")
    assert dream.view()["waiting_on"] == ("s1", "s2")
