"""Everything that can happen. Tags, field names and defaults are a stored format."""

from typing import Literal

from dreamtable.core.events import Event, SeatId, Undo
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model.agent import AgentFile, Call, Outcome, Roll, Stats
from dreamtable.games.dreamscapes.model.state import (
    Attempt,
    Ending,
    Fate,
    Figure,
    Finding,
    Spot,
    Threat,
)
from dreamtable.games.dreamscapes.schema.missions import Mission

# Agents


class AgentJoined(Event, frozen=True, tag="agent_joined"):
    undo = Undo.AGREED
    agent: str
    seat: SeatId
    file: AgentFile
    stats: Stats


class AgentRetired(Event, frozen=True, tag="agent_retired"):
    agent: str
    name: str


class AdvanceTaken(Event, frozen=True, tag="advance_taken"):
    agent: str
    advance: str
    stats: Stats


class OrdersLeft(Event, frozen=True, tag="orders_left"):
    undo = Undo.ASIDE
    seat: SeatId
    rerolls: str


class AgentsHandedOver(Event, frozen=True, tag="agents_handed_over"):
    undo = Undo.ASIDE
    leaving: SeatId
    arriving: SeatId | None


# Rolls and the heart


class Rolled(Event, frozen=True, tag="rolled"):
    """`ignored` is the result that a reroll replaces."""

    undo = Undo.AGREED
    agent: str
    roll: Roll
    pending: bool = False
    ignored: int | None = None


class RolledFreely(Rolled, frozen=True, kw_only=True, tag="rolled_freely"):
    working: str
    label: Words


class Kept(Event, frozen=True, tag="kept"):
    agent: str
    result: int


class CrisisBegan(Event, frozen=True, tag="crisis_began"):
    agent: str
    need: int


class CrisisSaved(Event, frozen=True, tag="crisis_saved"):
    undo = Undo.AGREED
    agent: str
    face: int
    need: int
    held: bool
    typed: bool = False


class Relieved(Event, frozen=True, tag="relieved"):
    """Heart Rate was changed by something other than a roll."""

    agent: str
    cause: Literal["rest", "crisis", "calm", "correction"]
    beats: int
    rate: int


class AgentOut(Event, frozen=True, tag="agent_out"):
    agent: str
    cause: Literal["arrest", "harm", "choice"]


class HpChanged(Event, frozen=True, tag="hp_changed"):
    """`dealt` is harm that the GM chose to deal."""

    agent: str
    change: int
    hp: int
    dealt: bool = False


class ConditionSet(Event, frozen=True, tag="condition_set"):
    agent: str
    condition: str
    on: bool


class RestCalled(Event, frozen=True, tag="rest_called"):
    agents: tuple[str, ...]
    text: str


class RestAnswered(Event, frozen=True, tag="rest_answered"):
    agent: str
    taken: bool


class RestRolled(Event, frozen=True, tag="rest_rolled"):
    undo = Undo.AGREED
    agent: str
    face: int
    typed: bool = False


class RollCalled(Event, frozen=True, tag="roll_called"):
    """No `call` withdraws whatever these agents were asked for."""

    agents: tuple[str, ...]
    call: Call | None
    reason: Words


class Corrected(Event, frozen=True, tag="corrected"):
    agent: str
    number: str
    was: int
    value: int


# Abilities


class AbilityUsed(Event, frozen=True, tag="ability_used"):
    agent: str
    ability: str
    uses: int
    target: str = ""


class Requested(Event, frozen=True, tag="requested"):
    request: str
    agent: str
    ability: str
    text: Words


class Answered(Event, frozen=True, tag="answered"):
    """Control's reply. `uses` is what the agent has left. An `item` is what they asked for."""

    undo = Undo.AGREED
    request: str
    agent: str
    granted: bool
    uses: int
    text: Words
    item: bool = False


class ItemUsed(Event, frozen=True, tag="item_used"):
    agent: str


# Fights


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


class FoeTurned(Event, frozen=True, tag="foe_turned"):
    """A resident became hostile."""

    foe: str


class FoesLeft(Event, frozen=True, tag="foes_left"):
    foes: tuple[str, ...]
    how: Literal["fled", "passed", "dropped"]


class FoeCorrected(Event, frozen=True, tag="foe_corrected"):
    undo = Undo.ASIDE
    foe: str
    numbers: dict[str, int]


class FightEnded(Event, frozen=True, tag="fight_ended"):
    pass


class AttemptChanged(Event, frozen=True, tag="attempt_changed"):
    attempt: Attempt | None


# The mission


class MissionBegan(Event, frozen=True, tag="mission_began"):
    undo = Undo.AGREED
    mission: Mission
    team: tuple[str, ...]


class PlaceEntered(Event, frozen=True, tag="place_entered"):
    """`places` is the whole map as the team now knows it."""

    undo = Undo.AGREED
    place: str
    places: tuple[Spot, ...]
    first: bool


class SceneSet(Event, frozen=True, tag="scene_set"):
    title: Words
    text: Words


class Revealed(Event, frozen=True, tag="revealed"):
    undo = Undo.AGREED
    mark: str
    finding: Finding


class Marked(Event, frozen=True, tag="marked"):
    mark: str


class Told(Event, frozen=True, tag="told"):
    """A passing line of the story, in the pack's words or the game's."""

    text: str
    kind: str = "story"


class ClockSet(Event, frozen=True, tag="clock_set"):
    undo = Undo.AGREED
    clock: int
    omen: str


class FateChosen(Event, frozen=True, tag="fate_chosen"):
    fate: Fate


class MissionEnded(Event, frozen=True, tag="mission_ended"):
    undo = Undo.AGREED
    ending: Ending
    epilogue: str
    survivors: tuple[str, ...]
    debrief: Words


class MissionResumed(Event, frozen=True, tag="mission_resumed"):
    """A fresh agent took up a mission that had lost its team, so its survivors are not yet so."""

    survivors: tuple[str, ...]


class OracleAsked(Event, frozen=True, tag="oracle_asked"):
    undo = Undo.AGREED
    seat: SeatId
    question: Words
    face: int
    answer: str


# The GM's own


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


EVENTS = tuple(
    kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
)
