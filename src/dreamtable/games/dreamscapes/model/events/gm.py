"""Events of what the GM does alone."""

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model.agent import Call


class BriefingReleased(Event, frozen=True, tag="briefing_released"):
    """`seats` may also name agents whom the GM runs."""

    undo = Undo.ASIDE
    briefing: str
    seats: tuple[SeatId, ...]
    to_all: bool


class BriefingSent(BriefingReleased, frozen=True, tag="briefing_sent"):
    """A release to the whole table, which undo can take back."""

    undo = Undo.AGREED


class BriefingRecalled(Event, frozen=True, tag="briefing_recalled"):
    undo = Undo.ASIDE
    briefing: str
    readers: tuple[str, ...]
    to_all: bool


class ReadOut(Event, frozen=True, tag="read_out"):
    undo = Undo.ASIDE
    mark: str


class CallsOrdered(Event, frozen=True, tag="calls_ordered"):
    """The rolls that an agent owes, in the order in which they are to be made."""

    agent: str
    call: Call | None
    later: tuple[Call, ...]


class Reinstated(Event, frozen=True, tag="reinstated"):
    """An agent who was out by mistake is back in the dream."""

    agent: str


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
    seat: SeatId = "s1"


class NoteChanged(Event, frozen=True, tag="note_changed"):
    undo = Undo.ASIDE
    seat: SeatId
    number: int
    text: Words


class NoteDeleted(Event, frozen=True, tag="note_deleted"):
    undo = Undo.ASIDE
    seat: SeatId
    number: int
