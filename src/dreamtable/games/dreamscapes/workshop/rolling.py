"""Any part of a mission, rolled: it is taken from a whole new dream, and fitted to this one."""

from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.packs.documents import Document
from dreamtable.workshop.guide import Path, cannot_roll
from dreamtable.workshop.parts import document_of

_TRIES = 20
_LONGEST_NAME = 40
_SCENERY = ("name", "text", "note")


def roll(sitting: DreamSitting, draft: Document, path: Path, dice: Random) -> Any:
    """Something other than what is there, if the tables have it."""
    now, value = _at(draft, path), None
    for _ in range(_TRIES):
        match path:
            case ("missions", _):
                return generate(sitting.pack, dice, sitting.ruled_out)
            case ("missions", id, *inner):
                own = draft.get("missions", {}).get(id, {})
                value = _of_mission(sitting, own, tuple(inner), dice) or value
            case (str(table), _, *inner) if others := _borrowed_from(sitting, table):
                value = _at(document_of(dice.choice(others)), tuple(inner)) or value
        if value and value != now:
            break
    if not value:
        raise cannot_roll()
    return value


def _borrowed_from(sitting: DreamSitting, table: str) -> list[Any]:
    """What has no table to be rolled on borrows from others of its kind."""
    pack, ruled_out = sitting.pack, sitting.ruled_out
    tables: dict[str, Mapping[str, Any]] = {
        "foes": allowed(pack.foes, ruled_out),
        "briefings": allowed(pack.briefings, ruled_out),
        "conditions": pack.conditions,
    }
    return list(tables.get(table, {}).values())


def _of_mission(sitting: DreamSitting, own: Document, path: Path, dice: Random) -> Any:
    pack = _naming(sitting.pack, own, path)
    dream = document_of(generate(pack, dice, sitting.ruled_out))
    places = own.get("places", {})
    match path:
        case ("places", id, *inner):
            taken = {place.get("name") for place in places.values()}
            fresh = [place for place in dream["places"].values() if place["name"] not in taken]
            if inner and inner[0] not in _SCENERY:
                found = [value for place in fresh if (value := _at(place, tuple(inner)))]
                return found and dice.choice(found)
            # A place's text tells of whoever is in it, so one that is empty fits anywhere.
            empty = [place for place in fresh if not place.get("foes")]
            scenery = {key: empty[0].get(key, "") for key in _SCENERY} if empty else {}
            return _at(scenery, tuple(inner)) if inner else scenery and places.get(id, {}) | scenery
        case ("secrets", _, *inner) if places:
            secret = dice.choice(list(dream["secrets"].values()))
            spread = dice.sample(list(places), len(places))
            for index, clue in enumerate(secret["clues"]):
                clue["place"] = spread[index % len(spread)]
            return _at(secret, tuple(inner))
        case ("law_move",):
            fitting = (
                each for each in pack.tables.law_moves.values() if each.law == own.get("law")
            )
            return next((document_of(each.move) for each in fitting), _at(dream, path))
        case ("target",):
            return own.get("target", {}) | {key: dream["target"][key] for key in ("name", "text")}
    return _at(dream, path)


def _naming(pack: DreamscapesPack, own: Document, path: Path) -> DreamscapesPack:
    """The pack with every dreamer and target called as this mission's are."""
    tables = pack.tables
    target, dreamer = _at(own, ("target", "name")), own.get("dreamer", "").split(",")[0].strip(". ")
    if target and path[0] != "target":
        named = {id: replace(each, name=target[:80]) for id, each in tables.targets.items()}
        tables = replace(tables, targets=named)
    if 0 < len(dreamer) <= _LONGEST_NAME and path[0] != "dreamer":
        called = {id: replace(each, name=dreamer) for id, each in tables.dreamers.items()}
        tables = replace(tables, dreamers=called)
    return replace(pack, tables=tables)


def _at(value: Any, path: Path) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
