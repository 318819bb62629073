"""What Surveillance learns of the places ahead."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.rules.no_gm.places import hazard_at
from dreamtable.games.dreamscapes.rules.play import Play


def walk_through_walls(play: Play) -> None:
    """See who is waiting next door, and whether there is a hazard."""
    mark = f"walk_through_walls:{play.progress.place}"
    play.add(e.Scouted(mark, "walk_through_walls", _sightings(play)))


def look_ahead(play: Play) -> None:
    """The same, by the dream's own means."""
    play.add(e.Scouted(f"foreseen:{play.progress.place}", "dream", _sightings(play)))


def _sightings(play: Play) -> tuple[e.Sighting, ...]:
    sightings = []
    for id in _ahead(play):
        place = play.mission.places[id]
        foes = tuple(play.pack.foes[kind].name for kind in place.foes)
        danger = place.hazard if play.has_gm else hazard_at(play, id)
        sightings.append(e.Sighting(place.name, foes, bool(danger)))
    return tuple(sightings)


def wiretap(play: Play) -> None:
    """Hear which questions have clues next door."""
    mission, sightings = play.mission, []
    for id in _ahead(play):
        heard = dict.fromkeys(
            mission.secrets[secret].question for secret, *_ in mission.clues_at(id)
        )
        sightings.append(e.Sighting(mission.places[id].name, tuple(heard)))
    play.add(e.Scouted(f"wiretap:{play.progress.place}", "wiretap", tuple(sightings)))


def _ahead(play: Play) -> list[str]:
    return [spot.id for spot in play.progress.places if not spot.visited]
