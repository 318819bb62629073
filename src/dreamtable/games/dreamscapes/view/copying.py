"""From a part of the state to its view, by the fields that the view names and no others."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from dreamtable.games.dreamscapes.model.memo import remembered

View = TypeVar("View", bound=Struct)

_KEPT = 2048


def copier(kind: type[View], **convert: Callable[[Any], Any]) -> Callable[[Any], View]:
    """A function that fills in a `kind`, passing the fields named in `convert` through them.

    An unchanged part gives the very same view, which is how patches pass over it quickly.
    """
    names = kind.__struct_fields__
    read = attrgetter(*names)
    conversions = [(names.index(name), function) for name, function in convert.items()]

    @remembered
    def copy(part: Any) -> View:
        values = list(read(part))
        for at, function in conversions:
            values[at] = function(values[at])
        return kind(*values)

    return copy


def each(copy: Callable[[Any], View]) -> Callable[[tuple[Any, ...]], tuple[View, ...]]:
    """The same, for a tuple of parts."""
    kept: dict[int, tuple[object, tuple[View, ...]]] = {}

    def copy_all(parts: tuple[Any, ...]) -> tuple[View, ...]:
        found = kept.get(id(parts))
        if found is None:
            if len(kept) >= _KEPT:
                kept.clear()
            # The parts are kept alive too, or their id could pass to another tuple.
            found = kept[id(parts)] = parts, tuple(map(copy, parts))
        return found[1]

    return copy_all
