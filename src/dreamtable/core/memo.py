"""Remember what was built from parts of a state, so that a move rebuilds only what it touched."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

Parts = TypeVarTuple("Parts")
Built = TypeVar("Built")

_KEPT = 2048
_BY_VALUE = frozenset({str, int, bool, tuple, frozenset, type(None)})
_memos: list[OrderedDict[Any, Any]] = []


def remembered(build: Callable[[*Parts], Built]) -> Callable[[*Parts], Built]:
    """Like `lru_cache`, but a struct or a dict counts as the same only if it is the same object.

    Hashing a whole pack would cost more than it saved, and nothing in a state ever changes.
    """
    kept: OrderedDict[tuple[Any, ...], tuple[Built, object]] = OrderedDict()
    _memos.append(kept)

    @wraps(build)
    def recall(*parts: *Parts) -> Built:
        key = tuple([part if type(part) in _BY_VALUE else id(part) for part in parts])
        found = kept.get(key)
        if found is None:
            if len(kept) >= _KEPT:
                kept.popitem(last=False)
            # The parts are kept alive too, or their ids could pass to other objects.
            found = kept[key] = (build(*parts), parts)
        return found[0]

    return recall


def forget_all() -> None:
    """Let go of all that is remembered, which may hold the packs of tables that have gone."""
    for kept in _memos:
        kept.clear()
