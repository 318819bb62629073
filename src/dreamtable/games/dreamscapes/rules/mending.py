"""A mission in progress takes up mended words at once. Its map and its clock stay as they began."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from dreamtable.core.passages import Passage, made_from
from dreamtable.games.dreamscapes.model.state import Encounter, Figure, State, Threat
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

_AS_IT_STANDS = ("dreamer", "orders", "law", "target", "scene_title", "scene", "places")


def with_pack(state: State, old: DreamscapesPack, new: DreamscapesPack) -> State:
    """The game with the words that have been mended, in its mission and in its foes."""
    return _with_foes(_with_mission(state, old, new), old, new)


def _with_foes(state: State, old: DreamscapesPack, new: DreamscapesPack) -> State:
    """Those in the scene, and those left standing elsewhere. Their numbers stay."""

    def mended(figure: Figure, threat: Threat) -> Figure:
        before, after = old.foes.get(threat.kind), new.foes.get(threat.kind)
        if not (before and after) or before == after:
            return figure
        name = made_from(after.name, figure.name.replace(figure.group, after.name, 1))
        return replace(figure, name=name, group=after.name, look=after.look, tell=after.tell)

    foes = tuple(mended(foe, state.threats[foe.id]) for foe in state.foes)
    left = {
        place: Encounter(tuple(map(mended, each.foes, each.threats)), each.threats)
        for place, each in state.left_behind.items()
    }
    groups = {was.group: now.group for was, now in zip(state.foes, foes, strict=True)}
    if attempt := state.attempt:
        attempt = replace(attempt, group=groups.get(attempt.group, attempt.group))
    return replace(state, foes=foes, left_behind=left, attempt=attempt)


def _with_mission(state: State, old: DreamscapesPack, new: DreamscapesPack) -> State:
    """What has been found or read out is the past, and so is the title that it is filed under."""
    id, progress = state.mission_id, state.progress
    if not (state.playing and state.mission and progress):
        return state
    if id not in old.missions or id not in new.missions or old.missions[id] == new.missions[id]:
        return state
    before, after = old.missions[id], new.missions[id]
    mission = replace(_mended(state.mission, before, after), title=state.mission.title)
    words = dict(_changes(state.mission, mission))
    shown = {key: _reworded(getattr(progress, key), words) for key in _AS_IT_STANDS}
    return replace(state, mission=mission, progress=replace(progress, **shown))


def _mended(now: Any, before: Any, after: Any) -> Any:
    if before == after or (type(before) is not type(after) and not isinstance(after, str)):
        return now
    if isinstance(now, Struct) and isinstance(after, Struct):
        return replace(now, **_mended(asdict(now), asdict(before), asdict(after)))
    if isinstance(now, dict):
        both = before.keys() & after.keys()
        return {k: _mended(v, before[k], after[k]) if k in both else v for k, v in now.items()}
    if isinstance(now, tuple) and len(now) >= len(before) == len(after):
        return (*map(_mended, now, before, after), *now[len(before) :])
    return after if isinstance(after, Passage) and now == before else now


def _changes(before: Any, after: Any) -> Iterator[tuple[str, str]]:
    if isinstance(before, Struct):
        before, after = asdict(before), asdict(after)
    if isinstance(before, dict):
        for key, value in before.items():
            yield from _changes(value, after[key])
    elif isinstance(before, Passage) and before != after:
        yield before, after


def _reworded(value: Any, words: Mapping[str, str]) -> Any:
    if isinstance(value, tuple):
        return tuple(replace(spot, name=words.get(spot.name, spot.name)) for spot in value)
    return words.get(value, value)
