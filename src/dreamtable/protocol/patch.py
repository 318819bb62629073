"""The difference between two views, so that a move sends only what it changed.

A patch is one of four things. An object holds a patch for each key or index that has changed.
`[value]` replaces, and so does a bare string, number, boolean or null. `[]` removes.
"""

from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any

from msgspec import NODEFAULT, UNSET, Struct
from msgspec.structs import astuple

from dreamtable.core.message import Formatted, Message
from dreamtable.core.passages import Passage
from dreamtable.core.text import Words

Patch = Any

REMOVED: Patch = ()

_BARE = frozenset({str, Words, Passage, Message, Formatted, int, float, bool, type(None)})
_SHORT = 8


def diff(old: Any, new: Any) -> Patch:
    """What turns `old` into `new`."""
    kind = type(new)
    if kind in _BARE:
        return new
    # An empty value may have been left out of the JSON, so there would be nothing to patch.
    if kind is not type(old) or not old or not new:
        return (new,)
    if kind is tuple or kind is list:
        return _of_lists(old, new)
    if kind is dict:
        return _of_dicts(old, new)
    if not (fields := _fields_of(kind)):  # type: ignore[arg-type]  # A class is hashable.
        return (new,)
    patch, olds, news = {}, astuple(old), astuple(new)
    for at, key, default in compress(fields, map(is_not, olds, news)):
        if (was := olds[at]) != (now := news[at]):
            if type(now) in _BARE:
                patch[key] = REMOVED if now is default else now
            elif default is NODEFAULT:
                patch[key] = diff(was, now)
            else:
                patch[key] = _of_optional(was, now, default)
    return patch


def apply(target: Any, patch: Patch) -> Any:
    """Decoded JSON with a decoded patch applied. `target` is left as it was."""
    if type(patch) is list:
        return patch[0]
    if type(patch) is not dict:
        return patch
    if not patch:
        return target
    if type(target) is list:
        by_index = {str(index): each for index, each in enumerate(target)}
        return list(apply(by_index, patch).values())
    made = dict(target)
    for key, part in patch.items():
        if part == []:
            del made[key]
        else:
            made[key] = apply(made.get(key), part)
    return made


@cache
def _fields_of(kind: Any) -> tuple[tuple[int, str, Any], ...]:
    """A struct's fields: the index, the key, and the default if its JSON may lack that key."""
    if not issubclass(kind, Struct) or kind.__struct_config__.array_like:
        return ()
    keys, omits = kind.__struct_encode_fields__, kind.__struct_config__.omit_defaults
    defaults = [it if omits or it is UNSET else NODEFAULT for it in kind.__struct_defaults__]
    required = [NODEFAULT] * (len(keys) - len(defaults))
    return tuple(zip(count(), keys, required + defaults))


def _of_optional(old: Any, new: Any, default: Any) -> Patch:
    """Patches add up to the very JSON of a snapshot, which leaves defaults out."""
    factory = getattr(default, "factory", None)
    if new is default or (factory in (list, dict, set) and type(new) is factory and not new):
        return REMOVED
    return diff(None if old == default else old, new)


def _of_dicts(old: dict[Any, Any], new: dict[Any, Any]) -> Patch:
    patch, kept = {}, len(new)
    for key, now in new.items():
        if (was := old.get(key, NODEFAULT)) is NODEFAULT:
            patch[key], kept = diff(None, now), kept - 1
        elif was is not now and was != now:
            patch[key] = now if type(now) in _BARE else diff(was, now)
    if kept < len(old):
        patch |= dict.fromkeys(old.keys() - new.keys(), REMOVED)
    return patch


def _of_lists(old: Any, new: Any) -> Patch:
    kept = len(old)
    if kept < _SHORT and type(old[0]) in _BARE:
        return (new,)
    if kept > len(new):
        return _taken_out(old, new) or (new,)
    patch = {}
    for index in compress(count(), map(is_not, old, new)):
        if (was := old[index]) != (now := new[index]):
            patch[index] = diff(was, now)
    for index in range(kept, len(new)):
        patch[index] = diff(None, new[index])
    return patch


def _taken_out(old: Any, new: Any) -> Patch | None:
    """The removals that leave `new`, if there is nothing else to it."""
    patch, kept, wanted = {}, 0, len(new)
    for index, was in enumerate(old):
        if kept < wanted and (was is new[kept] or was == new[kept]):
            kept += 1
        else:
            patch[index] = REMOVED
    return patch if kept == wanted else None
