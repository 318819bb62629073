"""Events of what the GM does alone."""

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.text import Words


class BriefingReleased(Event, frozen=True, tag="briefing_released"):
    undo = Undo.ASIDE
    briefing: str
    seats: tuple[SeatId, ...]
    to_all: bool


class ControlSpoke(Event, frozen=True, tag="control_spoke"):
    undo = Undo.ASIDE
    text: Words
    to: SeatId | None = None


class GmRolled(Event, frozen=True, tag="gm_rolled"):
    undo = Undo.AGREED
    working: str
    faces: tuple[int, ...]
    total: int
    label: Words


class GmRolledSecretly(GmRolled, frozen=True, tag="gm_rolled_secretly"):
    undo = Undo.ASIDE


class Noted(Event, frozen=True, tag="noted"):
    undo = Undo.ASIDE
    text: Words
