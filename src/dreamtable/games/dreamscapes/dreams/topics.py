"""Which parts of a pack are left once a table has ruled some topics out."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from dreamtable.core.memo import remembered
from dreamtable.core.message import msg
from dreamtable.core.topics import PackTopics, Topic, clear_of, topics_in
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.schema.values import Tagged

Entry = TypeVar("Entry", bound=Tagged)

UNAVOIDABLE: frozenset[Topic] = frozenset({"death", "violence"})
"""Any agent's heart can stop, and any dream can come to a fight."""

_IN_PLAY = msg(
    "With no GM, a dream in progress that holds it ends at once, and the agents wake. "
    "A GM is asked to steer round it."
)


def allowed(entries: Mapping[str, Entry], ruled_out: frozenset[str]) -> Mapping[str, Entry]:
    """The foes, briefings or entries of a table that may still come up."""
    if not (ruled_out := ruled_out - UNAVOIDABLE):
        return entries
    return {id: entry for id, entry in entries.items() if clear_of(entry.topics, ruled_out)}


def allowed_lines(lines: tuple[str, ...], ruled_out: frozenset[str]) -> tuple[str, ...]:
    """A plain line has nowhere to put a tag, so it goes by its own words."""
    if not (ruled_out := ruled_out - UNAVOIDABLE):
        return lines
    return tuple(line for line in lines if clear_of(topics_in(line), ruled_out))


def unwanted(pack: DreamscapesPack, mission: Mission, ruled_out: frozenset[str]) -> set[Topic]:
    """The ruled-out topics that a mission holds, counting those of its foes and hazards."""
    return {topic for topic in _held_by(pack, mission) - UNAVOIDABLE if topic in ruled_out}


@remembered
def allowed_missions(pack: DreamscapesPack, ruled_out: frozenset[str]) -> Mapping[str, Mission]:
    """The written missions that may still be played."""
    missions = pack.missions.items()
    return {id: mission for id, mission in missions if not unwanted(pack, mission, ruled_out)}


@remembered
def pack_topics(pack: DreamscapesPack) -> PackTopics:
    """A mission with no `topics` key shows that a pack's writer has not gone through it."""
    tables, deep, missions = pack.tables, pack.tables.deeper, pack.missions.values()
    shelves: Iterable[Mapping[str, Tagged]] = (
        *(pack.foes, pack.briefings, tables.dreamers, tables.places, tables.distortions),
        *(tables.residents, tables.targets, tables.twists, tables.clocks, tables.ways),
        *(deep.places, deep.details, deep.events, deep.finds),
        *(dreamer.places for dreamer in tables.dreamers.values()),
    )
    tagged = {topic for shelf in shelves for entry in shelf.values() for topic in entry.topics}
    tagged = tagged.union(*(_held_by(pack, mission) for mission in missions))
    untagged = any(mission.topics is None for mission in missions)
    return PackTopics(frozenset(tagged), UNAVOIDABLE, untagged, _IN_PLAY)


def _held_by(pack: DreamscapesPack, mission: Mission) -> set[Topic]:
    held = set(mission.topics or ())
    for place in mission.places.values():
        held.update(place.hazard.topics if place.hazard else ())
        held.update(*(pack.foes[foe].topics for foe in place.foes if foe in pack.foes))
    return held
