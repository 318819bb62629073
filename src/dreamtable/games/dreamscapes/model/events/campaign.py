"""Events of what lasts from one mission to the next."""

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.schema.missions import Mission


class MissionPlanned(Event, frozen=True, tag="mission_planned"):
    """A new entry in a GM's plan, or another mission for the entry that has this number."""

    undo = Undo.ASIDE
    seat: SeatId
    number: int
    id: str = ""
    dream: Mission | None = None
    drawn: tuple[str, ...] = ()


class PlanNoted(Event, frozen=True, tag="plan_noted"):
    undo = Undo.ASIDE
    seat: SeatId
    number: int
    text: Words


class PlanOrdered(Event, frozen=True, tag="plan_ordered"):
    undo = Undo.ASIDE
    seat: SeatId
    numbers: tuple[int, ...]


class PlanDropped(Event, frozen=True, tag="plan_dropped"):
    """An entry was struck out, or its mission began."""

    undo = Undo.ASIDE
    seat: SeatId
    number: int


class BelongingsWritten(Event, frozen=True, tag="belongings_written"):
    undo = Undo.ASIDE
    agent: str
    text: Words


class GmStoodDown(Event, frozen=True, tag="gm_stood_down"):
    undo = Undo.ASIDE
    seat: SeatId
