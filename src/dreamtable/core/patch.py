"""The difference between two views, so that a move sends only what it changed.

A change is `[path, value]` to set, or `[path]` to delete. A path is a list of keys and indexes;
setting the index just past the end of a list appends to it.
"""

from typing import Any

from msgspec import Struct

Path = tuple[str | int, ...]
Change = tuple[Any, ...]


def diff(old: Any, new: Any, path: Path, changes: list[Change]) -> None:
    """Add to `changes` what turns `old` into `new`, which are known to differ."""
    kind = type(new)
    # An empty value may have been left out of the JSON, so no path can lead through it.
    if kind is not type(old) or not old:
        changes.append((path, new))
    elif kind is tuple or kind is list:
        _diff_lists(old, new, path, changes)
    elif kind is dict:
        _diff_dicts(old, new, path, changes)
    elif isinstance(new, Struct) and not new.__struct_config__.array_like:
        for name, key in zip(new.__struct_fields__, new.__struct_encode_fields__, strict=True):
            was, now = getattr(old, name), getattr(new, name)
            if was is not now and was != now:
                diff(was, now, (*path, key), changes)
    else:
        changes.append((path, new))


def _diff_dicts(
    old: dict[Any, Any], new: dict[Any, Any], path: Path, changes: list[Change]
) -> None:
    for key, now in new.items():
        if key not in old:
            changes.append(((*path, str(key)), now))
        elif (was := old[key]) is not now and was != now:
            diff(was, now, (*path, str(key)), changes)
    changes += [((*path, str(key)),) for key in old if key not in new]


def _diff_lists(old: Any, new: Any, path: Path, changes: list[Change]) -> None:
    kept = len(old)
    # Short lists of plain values are smaller whole than as paths.
    if kept > len(new) or (kept < 8 and type(old[0]) in (str, int, float)):
        changes.append((path, new))
        return
    if old != new[:kept]:
        for index, was in enumerate(old):
            if was is not (now := new[index]) and was != now:
                diff(was, now, (*path, index), changes)
    changes += [((*path, index), new[index]) for index in range(kept, len(new))]


def apply(document: Any, change: list[Any]) -> None:
    """Make one change, as it came over the wire, to decoded JSON."""
    *parents, last = change[0]
    for key in parents:
        document = document[key]
    if len(change) == 1:
        del document[last]
    elif isinstance(document, list):
        document[last : last + 1] = [change[1]]
    else:
        document[last] = change[1]
