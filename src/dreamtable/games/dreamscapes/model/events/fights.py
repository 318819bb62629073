"""Events of fights."""

from typing import Literal

from dreamtable.core.events import Event, Undo
from dreamtable.games.dreamscapes.model.agent import Outcome
from dreamtable.games.dreamscapes.model.state import (
    Attempt,
    Encounter,
    Figure,
    FoeStatus,
    Threat,
)


class FoesArrived(Event, frozen=True, tag="foes_arrived"):
    undo = Undo.AGREED
    foes: tuple[Figure, ...]
    threats: tuple[Threat, ...]


class RoundBegan(Event, frozen=True, tag="round_began"):
    round: int


class Acted(Event, frozen=True, tag="acted"):
    """An agent spent their action: on `foe`, on something else, or on holding back."""

    agent: str
    foe: str = ""
    held_back: bool = False


class HitLanded(Event, frozen=True, tag="hit_landed"):
    agent: str
    foe: str


class StoodDown(Event, frozen=True, tag="stood_down"):
    """The target had gone before the action resolved, so the agent has it back."""

    agent: str
    uses: int


class FoeHarmed(Event, frozen=True, tag="foe_harmed"):
    undo = Undo.AGREED
    foe: str
    damage: int
    hp: int
    status: FoeStatus | None = None


class FollowedThrough(Event, frozen=True, tag="followed_through"):
    agent: str


class FoeAttacked(Event, frozen=True, tag="foe_attacked"):
    undo = Undo.AGREED
    foe: str
    agent: str
    face: int
    outcome: Outcome
    damage: int
    hp: int
    need: int = 0


class FoeFed(Event, frozen=True, tag="foe_fed"):
    undo = Undo.AGREED
    foe: str
    gain: int
    hp: int


class HitDoubted(Event, frozen=True, tag="hit_doubted"):
    """A foe's rule set a hit aside, and the agent has their action back."""

    agent: str
    foe: str


class FoeTurned(Event, frozen=True, tag="foe_turned"):
    """A resident became hostile."""

    foe: str


class FoesLeft(Event, frozen=True, tag="foes_left"):
    foes: tuple[str, ...]
    how: Literal["fled", "passed", "dropped"]


class FoesCalmed(Event, frozen=True, tag="foes_calmed"):
    """They stay, and are no longer hostile."""

    foes: tuple[str, ...]


class FoesLeftBehind(Event, frozen=True, tag="foes_left_behind"):
    place: str
    encounter: Encounter


class FoesMetAgain(Event, frozen=True, tag="foes_met_again"):
    place: str


class FoesCleared(Event, frozen=True, tag="foes_cleared"):
    """Fallen and departed foes were forgotten, to make room."""

    foes: tuple[str, ...]


class FoeRestated(Event, frozen=True, tag="foe_restated"):
    """The GM corrected a foe's HP."""

    figure: Figure
    threat: Threat


class FoeCorrected(Event, frozen=True, tag="foe_corrected"):
    """The GM corrected numbers that the agents cannot see."""

    undo = Undo.ASIDE
    foe: str
    numbers: dict[str, int]


class FightEnded(Event, frozen=True, tag="fight_ended"):
    broken_off: bool = False


class AttemptChanged(Event, frozen=True, tag="attempt_changed"):
    attempt: Attempt | None
