"""Remember what was built from parts of a state, so that a move rebuilds only what it touched."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, TypeVarTuple, cast

from msgspec import Struct

Parts = TypeVarTuple("Parts")
Part = TypeVar("Part")
Built = TypeVar("Built")

_KEPT = 2048
_forgetters: list[Callable[[], None]] = []


class ByIdentity(Struct, frozen=True):
    """A struct that a cache knows only as the very same object, so it is no use in a set.

    Hashing a whole pack would cost more than it saved, and nothing in a state ever changes.
    """

    __hash__ = object.__hash__


def remembered(build: Callable[[*Parts], Built]) -> Callable[[*Parts], Built]:
    """An `lru_cache` that `forget_all` empties.

    Two packs may translate the same words differently, so if a part holds a pack's prose,
    another must be `ByIdentity`.
    """
    return _cached(build, _KEPT)


def latest(build: Callable[[*Parts], Built]) -> Callable[[*Parts], Built]:
    """The same, for what is asked several times of one state and then never again."""
    return _cached(build, 1)


def once_each(build: Callable[[Part], Built]) -> Callable[[Part], Built]:
    """For one part of any type, even a dict: the same object gives the very same result."""
    kept: dict[int, tuple[Part, Built]] = {}
    _forgetters.append(kept.clear)

    def recall(part: Part) -> Built:
        found = kept.get(id(part))
        if found is None:
            if len(kept) >= _KEPT:
                kept.clear()
            # The part is kept alive too, or its id could pass to another object.
            found = kept[id(part)] = part, build(part)
        return found[1]

    return recall


def _cached(build: Callable[[*Parts], Built], most: int) -> Callable[[*Parts], Built]:
    recall = lru_cache(most)(build)
    _forgetters.append(recall.cache_clear)
    return cast(Callable[[*Parts], Built], recall)


def forget_all() -> None:
    """Let go of all that is remembered, which may hold the packs of tables that have gone."""
    for forget in _forgetters:
        forget()
