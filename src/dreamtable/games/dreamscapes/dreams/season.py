"""The written missions as a season: which comes next, and what comes back in it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from dreamtable.core.memo import remembered
from dreamtable.games.dreamscapes.dreams.topics import allowed, allowed_missions
from dreamtable.games.dreamscapes.model.history import id_of
from dreamtable.games.dreamscapes.model.state import Record
from dreamtable.games.dreamscapes.schema.echoes import Echo
from dreamtable.games.dreamscapes.schema.missions import Mission, Place
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack


def next_in_season(pack: DreamscapesPack, played: Iterable[str], ruled_out: frozenset[str]) -> str:
    """The id of the first written mission whose title is not among those `played`, or ""."""
    titles, missions = set(played), allowed_missions(pack, ruled_out).items()
    return next((id for id, mission in missions if mission.title not in titles), "")


def with_echoes(
    pack: DreamscapesPack, mission: Mission, history: Sequence[Record], ruled_out: frozenset[str]
) -> Mission:
    """The mission as this table will find it. It keeps only the echoes that came true.

    A mission that was played twice counts as it last went. One that has since been ruled out, or
    dropped from the pack, counts as never played.
    """
    if not mission.echoes:
        return mission
    earlier = allowed_missions(pack, ruled_out)
    records = {id: record for record in history if (id := id_of(pack, record)) in earlier}
    echoes = tuple(
        id
        for id, echo in allowed(mission.echoes, ruled_out).items()
        if echo.after in records
        and _came_true(echo, earlier[echo.after], records[echo.after])
        and allowed(pack.foes, ruled_out).keys() >= set(echo.foes or ())
    )
    return _echoing(mission, echoes)


@remembered
def _echoing(mission: Mission, ids: tuple[str, ...]) -> Mission:
    echoes = {id: mission.echoes[id] for id in ids}
    places = dict(mission.places)
    for echo in reversed(echoes.values()):
        places[echo.place] = _changed(places[echo.place], echo)
    return replace(mission, places=places, echoes=echoes)


def _came_true(echo: Echo, earlier: Mission, record: Record) -> bool:
    # A lost team is read the `late` epilogue, so that is what became of the dreamer.
    ending = (record.fate or "late") if record.ending == "lost" else record.ending
    if echo.endings and ending not in echo.endings:
        return False
    return echo.visited is None or not earlier.names_of(echo.visited).isdisjoint(record.places)


def _changed(place: Place, echo: Echo) -> Place:
    return replace(
        place,
        name=echo.name or place.name,
        text=echo.scene or place.text,
        foes=place.foes if echo.foes is None else echo.foes,
        links=tuple(dict.fromkeys((*place.links, *echo.links))),
    )
