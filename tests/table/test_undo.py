"""Taking a move back."""

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import encode
from dreamtable.table.engine import Engine
from tests.support.tears import Dream


def framed():
    dream = Dream().started()
    dream.do("s2", "frame_scene", trigger="birds", key_phrase="alpha-2")
    return dream


def test_undo_names_its_target_and_leaves_it_struck_in_the_journal():
    dream = framed()
    before = dream.view()
    dream.do("s2", "judge", effort="negative")
    dream.do("s3", "say", text="oops")
    assert "Bo judges the effort negative" in str(dream.offer("s1", "undo").label)
    dream.do("s1", "undo")
    assert dream.view() == before
    tail = dream.table.journal.whole("")[-4:]
    assert [(line.kind, line.struck) for line in tail] == [
        ("beads", True),
        ("scene", True),
        ("chat", False),
        ("undo", False),
    ]


def test_two_people_undoing_at_once_take_back_one_move():
    dream = framed()
    dream.do("s2", "judge", effort="negative")
    offer = dream.offer("s3", "undo").id
    dream.do("s1", "undo")
    with pytest.raises(Refusal):
        dream.send("s3", offer, {})


def test_a_late_tap_does_not_land_after_an_undo_but_untouched_offers_hold():
    dream = framed()
    judge, change = dream.offer("s2", "judge").id, dream.offer("s3", "change_apparition").id
    dream.do("s2", "judge", effort="negative")
    dream.do("s2", "undo")
    with pytest.raises(Refusal):
        dream.send("s2", judge, {"effort": "negative"})
    assert dream.offer("s3", "change_apparition").id == change


def test_only_its_owner_can_undo_a_secret_move():
    dream = Dream()
    dream.do("s2", "choose_apparition")
    assert [bool(dream.offer(seat, "undo")) for seat in dream.seats] == [False, True, False]
    dream.do("s2", "undo")
    assert dream.view("s2")["private"].card is None


def test_undo_passes_over_safety_tools_and_notes():
    dream = framed()
    dream.do("s2", "judge", effort="neutral")
    dream.do("s3", "remove_entry", entry="triggers:blood")
    dream.do("s3", "set_boundary", text="spiders")
    dream.do("s3", "note_fact", text="She had a brother")
    dream.do("s1", "undo")
    dream.do("s1", "undo")
    view = dream.view()
    assert view["phase"] == "framing"
    assert "blood" not in [entry.text for entry in view["oracles"]["triggers"]]
    assert (len(view["boundaries"]), len(view["facts"])) == (1, 1)


def revealed():
    dream = Dream().started()
    for _ in range(5):
        dream.scene("negative")
    dream.do("s2", "reveal")
    dream.do("s2", "undo")
    return dream


def test_undoing_a_reveal_needs_everyone():
    dream = revealed()
    dream.do("s1", "agree")
    assert dream.view()["revealed"]
    dream.do("s3", "agree")
    assert (dream.view()["revealed"], dream.view()["question"]) == ({}, None)


@pytest.mark.parametrize("kind", ["decline", "reveal"])
def test_a_request_to_undo_lapses_on_a_no_or_a_later_move(kind):
    dream = revealed()
    dream.do("s1", "agree")
    dream.do("s3", kind)
    assert not dream.offer("s3", "agree")
    assert "s2" in dream.view()["revealed"]


def test_undo_takes_a_stand_ins_reply_back_with_the_move_that_led_to_it():
    dream = Dream(players=1)
    dream.do("s1", "add_stand_in")
    dream.do("s1", "start")
    before = dream.view()
    dream.do("s1", "judge", effort="negative")
    dream.do("s1", "undo")
    assert dream.view() == before


def test_alone_undo_names_the_verdict_and_not_the_answer_sent_with_it():
    dream = Dream(players=1)
    dream.do("s1", "add_stand_in")
    dream.do("s1", "start")
    dream.do("s1", "judge", effort="negative", answer="I was never there.")
    assert "negative" in str(dream.offer("s1", "undo").label)
    dream.do("s1", "undo")
    assert "negative" in dream.lines()[-1]


def test_a_verdict_can_be_undone_after_another_player_picks_a_card():
    dream = Dream()
    dream.do("s1", "start")
    dream.do("s2", "choose_apparition")
    dream.do("s2", "frame_scene")
    dream.do("s2", "judge", effort="negative")
    dream.do("s3", "choose_apparition")
    card = dream.view("s3")["private"].card
    assert "negative" in str(dream.offer("s2", "undo").label)
    dream.do("s2", "undo")
    assert (dream.view()["beads_spent"], dream.view("s3")["private"].card) == (0, card)
    dream.do("s3", "undo")
    assert (dream.view()["beads_spent"], dream.view("s3")["private"].card) == (0, None)
    replayed = Engine(dream.table.game, dream.table.membership.sitting.pack)
    for record in dream.records:
        replayed.replay(record)
    assert replayed.position.play == dream.table.position.play


def journal(dream):
    return encode(dream.table.journal.whole("")).decode()


def test_a_card_that_is_taken_back_is_in_no_line_or_label():
    dream = revealed()
    card = dream.view("s2")["private"].card
    assert card in journal(dream)
    dream.do("s1", "agree")
    dream.do("s3", "agree")
    assert card not in journal(dream)


def test_undoing_an_ending_takes_back_the_stand_ins_cards():
    dream = Dream(players=1)
    dream.do("s1", "add_stand_in")
    dream.do("s1", "start")
    while dream.view()["stage"] != "ended":
        dream.scene("negative")
    cards = dream.table.position.play.cards.values()
    while not all(card in journal(dream) for card in cards):
        dream.do("s1", dream.due("s1")[0])
    while dream.view()["stage"] == "ended":
        assert not [card for card in cards if card in str(dream.offer("s1", "undo").label)]
        dream.do("s1", "undo")
    assert not [card for card in cards if card in journal(dream)]
