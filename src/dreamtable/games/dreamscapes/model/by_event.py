"""Which function deals with which event."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, get_type_hints

from dreamtable.core.events import Event

Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])


class ByEvent(dict[type[Event], Callable[..., Result]], Generic[Result]):
    """A decorator that files each function under the type of its `event`, and its subtypes."""

    def __call__(self, function: Function) -> Function:
        kind = get_type_hints(function)["event"]
        self.update(dict.fromkeys([kind, *kind.__subclasses__()], function))
        return function
