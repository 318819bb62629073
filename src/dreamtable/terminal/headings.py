"""A view with the names that programs know its parts by turned into a reader's words."""

from collections.abc import Mapping
from typing import Any

from dreamtable.catalogue import part_of
from dreamtable.core.message import Text, msg

FOR_PROGRAMS = frozenset({"id", "data", "options"})
HEADINGS = {
    "seats": msg("Seats"),
    "names": msg("Names"),
    "name": msg("Name"),
    "title": msg("Title"),
    "text": msg("Text"),
    "note": msg("Note"),
    "kind": msg("Kind"),
    "label": msg("Label"),
    "hint": msg("Hint"),
    "value": msg("Value"),
    "number": msg("Number"),
    "round": msg("Round"),
    "role": msg("Role"),
    "stand_in": msg("Stand-in"),
    "vacant": msg("Vacant"),
    "settings": msg("Table options"),
    "boundaries": msg("Lines and veils"),
    "safety": msg("Safety"),
    "topics": msg("Topics"),
    "ruled_out": msg("Ruled out"),
    "question": msg("Question"),
    "asked": msg("Put to"),
    "needed": msg("Needed"),
    "waiting_on": msg("Waiting on"),
    "reissued": msg("Reissued"),
    "picture": msg("Picture"),
    "alt": msg("Description"),
}


def headed(view: Mapping[str, Any]) -> dict[str, Any]:
    """What is worth looking up in a view, with the seat's secrets first."""
    own = part_of(view["game"], "commands.headings")
    words: dict[str, Text] = {**HEADINGS, **getattr(own, "HEADINGS", {}), **view["names"]}
    hidden = FOR_PROGRAMS | getattr(own, "FOR_PROGRAMS", frozenset())

    def reworded(value: Any, under: str = "") -> Any:
        if isinstance(value, list):
            return [reworded(each) for each in value]
        if not isinstance(value, dict):
            return value
        parts: dict[str, Any] = {}
        for key, part in value.items():
            if hidden.isdisjoint((key, f"{under}.{key}")) and part not in (None, "", [], {}):
                name = str(_own_name(part, value) or words.get(key) or _spelt(key))
                parts[f"{name} ({len(parts) + 1})" if name in parts else name] = reworded(part, key)
        return parts

    # Lone numbers and words are for programs. The panel has said what they mean.
    public = {key: part for key, part in view.items() if type(part) in (dict, list)}
    private = public.pop("private", None)
    return {str(msg("Only you know")): reworded(private), **reworded(public)}


def _own_name(part: Any, beside: Mapping[str, Any]) -> Any:
    """In a table of like things, each is under an id, and has a name of its own."""
    for field in ("name", "title", "question"):
        if all(type(each) is dict and field in each for each in beside.values()):
            return part[field]
    return None


def _spelt(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")
