"""Events of the mission."""

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.passages import PackText
from dreamtable.core.text import Words
from dreamtable.core.topics import Topics
from dreamtable.games.dreamscapes.model.state import (
    Ending,
    Fate,
    Finding,
    Spot,
)
from dreamtable.games.dreamscapes.schema.missions import Mission


class MissionBegan(Event, frozen=True, tag="mission_began"):
    """`id` is the mission's in the pack, if it came from there. See `Deck` for `drawn`."""

    undo = Undo.AGREED
    mission: Mission
    team: tuple[str, ...]
    id: str = ""
    drawn: tuple[str, ...] = ()


class PlaceEntered(Event, frozen=True, tag="place_entered"):
    """`places` is the whole map as the team now knows it."""

    undo = Undo.AGREED
    place: str
    places: tuple[Spot, ...]
    first: bool


class SceneSet(Event, frozen=True, tag="scene_set"):
    title: Words
    text: Words


class SceneEnded(Event, frozen=True, tag="scene_ended"):
    """The GM's own scene gave way to the written place again."""


class Revealed(Event, frozen=True, tag="revealed"):
    undo = Undo.AGREED
    mark: str
    finding: Finding


class Marked(Event, frozen=True, tag="marked"):
    mark: str


class Told(Event, frozen=True, tag="told"):
    """A passing line of the story, in the pack's words or the game's."""

    text: PackText
    kind: str = "story"


class ClockSet(Event, frozen=True, tag="clock_set"):
    undo = Undo.AGREED
    clock: int
    omen: PackText


class FateChosen(Event, frozen=True, tag="fate_chosen"):
    fate: Fate


class MissionEnded(Event, frozen=True, tag="mission_ended"):
    undo = Undo.AGREED
    ending: Ending
    epilogue: PackText
    survivors: tuple[str, ...]
    debrief: Words
    woken: tuple[str, ...] | None = None


class DreamFlagged(Event, frozen=True, tag="dream_flagged"):
    """The dream in progress holds `topics` that have been ruled out, and perhaps `ends` for it."""

    undo = Undo.ASIDE
    topics: Topics
    ends: bool


class MissionResumed(Event, frozen=True, tag="mission_resumed"):
    """A fresh agent took up a mission that had lost its team, so its survivors are not yet so."""

    survivors: tuple[str, ...]
    corrected: bool = False


class OracleAsked(Event, frozen=True, tag="oracle_asked"):
    undo = Undo.AGREED
    seat: SeatId
    question: Words
    face: int
    answer: PackText
