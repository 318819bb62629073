"""The six written missions, as a season."""

import pytest

from dreamtable.packs import builtin

PACK = builtin("dreamscapes")
SEASON = list(PACK.missions)
each_mission = pytest.mark.parametrize("mission", PACK.missions.values(), ids=SEASON)


def routes(mission, goal, so_far=None):
    """Every way from the start to a place that does not double back."""
    so_far = so_far or (mission.start,)
    if so_far[-1] == goal:
        return [so_far]
    onward = [id for id in mission.neighbours(so_far[-1]) if id not in so_far]
    return [route for id in onward for route in routes(mission, goal, (*so_far, id))]


def ways_through(mission):
    """The routes to the target, or to the exit where the target is at the start."""
    at_once = mission.target.place == mission.start
    return routes(mission, mission.exit.place if at_once else mission.target.place)


def test_the_season_has_its_order():
    assert [
        *("losing-its-identity", "mr-gravy", "factor-of-safety"),
        *("the-yellow-mug", "gone-away", "trying-to-connect-you"),
    ] == SEASON


def test_no_two_maps_have_one_shape():
    shapes = {
        tuple(sorted(len(mission.neighbours(id)) for id in mission.places))
        for mission in PACK.missions.values()
    }
    assert len(shapes) == len(SEASON)


@each_mission
def test_a_mission_uses_all_that_a_dream_can_offer(mission):
    places = mission.places.values()
    assert 5 <= len(places) <= 7
    assert len(mission.clock) > 3, "two rests and one slip must not end the dream"
    assert mission.law_move and mission.ways() and mission.target.third_way
    assert sum(place.oddity is not None for place in places) >= 2
    assert {question.about for question in mission.target.questions} == {None, *mission.secrets}
    rolls = [place.hazard for place in places if place.hazard]
    rolls += [c for secret in mission.secrets.values() for c in secret.clues if c.attribute]
    assert all(roll.careful and roll.reckless for roll in rolls)


@each_mission
def test_no_secret_hangs_on_a_roll(mission):
    """Any way through passes a free clue, which opens a question, whose answer is the second."""
    for route in ways_through(mission):
        for secret in mission.secrets.values():
            free = [clue for clue in secret.clues if clue.place in route and not clue.attribute]
            assert free, f"{secret.question} hangs on a roll by way of {route}"


@pytest.mark.parametrize("id", SEASON[1:])
def test_echoes_come_from_earlier_missions_and_the_last_always_has_one(id):
    echoes, earlier = PACK.missions[id].echoes.values(), SEASON[: SEASON.index(id)]
    assert {echo.after for echo in echoes} <= set(earlier)
    endings = {ending for echo in echoes if echo.after == earlier[-1] for ending in echo.endings}
    assert endings >= {"deleted", "spared", "third"}


@pytest.mark.parametrize("id", SEASON[:-1])
def test_the_finale_has_a_place_and_a_word_for_every_way_through(id):
    earlier = PACK.missions[id]
    echoes = [echo for echo in PACK.missions[SEASON[-1]].echoes.values() if echo.after == id]
    assert sorted(e for echo in echoes for e in echo.endings) == [
        "deleted",
        "late",
        "spared",
        "third",
    ]
    revisited = {echo.visited for echo in echoes if echo.scene}
    assert all(revisited.intersection(route) for route in ways_through(earlier))
