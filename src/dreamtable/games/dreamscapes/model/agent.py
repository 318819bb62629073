"""An agent and their rolls."""

from typing import Literal

from msgspec import Struct, field

from dreamtable.core.events import SeatId
from dreamtable.core.memo import ByIdentity
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.model.heart import Bands, zone_of

Status = Literal["active", "crisis", "arrest", "ejected"]
CheckKind = Literal["attribute", "save", "attack", "damage", "ability", "free"]
Purpose = Literal["", "call", "hazard", "search", "talk", "past", "move"]
Outcome = Literal["", "success", "failure", "hit", "miss", "negated"]

IN_DREAM = ("active", "crisis")

FILE_FORMAT = "dreamtable-agent"
FILE_VERSION = 1


class AgentFile(Struct, frozen=True, kw_only=True, gc=False):
    """An agent as they travel between tables. Attributes are as rolled, before any advance.

    `gear` is what they carry of all that Control has sent. `belongings` is what else they
    carry, in their player's words, and has no rules.
    """

    format: str = FILE_FORMAT
    version: int = FILE_VERSION
    name: str
    playbook: str = field(name="class")
    age: int
    resting: int
    intelligence: int
    willpower: int
    charisma: int
    ability: str | None = None
    advances: tuple[str, ...] = ()
    missions: int = 0
    gear: tuple[str, ...] = ()
    deceased: bool = False
    belongings: str = ""


class Stats(ByIdentity, frozen=True, gc=False):
    """An agent's numbers, from their class and advances.

    `scores` holds each attribute and each save. `abilities` gives each one's effect, by its id.
    """

    bands: Bands
    max_hp: int
    to_hit: int
    defence: int
    damage: str
    uses: int
    scores: dict[str, int]
    abilities: dict[str, str]


class Check(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a roll is for.

    `what` is an attribute, a save or an ability. A d20 roll has a `need`; any other has `dice`.
    `target` is the foe, agent or place concerned. A `purpose` means that it answers a call.
    `priced` means that its manner was chosen as an approach, with a price or a prize.
    """

    kind: CheckKind
    what: str = ""
    manner: Manner = "plain"
    need: int = 0
    dice: str = ""
    target: str = ""
    purpose: Purpose = ""
    priced: bool = False


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    """One throw. `result` is the kept d20 or the total. `again` means it replaces the last."""

    check: Check
    faces: tuple[int, ...]
    result: int
    beats: int
    rate: int
    outcome: Outcome = ""
    again: bool = False
    typed: bool = False

    @property
    def made_at(self) -> int:
        """The Heart Rate before it."""
        return self.rate - self.beats

    @property
    def succeeded(self) -> bool:
        """Whether it is a d20 that passed or hit."""
        return self.outcome in ("success", "hit")


class Call(Struct, frozen=True, omit_defaults=True, gc=False):
    """A roll that an agent has been asked for, in `manner` if one is required.

    If it is `priced`, each manner is an approach with a price or a prize.
    """

    what: str
    purpose: Purpose
    manner: Manner | None = None
    target: str = ""
    priced: bool = False


class Step(Struct, frozen=True, omit_defaults=True, gc=False):
    """One step of the trace: a roll, or a relief such as a rest.

    `beats` is below zero for a relief. `again` means that the roll before it was ignored.
    """

    rate: int
    beats: int
    cause: str
    outcome: Outcome = ""
    again: bool = False


class Agent(ByIdentity, frozen=True, gc=False):
    """An agent in play.

    `pending` is a roll waiting to be kept or rerolled, and `hit` a foe waiting for damage.
    `moment` counts their own moves, so that nobody else's can spoil their offers.
    `deployed` is false until they have entered the table's latest mission.
    """

    id: str
    seat: SeatId
    name: str
    file: AgentFile
    stats: Stats
    heart_rate: int
    hp: int
    uses: int
    moment: int = 0
    status: Status = "active"
    crises: int = 0
    conditions: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    trace: tuple[Step, ...] = ()
    pending: Roll | None = None
    hit: str = ""
    call: Call | None = None
    acted: bool = False
    follow_through: bool = False
    may_rest: bool = False
    deployed: bool = True

    @property
    def in_dream(self) -> bool:
        """Not yet out, by arrest or by ejecting."""
        return self.status in IN_DREAM

    @property
    def zone(self) -> str:
        """Where their Heart Rate lies or, once they are in crisis or out, their status."""
        return (
            zone_of(self.stats.bands, self.heart_rate) if self.status == "active" else self.status
        )

    @property
    def busy(self) -> bool:
        """In the middle of an action, or of the crisis that it brought on."""
        return bool(self.pending or self.hit) or self.status == "crisis"

    def can(self, effect: str) -> bool:
        """Whether they have an ability with this effect."""
        return effect in self.stats.abilities.values()


def fresh_agent(id: str, seat: SeatId, file: AgentFile, stats: Stats, moment: int = 0) -> Agent:
    """An agent as they enter a dream: at rest, unhurt and with every use in hand."""
    hp, uses = stats.max_hp, stats.uses
    return Agent(id, seat, file.name, file, stats, file.resting, hp, uses, moment, items=file.gear)
