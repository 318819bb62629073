"""Events of rolls and the heart."""

from typing import Literal

from dreamtable.core.events import Event, Undo
from dreamtable.core.passages import PackText
from dreamtable.core.text import Words
from dreamtable.games.dreamscapes.model.agent import Call, Roll, Status


class Rolled(Event, frozen=True, tag="rolled"):
    """`ignored` is the result that a reroll replaces. `answers` is whether it meets a call."""

    undo = Undo.AGREED
    agent: str
    roll: Roll
    pending: bool = False
    ignored: int | None = None
    answers: bool | None = None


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
    cause: Literal["rest", "crisis", "calm", "fright", "correction"]
    beats: int
    rate: int
    status: Status = "active"


class AgentOut(Event, frozen=True, tag="agent_out"):
    agent: str
    cause: Literal["arrest", "harm", "choice"]


class Revived(Event, frozen=True, tag="revived"):
    """An agent in cardiac arrest was brought back `by` another."""

    agent: str
    by: str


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
    text: PackText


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
