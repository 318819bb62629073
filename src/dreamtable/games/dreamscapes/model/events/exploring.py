"""Events of leaving the beaten track: ways that need a class, and going deeper."""

from typing import Literal

from dreamtable.core.events import Event, Undo
from dreamtable.core.passages import PackText
from dreamtable.games.dreamscapes.schema.depths import Find
from dreamtable.games.dreamscapes.schema.missions import Place


class WayOpened(Event, frozen=True, tag="way_opened"):
    """The way from the team's place `to` another is now a link."""

    undo = Undo.AGREED
    to: str
    agent: str
    text: PackText


class Descended(Event, frozen=True, tag="descended"):
    """`place` joins the mission as `id`, and any level above it is gone. See `Deck` for `drawn`."""

    undo = Undo.AGREED
    depth: int
    mouth: str
    id: str
    place: Place
    find: Find | None
    drawn: tuple[str, ...]


class FindTaken(Event, frozen=True, tag="find_taken"):
    """An `agent` is named if there is something to carry."""

    find: Find
    agent: str = ""


class Surfaced(Event, frozen=True, tag="surfaced"):
    """The level that the team was on is gone."""

    by: Literal["climb", "haul", "other"]


class UsesRestored(Event, frozen=True, tag="uses_restored"):
    agent: str
    uses: int
