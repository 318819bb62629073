"""Laying one pack over another: `[drop]` first, then its own keys, then `[add]`."""

from typing import Any

from dreamtable.core.spelling import suggestion
from dreamtable.core.text import quoted
from dreamtable.packs.documents import Document
from dreamtable.packs.problems import MOST_PROBLEMS, Key, Problem, at

LOADER_KEYS = ("game", "extends", "drop", "add")

_STRAYED = " If it is not meant for this heading, move it to the top of the file."


def extended(base: Document, own: Document, problems: list[Problem]) -> Document:
    """`base` with a pack's changes. Neither is altered; what makes no sense joins `problems`."""
    kept = _dropped(base, own.get("drop", {}), ("drop",), problems)
    changed = merged(kept, {key: value for key, value in own.items() if key not in LOADER_KEYS})
    whole: Document = _added(changed, own.get("add", {}), ("add",), problems)
    return whole


def merged(base: Document, over: Document) -> Document:
    """Tables merge key by key. Anything else, a list included, is replaced."""
    whole = dict(base)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        whole[key] = merged(base[key], value) if both else value
    return whole


def _dropped(base: Any, drop: object, key: Key, problems: list[Problem]) -> Any:
    if isinstance(base, dict) and isinstance(drop, dict):
        kept = dict(base)
        for name, inner in drop.items():
            if len(problems) > MOST_PROBLEMS:
                break
            if name not in base:
                problems.append(at((*key, name), f"is not there to drop.{suggestion(name, base)}"))
            elif inner is True:
                del kept[name]
            else:
                kept[name] = _dropped(base[name], inner, (*key, name), problems)
        return kept
    if isinstance(base, dict | list) and isinstance(drop, list) and len(key) > 1:
        return _without(base, drop, key, problems)
    if len(key) == 1:
        problems.append(at(key, "must be a heading, [drop], with keys under it."))
    else:
        problems.append(at(key, f"must be a list of what to drop, or true for all.{_STRAYED}"))
    return base


def _without(base: Document | list[Any], drop: list[Any], key: Key, problems: list[Problem]) -> Any:
    names = [str(name) for name in base if not isinstance(name, dict)]
    unwanted = dict.fromkeys(map(str, drop))
    for name in [name for name in unwanted if name not in names][:MOST_PROBLEMS]:
        problems.append(at(key, f"{quoted(name)} is not there to drop.{suggestion(name, names)}"))
    if isinstance(base, list):
        return [entry for entry in base if str(entry) not in unwanted]
    return {name: value for name, value in base.items() if name not in unwanted}


def _added(base: Any, add: object, key: Key, problems: list[Problem]) -> Any:
    if isinstance(base, list) and isinstance(add, list):
        return base + add
    if isinstance(base, dict) and isinstance(add, dict):
        whole = dict(base)
        for name, inner in add.items():
            # What is new needs no list to join; a misspelling is caught with the other keys.
            known = name in base
            whole[name] = _added(base[name], inner, (*key, name), problems) if known else inner
        return whole
    if isinstance(base, list):
        problems.append(at(key, 'must be a list in square brackets: ["like this"].'))
    elif len(key) == 1:
        problems.append(at(key, "must be a heading, [add], with lists under it."))
    elif isinstance(base, dict):
        problems.append(at(key, f"is a table, so name what in it to add to.{suggestion('', base)}"))
    else:
        problems.append(at(key, f"is not a list, so it cannot be added to.{_STRAYED}"))
    return base
