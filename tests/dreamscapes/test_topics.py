"""What is ruled out does not come up, and the table is told what the app cannot keep out."""

from random import Random
from typing import get_args

import pytest
from msgspec import convert, to_builtins

from dreamtable.core.refusal import Refusal
from dreamtable.core.topics import Topic, in_order, topics_in
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.table.membership import MAX_BOUNDARIES
from tests.support.dreamscapes import GM, PACK, Session

DEMENTIA = "losing-its-identity"
AVOIDABLE = GAME.topics(PACK).tagged - GAME.topics(PACK).unavoidable


def untagged(value):
    if isinstance(value, dict):
        return {key: untagged(each) for key, each in value.items() if key != "topics"}
    return value


def test_every_topic_has_a_label_and_is_found_by_its_own_name():
    assert in_order(get_args(Topic)) == get_args(Topic)
    for topic in get_args(Topic):
        assert topic in topics_in(topic)


@pytest.mark.parametrize(
    ("typed", "topics"),
    [
        ("Alzheimer's, please", ("dementia",)),
        ("SELF-HARM", ("suicide",)),
        ("no spiders or drowning", ("drowning", "insects")),
        ("I will be warm and stable", ()),
    ],
)
def test_a_typed_line_is_matched_by_whole_words(typed, topics):
    assert topics_in(typed) == topics


@pytest.mark.parametrize(
    ("kind", "values"), [("set_boundary", {"text": "dementia"}), ("rule_out", {"dementia": True})]
)
def test_alone_the_dementia_mission_is_not_offered_and_nobody_is_recorded(kind, values):
    game = Session(gm="none")
    game.do(GM, kind, **values)
    assert game.records[-1].seat is None
    assert DEMENTIA not in game.choices(GM, "start", "mission")
    game.do(GM, "start")
    assert game.state.mission != PACK.missions[DEMENTIA]


@pytest.mark.parametrize("ruled_out", [*({topic} for topic in sorted(AVOIDABLE)), AVOIDABLE])
def test_rolled_dreams_hold_no_entry_with_a_ruled_out_topic(ruled_out):
    tables, dice = PACK.tables, Random(1)
    shelves = (tables.dreamers, tables.places, tables.distortions, tables.targets)
    banned = [e.text for shelf in shelves for e in shelf.values() if ruled_out & set(e.topics)]
    banned += [e.question for e in tables.twists.values() if ruled_out & set(e.topics)]
    banned += [e.ticks[0] for e in tables.clocks.values() if ruled_out & set(e.topics)]
    for _ in range(20):
        mission = generate(PACK, dice, frozenset(ruled_out))
        assert not [text for text in banned if text in repr(mission)]
        foes = [PACK.foes[foe] for place in mission.places.values() for foe in place.foes]
        assert foes
        assert not [foe for foe in foes if ruled_out & set(foe.topics)]


def test_with_no_gm_a_dream_that_holds_it_stops_and_cannot_be_undone_back_into():
    game = Session(gm="none")
    game.do(GM, "start", mission=DEMENTIA)
    game.do(GM, "set_boundary", text="spiders")
    assert game.state.playing
    game.do(GM, "pause")
    game.do(GM, "rule_out", dementia=True)
    game.do(GM, "resume")
    assert not game.state.playing
    assert "so it stops here" in game.told()
    assert not game.state.progress.epilogue
    assert not game.table.views.of(GM).undo


def test_a_gm_is_asked_to_steer_round_it():
    game = Session()
    seat = game.recruit("Ana")
    game.do(GM, "start", mission=DEMENTIA)
    game.do(seat, "rule_out", dementia=True)
    assert game.state.playing
    assert "The GM is asked to steer round that" in game.told()


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("clowns", "matches no topic"),
        ("heart attacks", "cannot be played without “Dying”"),
        ("dementia", "leaves out what is tagged “Dementia and memory loss”"),
    ],
)
def test_the_table_is_told_what_a_typed_line_will_do(typed, told):
    game = Session()
    game.do(GM, "set_boundary", text=typed)
    assert told in game.told()
    assert told in str(game.table.views.table.boundaries[0].note)


def test_an_untagged_pack_promises_nothing_until_it_is_changed():
    game = Session(pack=convert(untagged(to_builtins(PACK, enc_hook=str)), type(PACK)), gm="none")
    assert "rule_out" not in [offer.kind for offer in game.table.views.of(GM).offers]
    game.do(GM, "set_boundary", text="dementia")
    assert "not tagged by topic" in game.told()
    assert "leaves out" not in game.told()
    game.adopt(game.table.change_pack(GM, PACK, "tagged"))
    assert DEMENTIA not in game.choices(GM, "start", "mission")


def test_nobody_can_use_up_the_safety_tools():
    game = Session(gm="none")
    game.do(GM, "set_boundary", text="dementia")
    for n in range(MAX_BOUNDARIES + 1):
        game.do(GM, "set_boundary", text=f"nonsense {n}")
    assert DEMENTIA not in game.choices(GM, "start", "mission")
    assert "Earlier lines and veils still hold" in str(game.table.views.table.safety.note)
    with pytest.raises(Refusal, match="not ruled out already"):
        game.do(GM, "rule_out", dementia=True)
