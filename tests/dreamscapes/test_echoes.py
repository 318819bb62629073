"""Earlier missions coming back in later ones, and the briefings that lead up to them."""

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.packs import read_pack
from tests.support.dreamscapes import GM, PACK, Session
from tests.support.no_gm import alone, erased

FIRST, FINALE = "losing-its-identity", "trying-to-connect-you"
ECHOES = PACK.missions[FINALE].echoes


def with_gm(pack=PACK):
    game = Session(pack=pack)
    game.recruit("Ana")
    return game


def play(game, mission, ending=None, *places):
    game.do(GM, "next_mission" if game.state.played else "start", mission=mission)
    for place in places:
        game.do(GM, "move_to", place=place)
    if ending:
        game.do(GM, "end_mission", ending=ending)


def extended(toml):
    return read_pack(f'extends = "dreamscapes"\n{toml}', "house.toml", "dreamscapes")[1]


@pytest.mark.parametrize(
    ("route", "ending", "place", "word"),
    [
        (("post-room", "trawler"), "deleted", "trawler", "margaret-deleted"),
        (("studio", "ward"), "spared", "ward", "margaret-spared"),
        (("studio", "ward"), "third", "ward", "margaret-third"),
    ],
)
def test_the_finale_is_made_of_where_they_went_and_what_they_did(route, ending, place, word):
    game = with_gm()
    play(game, FIRST, ending, *route)
    play(game, FINALE)
    assert list(game.state.mission.echoes) == [place, word]
    assert game.view.mission.scene_title == ECHOES[place].name
    assert ECHOES[place].scene in game.told("s2") and ECHOES[word].text in game.told("s2")
    assert [str(each.text) for each in erased(game).journal.whole("")] == game.told().split("\n")


def test_with_no_past_a_mission_is_as_written():
    game = with_gm()
    play(game, FINALE)
    assert game.state.mission.places == PACK.missions[FINALE].places
    assert not game.state.mission.echoes


def test_an_abandoned_mission_leaves_its_places_but_no_word():
    game = with_gm()
    play(game, FIRST, "abandoned", "studio", "ward")
    play(game, FINALE)
    assert list(game.state.mission.echoes) == ["ward"]


def test_a_mission_played_twice_counts_as_it_last_went():
    game = with_gm()
    play(game, FIRST, "deleted")
    play(game, FIRST, "late")
    play(game, FINALE)
    assert list(game.state.mission.echoes) == ["margaret-late"]


def test_a_mission_since_ruled_out_does_not_come_back():
    game = with_gm()
    play(game, FIRST, "deleted", "studio", "ward")
    game.do("s2", "rule_out", dementia=True)
    play(game, FINALE)
    assert game.view.mission.scene_title == "Archway Road"
    assert not game.state.mission.echoes


def test_an_echo_is_a_secret_until_the_team_gets_there():
    game = with_gm()
    play(game, "factor-of-safety", "spared")
    play(game, "the-yellow-mug", None, "lift")
    text = game.state.mission.echoes["thought-spared"].text
    assert text not in game.shown("s2") and text in game.shown(GM)
    game.do(GM, "move_to", place="stairs")
    assert text in game.told("s2")
    assert "room-four" in [spot.id for spot in game.view.mission.places]


def test_an_echo_changes_who_is_waiting():
    game = with_gm()
    play(game, "mr-gravy", "deleted")
    play(game, "factor-of-safety", None, "deck")
    game.do(GM, "bring_foes")
    assert {threat.kind for threat in game.state.threats.values()} == {"attache", "sheep"}


def test_another_pack_can_echo_and_drop_and_the_first_echo_wins():
    pack = extended("""
        drop.missions = ["mr-gravy"]
        [missions.factor-of-safety.echoes]
        one = { after = "losing-its-identity", place = "hall", name = "The Porch" }
        two = { after = "losing-its-identity", place = "hall", name = "No", scene = "Wet." }
    """)
    game = with_gm(pack)
    play(game, FIRST, "late")
    play(game, "factor-of-safety")
    assert (game.view.mission.scene_title, game.view.mission.scene) == ("The Porch", "Wet.")


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('place = "hal", text = "Hm."', "Did you mean “hall”"),
        ('place = "hall", links = ["attic"]', "no such place in Factor of Safety"),
        ('place = "hall", visited = "hall", text = "Hm."', "no such place in Losing Its Identity"),
        ('place = "hall", foes = { shep = 1 }', "no such foe"),
        ('place = "office", links = ["footbridge"]', "which has a way to it"),
        ('place = "hall"', "an echo needs"),
    ],
)
def test_a_mistake_in_an_echo_is_named(keys, complaint):
    with pytest.raises(Refusal, match=complaint):
        extended(f'missions.factor-of-safety.echoes.x = {{ after = "{FIRST}", {keys} }}')


@pytest.mark.parametrize(
    "line",
    [
        'missions.gone-away.echoes.x = { after = "mr-gravey", place = "yard", text = "Hm." }',
        'briefings.x = { title = "X", text = "Hm.", before = "mr-gravey" }',
    ],
)
def test_a_misspelt_mission_is_refused_and_a_dropped_one_is_not(line):
    with pytest.raises(Refusal, match=r"no such mission\. Did you mean “mr-gravy”"):
        extended(line)
    assert extended('drop.missions = ["mr-gravy"]\n' + line.replace("gravey", "gravy"))


def held(game):
    return [briefing.id for briefing in game.private(GM).briefings]


def test_with_no_gm_the_suggested_missions_and_the_briefings_keep_in_step():
    game, handed = alone(), {}
    for id in PACK.missions:
        assert game.state.mission_id == id
        before = held(game)
        game.do(GM, "abandon")
        handed[id] = [each for each in held(game) if each not in before]
        game.do(GM, "next_mission")
    assert list(handed.values()) == [["mugs"], ["survey"], ["line"], ["visiting"], ["prewitt"], []]
    assert held(game)[-1] == "last-orders"


def test_a_mission_played_out_of_turn_brings_its_briefings():
    game = alone()
    game.do(GM, "abandon")
    game.do(GM, "next_mission", mission=FINALE)
    assert held(game) == ["conduct", "mugs", "prewitt", "last-orders"]


def test_the_next_mission_is_marked_and_later_ones_keep_their_dreamers_back():
    game = alone()
    game.do(GM, "abandon")
    second, third, *_ = game.offer(GM, "next_mission").fields[0].choices
    assert str(second.label) == "Next: Mr Gravy Declines to Comment"
    assert second.hint == PACK.missions["mr-gravy"].dreamer
    assert str(third.hint) == "Best after Mr Gravy Declines to Comment."
    assert "Prewitt" not in game.shown(GM)
