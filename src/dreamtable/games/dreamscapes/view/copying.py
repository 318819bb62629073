"""From a part of the state to its view, by the fields that the view names and no others."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from dreamtable.core.memo import once_each

View = TypeVar("View", bound=Struct)


def copier(kind: type[View], **convert: Callable[[Any], Any]) -> Callable[[Any], View]:
    """A function that fills in a `kind`, passing the fields named in `convert` through them."""
    names = kind.__struct_fields__
    read = attrgetter(*names)
    conversions = [(names.index(name), function) for name, function in convert.items()]

    def converted(part: Any) -> View:
        values = list(read(part))
        for at, function in conversions:
            values[at] = function(values[at])
        return kind(*values)

    return once_each(converted if convert else lambda part: kind(*read(part)))


def each(copy: Callable[[Any], View]) -> Callable[[tuple[Any, ...]], tuple[View, ...]]:
    """The same, for a tuple of parts."""
    return once_each(lambda parts: tuple(map(copy, parts)))
