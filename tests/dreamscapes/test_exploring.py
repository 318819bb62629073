"""Ways that need a class, going deeper, and what a table remembers of its rolled dreams."""

from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.deck import Deck
from dreamtable.games.dreamscapes.dreams.depths import roll_level
from dreamtable.games.dreamscapes.model.depths import strangeness
from dreamtable.games.dreamscapes.schema.depths import Find, Happening
from dreamtable.games.dreamscapes.schema.missions import Mission, Place, Secret, Target, Way
from tests.support.dreamscapes import GM, PACK, Session
from tests.support.no_gm import alone

HATCH = Way("attic", "security", "A hatch is stuck.", "It gives.")
HOUSE = Mission(
    title="The House",
    dreamer="Somebody.",
    start="hall",
    target=Target("The Clock", "study"),
    places={
        "hall": Place("The Hall", links=("study",), ways=(HATCH,)),
        "study": Place("The Study", steady=True),
        "attic": Place("The Attic", steady=True),
    },
    secrets={"why": Secret("Why?", "Because of the lodger.")},
    clock=("One.", "Two.", "Three.", "Four."),
)
FALL = replace(next(iter(PACK.tables.distortions.values())), harm="d6", condition=None)
with_or_without_a_gm = pytest.mark.parametrize("gm", [True, False])


def in_the_house(gm, playbook="security", gives="item", brings="nothing", **tables):
    deeper = replace(
        PACK.tables.deeper,
        events={"it": Happening("Something happens.", brings)},
        finds={"it": Find("A key", "It is warm.", gives)},
    )
    tables = replace(PACK.tables, deeper=deeper, **tables)
    pack = replace(PACK, missions={"house": HOUSE}, tables=tables)
    game = Session(pack=pack, **({} if gm else {"gm": "none"}))
    seat = game.recruit("Ada", playbook, seat=None if gm else GM)
    game.do(GM, "start", mission="house")
    return game, seat


@with_or_without_a_gm
def test_the_right_class_opens_a_way_whose_end_is_secret_until_then(gm):
    game, seat = in_the_house(gm)
    assert "A hatch is stuck. It is a job for Security." in game.told(seat)
    assert "ttic" not in game.shown(seat)
    opening = game.offer(GM, "open_way")
    game.do(GM, "open_way")
    assert "It gives. The way is open to The Attic." in game.told(seat)
    with pytest.raises(Refusal):
        game.send(GM, opening.id)
    for place in ("attic", "hall"):
        game.do(GM, "move_to" if gm else "go", place=place)
        assert game.view.mission.place == place


def test_without_the_class_the_way_stays_shut():
    game, _ = in_the_house(False, "support")
    assert "open_way" not in game.kinds(GM) and game.choices(GM, "go", "place") == ["study"]


@pytest.mark.parametrize("part", ["target", "exit"])
def test_a_mission_may_not_hang_on_a_class(part):
    with pytest.raises(ValueError, match=f"`links` alone must lead from `start` to the `{part}`"):
        replace(HOUSE, **{part: replace(getattr(HOUSE, part), place="attic")}).__post_init__()


@with_or_without_a_gm
def test_going_deeper_has_no_bottom_and_leaves_nothing_on_the_map(gm):
    game, _ = in_the_house(gm)
    names = []
    for _ in range(25):
        game.do(GM, "go_deeper")
        names.append(game.view.mission.scene_title)
    assert len(set(names[:20])) == 20
    assert {"go", "retreat"}.isdisjoint(game.kinds(GM))
    game.do(GM, "come_back", by="climb")
    assert game.view.ending == "late" and game.state.mission == HOUSE


@with_or_without_a_gm
def test_the_way_back_costs_time_or_beats_and_the_next_descent_is_deeper(gm):
    game, seat = in_the_house(gm)
    game.do(GM, "go_deeper")
    game.do(GM, "come_back", by="climb")
    assert (game.view.mission.place, game.view.mission.clock) == ("hall", 1)
    assert [spot.id for spot in game.view.mission.places] == ["hall", "study"]
    game.do(GM, "go_deeper")
    game.do(GM, "come_back", by="haul")
    assert game.view.mission.clock == 1 and 72 <= game.agent(seat).heart_rate <= 94
    assert "depth 2" in game.told(seat) and "2d12" in game.told(seat)


@with_or_without_a_gm
def test_a_find_is_taken_once_and_an_item_is_carried(gm):
    game, seat = in_the_house(gm)
    game.do(GM, "go_deeper")
    game.do(GM, "take_find")
    assert game.agent(seat).items == ("A key",) and "take_find" not in game.kinds(GM)


@pytest.mark.parametrize("gives", ["calm", "mend", "uses", "truth", "time"])
def test_each_find_does_what_it_says(gives):
    game, seat = in_the_house(True, "support", gives)
    game.set(seat, heart_rate=110, hp=1, uses=0)
    game.do(GM, "set_clock", clock=3)
    game.do(GM, "go_deeper")
    game.do(GM, "take_find")
    agent = game.agent(seat)
    done = {
        "calm": agent.heart_rate == 90 - 15,
        "mend": agent.hp == agent.stats.max_hp,
        "uses": agent.uses == agent.stats.uses,
        "truth": "Because of the lodger." in game.told(seat),
        "time": game.view.mission.clock == 1,
    }
    assert [gift for gift in done if done[gift]] == [gives]
    assert gives == "calm" or agent.heart_rate == 110 - 15


def test_a_fresh_team_finds_only_what_it_can_use_and_feels_no_strain_below():
    for seed in range(20):
        game = alone(seed=seed)
        game.do(GM, "go_deeper")
        assert game.state.dive.find.gives in ("item", "truth")
        assert game.agent(GM).heart_rate == 70


def test_foes_stand_between_the_team_and_the_find_but_not_the_way_back():
    game, seat = in_the_house(False, brings="harder")
    game.do(GM, "go_deeper")
    assert game.state.hostiles and "A key" not in game.shown(seat)
    assert {"take_find", "go_deeper", "retreat"}.isdisjoint(game.kinds(GM))
    game.do(GM, "come_back", by="climb")
    assert not game.state.foes and game.view.mission.place == "hall"


def test_a_gm_who_moves_the_team_brings_them_up():
    game, _ = in_the_house(True)
    game.do(GM, "go_deeper")
    game.do(GM, "move_to", place="study")
    assert game.state.mission == HOUSE and "come_back" not in game.kinds(GM)


def test_a_save_is_still_owed_when_its_level_has_gone():
    game, seat = in_the_house(True, brings="distortion", distortions={"fall": FALL})
    game.do(GM, "go_deeper")
    game.do(GM, "spring_hazard")
    game.do(GM, "move_to", place="study")
    game.dice.faces = [1, 3]
    game.do(seat, "answer_call")
    assert game.agent(seat).hp == game.agent(seat).stats.max_hp - 3


def test_it_grows_stranger_with_depth_and_with_heart_rate():
    names = [each.name for each in PACK.tables.deeper.places.values()]

    def usual_row(depth, rate):
        bonus, blanks = strangeness(depth, [60, rate]), {"dreamer": "X", "target": "Y"}
        levels = (roll_level(Deck(PACK, Random(n)), depth, bonus, blanks) for n in range(60))
        return mean(names.index(level.place.name) for level in levels)

    assert usual_row(1, 70) + 3 < usual_row(1, 160) < usual_row(4, 160) - 3


@pytest.mark.parametrize("choice", ["*new", "*plan"])
def test_a_table_is_dealt_every_target_before_any_twice(choice):
    game = Session()
    game.recruit("Ada")
    for n in range(len(PACK.tables.targets)):
        kind = "next_mission" if n else "start"
        game.do(GM, kind, mission=choice)
        if choice == "*plan":
            game.do(GM, kind, mission=f"*plan:{n + 1}")
        game.do(GM, "end_mission", ending="late")
    assert len({record.dreamer for record in game.state.history}) == len(game.state.history) == 20
    assert len(set(game.state.played)) == 20
