"""What every mission promises, written or rolled."""

from msgspec import to_builtins


def texts_in(value):
    """Every string in a part of a pack."""
    value = to_builtins(value, enc_hook=str)
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def routes(mission, so_far=None):
    """Every way from the start to the target that does not double back."""
    so_far = so_far or (mission.start,)
    if so_far[-1] == mission.target.place:
        yield so_far
        return
    for place in mission.neighbours(so_far[-1]):
        if place not in so_far:
            yield from routes(mission, (*so_far, place))


def check_playable(pack, mission):
    pack.check_mission(mission)
    assert 5 <= len(mission.places) <= 7
    assert len(mission.clock) > 3, "two rests and one slip must not end the dream"
    assert all(len(secret.clues) == 3 for secret in mission.secrets.values())
    ways = list(routes(mission))
    assert len(ways) >= 2
    for route in ways:
        places = [mission.places[id] for id in route]
        fights = [place for place in places if any(pack.foes[id].hostile for id in place.foes)]
        assert 2 <= len(fights) <= 4
        for secret in mission.secrets.values():
            free = [clue for clue in secret.clues if clue.place in route and not clue.attribute]
            assert free, f"{secret.question} hangs on a roll by way of {route}"
