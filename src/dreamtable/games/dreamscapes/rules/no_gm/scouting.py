"""What Surveillance learns of the places ahead."""

from dreamtable.games.dreamscapes.model import events as e
from dreamtable.games.dreamscapes.rules.no_gm.places import hazard_at
from dreamtable.games.dreamscapes.rules.play import Play


def walk_through_walls(play: Play) -> None:
    """See who is waiting next door, and whether there is a hazard."""
    sightings = []
    for id in _ahead(play):
        place = play.mission.places[id]
        foes = tuple(play.pack.foes[kind].name for kind in place.foes)
        sightings.append(e.Sighting(place.name, foes, bool(hazard_at(play, id))))
    mark = f"walk_through_walls:{play.progress.place}"
    play.add(e.Scouted(mark, "walk_through_walls", tuple(sightings)))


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
