"""The difference between two views, so that a move sends only what it changed.

A patch is one of four things. An object holds a patch for each key or index that has changed.
`[value]` replaces, and so does a bare string, number, boolean or null. `[]` removes.
"""

from functools import cache
from typing import Any, cast

from msgspec import UNSET, Struct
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
    patch = {}
    if kind is dict:
        for key, now in new.items():
            if key not in old:
                patch[key] = diff(None, now)
            elif (was := old[key]) is not now and was != now:
                patch[key] = diff(was, now)
        for key in old.keys() - new.keys():
            patch[key] = REMOVED
    elif isinstance(new, Struct) and not new.__struct_config__.array_like:
        keys, omitted = new.__struct_encode_fields__, _omitted(cast(Any, kind))
        for key, was, now in zip(keys, astuple(old), astuple(new)):  # noqa: B905 (`strict` is slow)
            if was is not now and was != now:
                patch[key] = (
                    _of_optional(was, now, omitted[key]) if key in omitted else diff(was, now)
                )
    else:
        return (new,)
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
def _omitted(kind: Any) -> dict[str, Any]:
    """The default of each key that this struct's JSON may lack."""
    keys, defaults = reversed(kind.__struct_encode_fields__), reversed(kind.__struct_defaults__)
    omits = kind.__struct_config__.omit_defaults
    return {key: it for key, it in zip(keys, defaults, strict=False) if omits or it is UNSET}


def _of_optional(old: Any, new: Any, default: Any) -> Patch:
    """Patches add up to the very JSON of a snapshot, which leaves defaults out."""
    factory = getattr(default, "factory", None)
    if new is default or (factory in (list, dict, set) and type(new) is factory and not new):
        return REMOVED
    return diff(None if old == default else old, new)


def _of_lists(old: Any, new: Any) -> Patch:
    kept = len(old)
    if kept < _SHORT and type(old[0]) in _BARE:
        return (new,)
    if kept > len(new):
        return _taken_out(old, new) or (new,)
    patch = {}
    if old != new[:kept]:
        for index, was in enumerate(old):
            if was is not (now := new[index]) and was != now:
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
