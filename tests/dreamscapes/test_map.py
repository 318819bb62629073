"""The map shows what has been found, where it first lay, and nothing else."""

from random import Random

import pytest
from msgspec.structs import replace

from dreamtable.games.dreamscapes.schema.missions import Place, Way
from dreamtable.games.dreamscapes.view.layout import lay_out
from tests.support.dreamscapes import GM, PACK, Session, mission_with, monkey_moves
from tests.support.no_gm import alone, go, small_mission


def begin(mission, playbook="security", **options):
    game = Session(pack=replace(PACK, missions={**PACK.missions, "small": mission}), **options)
    seat = game.recruit("Ana", playbook, seat=GM if options else None)
    game.do(GM, "start", mission="small")
    return game, seat


def cells(map):
    return {pin.id: (pin.x, pin.y) for pin in map.pins}


def with_way(to):
    return {"ways": (Way(to, "security", "A bolted hatch.", "It gives."),)}


@pytest.mark.parametrize("options", [{}, {"gm": "none"}])
def test_two_missions_that_differ_only_in_what_is_unseen_look_the_same(options):
    plain = small_mission(hall=with_way("den"))
    hall, yard, den = plain.places.values()
    # The link from the hall is written at its other end, and its way leads somewhere else.
    places = {
        "vault": Place("Vault", links=("den", "attic"), at=(5, 5), foes={next(iter(PACK.foes)): 2}),
        "hall": replace(hall, links=(), at=(90, 90), **with_way("attic")),
        "attic": Place("Attic"),
        "yard": replace(yard, links=("den", "hall")),
        "den": replace(den, text="Something else altogether."),
    }
    moved = {
        "target": replace(plain.target, place="vault"),
        "exit": replace(plain.exit, place="den"),
    }
    games = [begin(each, **options) for each in (plain, replace(plain, places=places, **moved))]

    def check():
        (one, seat), (other, _) = games
        for reader in seat, "":
            assert one.shown(reader) == other.shown(reader)

    check()
    for game, _ in games:
        game.do(GM, "go" if options else "move_to", place="yard")
    check()
    assert games[0][0].view.map.links == (("hall", "yard"), ("yard", "den"))
    assert [(way.place, way.to) for way in games[0][0].view.map.ways] == [("hall", "")]


def test_the_gm_has_the_whole_map_and_opening_a_way_moves_nothing():
    game, _ = begin(small_mission(hall=with_way("den")))
    before = game.private(GM).screen.map
    assert {pin.id: pin.signs for pin in before.pins}["den"] == ("target", "exit")
    assert [(way.place, way.needs, way.to) for way in before.ways] == [("hall", "security", "den")]
    assert list(cells(game.view.map)) == ["hall", "yard"]
    game.do(GM, "open_way")
    after = game.private(GM).screen.map
    assert cells(after) == cells(before)
    assert ("hall", "den") in after.links
    assert ("hall", "den") in game.view.map.links
    assert after.ways == game.view.map.ways == ()


def test_a_target_that_is_only_heard_of_is_not_marked():
    game, _ = begin(small_mission())
    game.do(GM, "move_to", place="yard")
    game.do(GM, "reveal", what="target")
    assert not any(pin.signs for pin in game.view.map.pins)
    game.do(GM, "move_to", place="den")
    assert game.view.map.pins[-1].signs == ("target",)


def test_a_level_under_the_dream_hangs_from_its_mouth_until_the_team_comes_back():
    game, _ = begin(small_mission())
    before = game.view.map
    for depth in 1, 2:
        game.do(GM, "go_deeper")
        for map in game.view.map, game.private(GM).screen.map:
            assert [pin.depth for pin in map.pins if pin.depth] == [depth]
            assert ("hall", game.view.mission.place) in map.links
    game.do(GM, "come_back", by="climb")
    assert game.view.map == before


def test_foes_that_were_left_standing_are_marked():
    game = alone()
    there = next(
        id
        for id in game.choices(GM, "go", "place")
        if any(PACK.foes[kind].hostile for kind in game.state.mission.places[id].foes)
    )
    assert not any(pin.signs for pin in game.view.map.pins)
    go(game, there)
    game.do(GM, "retreat")
    assert [pin.id for pin in game.view.map.pins if "foes" in pin.signs] == [there]


@pytest.mark.parametrize("seed", range(6))
def test_no_place_moves_or_shares_a_cell_whatever_is_played(seed):
    game = alone(seed=seed) if seed % 2 else mission_with("security", seed=seed)[0]
    first = {}
    for _ in monkey_moves(game, seed, 150):
        screen = game.private(GM).screen
        for whose, map in ("team", game.view.map), ("gm", screen and screen.map):
            if map:
                assert len(set(cells(map).values())) == len(map.pins)
                for id, cell in cells(map).items():
                    assert first.setdefault((whose, game.view.mission.number, id), cell) == cell
        if game.view.map:
            assert set(cells(game.view.map)) == {spot.id for spot in game.view.mission.places}
    assert first


@pytest.mark.parametrize("seed", range(10))
def test_the_largest_mission_fits_and_each_beginning_of_it_lies_the_same(seed):
    dice = Random(seed)
    places = [(str(n), [str(dice.randint(0, n)) for _ in range(2)]) for n in range(20)]
    whole = lay_out(places)
    assert len(set(whole.values())) == 20
    assert all(0 <= x <= 4 and y >= 0 and (x + y) % 2 == 0 for x, y in whole.values())
    for n in range(20):
        assert lay_out(places[:n]).items() <= whole.items()


def test_control_rings_only_the_player_whom_she_wants():
    game, ana, bo = mission_with("security", "security")
    game.do(GM, "control", text="For everybody.")
    game.do(GM, "control", text="For you.", to=bo)
    rung = {
        seat: [line.data["rings"] for line in game.journal(seat) if "rings" in (line.data or {})]
        for seat in (ana, bo)
    }
    assert rung == {ana: [], bo: [bo]}
