"""Which function tells which event."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, get_type_hints

from dreamtable.core.events import Event, Line
from dreamtable.games.dreamscapes.options import Table
from dreamtable.games.dreamscapes.state import State

Lines = Iterable[Line]
Teller = TypeVar("Teller", bound=Callable[[State, Table, Any], Lines])


class Tellers(dict[type[Event], Callable[[State, Table, Any], Lines]]):
    """A decorator that files each function under the type of its `event`."""

    def __call__(self, teller: Teller) -> Teller:
        kind = get_type_hints(teller)["event"]
        self.update(dict.fromkeys([kind, *kind.__subclasses__()], teller))
        return teller
