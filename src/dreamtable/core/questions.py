"""What a game can be asked outside its offers. It lists these in its folder's `api.py`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text
from dreamtable.core.sitting import Sitting


class Odds(NamedTuple):
    """Each question is a function of keywords, and becomes a route and a command of its name.

    `terms` says what each keyword means. `choices` gives the values that a page can offer.
    """

    questions: tuple[Callable[..., Struct], ...]
    terms: Mapping[str, str]
    choices: Callable[[], Struct]


class SeatQuestion(NamedTuple):
    """Slow work on a table's state, which a server does in another process.

    `answer` is a module-level function of the state and the sitting, and its name and docstring
    are the route's. A seat that `may_ask` turns down gets `forbidden`. Unless it `is_slow`
    just now, it is answered on the spot.
    """

    path: str
    answer: Callable[[Any, Sitting[Any]], Struct]
    is_slow: Callable[[Any, Sitting[Any]], bool]
    may_ask: Callable[[Sitting[Any], SeatId], bool]
    forbidden: Text


class SeatReading(NamedTuple):
    """Something too long for every snapshot, which any seat or watcher can ask for.

    `answer` takes the state, the sitting and the reader's seat, and must be quick.
    """

    path: str
    answer: Callable[[Any, Sitting[Any], SeatId], Struct]
