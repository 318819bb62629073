"""The difference between two views, so that a move sends only what it changed.

A patch is one of four things. An object holds a patch for each key or index that has changed.
`[value]` replaces, and so does a bare string, number, boolean or null. `[]` removes.
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from dreamtable.core.message import Formatted, Message
from dreamtable.core.text import Words

Patch = Any

REMOVED: Patch = ()

_BARE = frozenset({str, Words, Message, Formatted, int, float, bool, type(None)})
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
        keys = new.__struct_encode_fields__
        for key, was, now in zip(keys, astuple(old), astuple(new)):  # noqa: B905 (`strict` is slow)
            if was is not now and was != now:
                patch[key] = diff(was, now)
    else:
        return (new,)
    return patch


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
