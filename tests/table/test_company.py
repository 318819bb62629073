"""Talking, pausing, and seats changing hands."""

import pytest

from dreamtable.core.refusal import Refusal
from tests.support.tears import Dream


def test_a_whisper_leaves_no_trace_for_anyone_else():
    dream = Dream()
    before = dream.shown("s3"), dream.shown("")
    dream.do("s1", "whisper", to="s2", text="psst")
    assert dream.lines("s1")[-1] == dream.lines("s2")[-1] == "psst"
    assert (dream.shown("s3"), dream.shown("")) == before


@pytest.mark.parametrize(
    ("kind", "values"),
    [
        ("pause", {}),
        ("set_boundary", {"text": "drowning", "kind": "veil"}),
        ("remove_entry", {"entry": "gamma:gamma-7"}),
    ],
)
def test_nobody_can_tell_who_used_a_safety_tool(kind, values):
    one, other = Dream().started(), Dream().started()
    one.do("s1", kind, **values)
    other.do("s3", kind, **values)
    assert one.records == other.records
    assert [one.shown(seat) for seat in one.seats] == [other.shown(seat) for seat in one.seats]


def test_a_pause_stops_the_game_but_not_talk_and_spoils_no_offer():
    dream = Dream().started()
    frame = dream.offer("s2", "frame_scene").id
    dream.do("s3", "pause")
    with pytest.raises(Refusal, match="paused"):
        dream.send("s2", frame, {})
    dream.do("s2", "say", text="Of course")
    dream.do("s2", "remove_entry", entry="triggers:blood")
    dream.do("s1", "resume")
    dream.send("s2", frame, {})
    assert dream.view()["phase"] == "scene"


def test_a_late_resume_does_not_end_a_new_pause():
    dream = Dream()
    dream.do("s1", "pause")
    resume = dream.offer("s2", "resume").id
    dream.do("s1", "resume")
    dream.do("s3", "pause")
    with pytest.raises(Refusal):
        dream.send("s2", resume, {})


def test_control_characters_never_reach_the_journal():
    dream = Dream()
    dream.do("s1", "say", text="a\x1b[2J\u202eb\r\nc")
    dream.do("s1", "rename", name=" Zoë\n 李 ")
    assert dream.lines()[-2:] == ["a[2Jb\nc", "Ana is now called Zoë 李."]


def test_a_new_person_in_a_seat_picks_a_new_card_and_sees_no_old_whispers():
    dream = Dream().started()
    card = dream.view("s2")["private"].card
    dream.do("s1", "whisper", to="s2", text="psst")
    dream.do("s1", "hand_over_seat", seat="s2", to="person")
    with pytest.raises(Refusal, match="no free seat"):
        dream.join("Di")
    dream.do("s3", "agree")
    di = dream.join("Di")
    assert (dream.seats, dream.due(di)) == (("s1", di, "s3"), ["choose_apparition"])
    assert "psst" not in dream.lines(di)
    dream.do("s2", "take_back_seat")
    assert (dream.view("s2")["private"].card, dream.due("s2")) == (card, ["frame_scene"])
    assert not dream.offer(di, "take_back_seat")


def test_a_stand_in_plays_on_for_an_absent_player_but_not_a_present_one():
    dream = Dream().started()
    dream.present = ("s1", "s2", "s3")
    with pytest.raises(Refusal, match="Bo is here"):
        dream.do("s1", "hand_over_seat", seat="s2")
    dream.present = ("s1", "s3")
    dream.do("s1", "hand_over_seat", seat="s2")
    dream.do("s3", "agree")
    assert dream.due("s1") == ["answer", "judge"]


@pytest.mark.parametrize(
    ("players", "present", "asked"),
    [
        (4, ("s1", "s3"), ("s3",)),
        (4, ("s1",), ("s3", "s4")),
        (3, ("s1", "s2"), ("s3",)),
    ],
)
def test_the_host_cannot_reissue_a_seat_unseen(players, present, asked):
    dream = Dream(players)
    dream.present = present
    dream.do("s1", "reissue_seat", seat="s2")
    assert (dream.view()["question"].asked, dream.view()["reissued"]) == (asked, ())
    assert not dream.offer("s2", "decline")
    dream.do("s3", "decline")
    assert dream.view()["question"] is None


def test_with_nobody_to_agree_a_reissued_seat_has_no_secrets():
    dream = Dream(players=2).started()
    with pytest.raises(Refusal, match="lost for good"):
        dream.do("s1", "reissue_seat", seat="s2")
    dream.do("s1", "reissue_seat", seat="s2", afresh=True)
    (seat,) = dream.view()["reissued"]
    assert [each.name for each in dream.view()["seats"]] == ["Ana", "Bo"]
    assert dream.view(seat)["private"].card is None
    assert "s2" not in dream.table.membership.members
    assert dream.lines()[-1].endswith("so its secrets are gone.")


def test_a_removed_players_card_is_never_shown():
    dream = Dream()
    dream.do("s2", "choose_apparition", apparition="the one you ruined")
    dream.do("s1", "remove_entry", entry="apparitions:the one you ruined")
    dream.started().do("s1", "remove_seat", seat="s2")
    for _ in range(5):
        dream.scene("negative")
    assert dream.view()["ending"] == "death"
    assert b"the one you ruined" not in dream.shown("s1")


def test_a_locked_table_seats_nobody():
    dream = Dream()
    dream.do("s1", "lock")
    with pytest.raises(Refusal, match="locked"):
        dream.join("Di")
    dream.do("s1", "unlock")
    assert dream.join("Di") == "s4"
