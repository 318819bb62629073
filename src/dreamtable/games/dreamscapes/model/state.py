"""How a game stands. Nothing here is shown to anyone until a view names it."""

from typing import Literal

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.memo import ByIdentity, latest
from dreamtable.core.message import Text
from dreamtable.core.passages import PackText
from dreamtable.games.dreamscapes.model.agent import IN_DREAM, Agent, Call, Status
from dreamtable.games.dreamscapes.model.notebook import Notebook
from dreamtable.games.dreamscapes.model.plan import Plan
from dreamtable.games.dreamscapes.schema.depths import Find
from dreamtable.games.dreamscapes.schema.missions import Hazard, Mission

MOST_AGENTS = 6
MOST_FOES = 24

Fate = Literal["deleted", "spared", "third"]
Ending = Literal["deleted", "spared", "third", "late", "lost", "abandoned", "other"]
FindingKind = Literal["clue", "truth", "target", "exit", "hazard", "aside"]
FoeStatus = Literal["standing", "dropped", "gone"]


class Figure(Struct, frozen=True, gc=False):
    """A foe or a resident as the agents see it. Those of one sort share a `group`.

    `number` is the one in its name, if it has one.
    """

    id: str
    name: PackText
    group: PackText
    look: PackText
    tell: PackText
    hostile: bool
    status: FoeStatus = "standing"
    wounds: int = 0
    number: int = 0


class Threat(Struct, frozen=True, gc=False):
    """A foe's hidden numbers. `kind` is its id in the bestiary, if it came from there."""

    kind: str
    hp: int
    max_hp: int
    to_hit: int
    defence: int
    damage: str
    attacks: int
    attacks_made: int = 0
    attacker: str = ""


class Encounter(Struct, frozen=True, gc=False):
    """Foes who were still standing when the team left their place, each with its numbers."""

    foes: tuple[Figure, ...]
    threats: tuple[Threat, ...]


class Spot(Struct, frozen=True, gc=False):
    """A place that the team has been to, or seen a way to."""

    id: str
    name: PackText
    visited: bool = False


class Finding(Struct, frozen=True, gc=False):
    """Something that the team has learnt. A clue or a truth has its question as `heading`."""

    kind: FindingKind
    heading: Text
    text: Text


class Progress(ByIdentity, frozen=True, gc=False):
    """The mission as far as the team knows it. `omen` is what the last tick brought.

    `delays` count towards the next tick. Below zero, they are time in hand. `found_from` has
    each of the `places`, with the place from which the team first saw it.
    """

    number: int
    title: str
    dreamer: str
    orders: str
    law: str
    target: str
    clock_length: int
    clock: int = 0
    omen: str = ""
    place: str = ""
    came_from: str = ""
    steps: int = 0
    scene_title: str = ""
    scene: str = ""
    own_scene: bool = False
    places: tuple[Spot, ...] = ()
    findings: tuple[Finding, ...] = ()
    fate: Fate | None = None
    ending: Ending | None = None
    epilogue: str = ""
    debrief: str = ""
    delays: int = 0
    found_from: tuple[tuple[str, str], ...] = ()


class Member(Struct, frozen=True, gc=False):
    """An agent who went on a mission, and how they stood at its end."""

    id: str
    name: str
    status: Status


class Record(Struct, frozen=True, gc=False):
    """A mission that is over, as far as the team knew it. `places` are the names of those visited.

    `id` is the mission's in the pack. It is empty for a dream that was not in the pack, and for a
    mission begun before ids were stored: see `history.id_of`.
    """

    id: str
    number: int
    title: str
    dreamer: str
    orders: str
    target: str
    fate: Fate | None
    ending: Ending
    epilogue: str
    debrief: str
    places: tuple[str, ...]
    findings: tuple[Finding, ...]
    team: tuple[Member, ...]

    @property
    def fallen(self) -> tuple[Member, ...]:
        """Those who died in it."""
        return tuple(member for member in self.team if member.status == "arrest")


class Request(Struct, frozen=True, gc=False):
    """Something that an agent has asked of Control, waiting for the GM's reply."""

    id: str
    agent: str
    ability: str
    text: str


class Attempt(Struct, frozen=True, gc=False):
    """The team's try at getting past one group of foes."""

    group: str
    needed: int
    passed: int = 0


class Dive(Struct, frozen=True, gc=False):
    """The greatest `depth` reached in this mission. The rest is set only while the team is down.

    They went down at `mouth`. Their level is in the mission as `place`, with `find` still in it.
    """

    depth: int = 0
    mouth: str = ""
    place: str = ""
    find: Find | None = None


class Counts(Struct, frozen=True, gc=False):
    """How many of each there have been, for ids and for offers' moments."""

    agents: int = 0
    foes: int = 0
    rounds: int = 0
    requests: int = 0
    calls: int = 0
    oracles: int = 0
    gm_rolls: int = 0
    harms: int = 0
    foe_attacks: int = 0


class State(ByIdentity, Struct, frozen=True, gc=False):
    """A table's game. `round` is 0 outside a fight.

    `marks` says what has been done in this mission, such as `clue:wife:0` or `foes:lobby`.
    `fighters` are the agents who have attacked in this fight. `recruited` counts the agents
    that each seat has brought in. The `reserve` are alive, and were left out of this mission.
    `history` has every mission that is over, oldest first, the one at its debrief included.
    `met` is all that has been drawn from the tables and played: see `Deck`.
    `left_hazards` were on levels that have gone, and a save may still be owed against one.
    `former_gms` have stood down, and have brought in no agent since.
    """

    agents: tuple[Agent, ...] = ()
    reserve: tuple[Agent, ...] = ()
    mission: Mission | None = None
    progress: Progress | None = None
    played: tuple[str, ...] = ()
    mission_id: str = ""
    history: tuple[Record, ...] = ()
    marks: frozenset[str] = frozenset()
    foes: tuple[Figure, ...] = ()
    threats: dict[str, Threat] = {}
    round: int = 0
    fighters: frozenset[str] = frozenset()
    attempt: Attempt | None = None
    requests: tuple[Request, ...] = ()
    briefed: dict[SeatId, tuple[str, ...]] = {}
    standing_orders: dict[SeatId, str] = {}
    notebooks: dict[SeatId, Notebook] = {}
    left_behind: dict[str, Encounter] = {}
    later_calls: dict[str, tuple[Call, ...]] = {}
    briefed_to_all: frozenset[str] = frozenset()
    recruited: dict[SeatId, int] = {}
    plans: dict[SeatId, Plan] = {}
    former_gms: frozenset[SeatId] = frozenset()
    dive: Dive = Dive()
    left_hazards: dict[str, Hazard] = {}
    met: tuple[str, ...] = ()
    counts: Counts = Counts()

    @property
    def playing(self) -> bool:
        """Whether a mission is under way."""
        return self.progress is not None and self.progress.ending is None

    @property
    @latest
    def team(self) -> list[Agent]:
        """The agents who are still in the dream."""
        return [agent for agent in self.agents if agent.status in IN_DREAM]

    @property
    @latest
    def hostiles(self) -> list[Figure]:
        """The foes who would fight."""
        return [foe for foe in self.foes if foe.status == "standing" and foe.hostile]

    @property
    def guarded(self) -> tuple[str, ...]:
        """The places where the team has left hostile foes behind."""
        left = self.left_behind
        return tuple(id for id in left if any(foe.hostile for foe in left[id].foes)) if left else ()

    def agent(self, id: str) -> Agent:
        """The agent with this id."""
        for agents in self.agents, self.reserve:
            for agent in agents:
                if agent.id == id:
                    return agent
        raise KeyError(id)

    def owed_by(self, agent: Agent) -> tuple[Call, ...]:
        """Every roll that an agent has been asked for, in the order in which they are due."""
        later = self.later_calls.get(agent.id, ())
        return (agent.call, *later) if agent.call else later

    def foe(self, id: str) -> Figure:
        """The foe with this id."""
        return next(foe for foe in self.foes if foe.id == id)

    def stands(self, id: str) -> bool:
        """Whether this foe is still here to be fought."""
        return any(foe.id == id and foe.status == "standing" for foe in self.foes)
