"""What everyone sees, watchers included."""

from typing import Literal

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, joined
from dreamtable.games.dreamscapes.model.agent import (
    IN_DREAM,
    AgentFile,
    Call,
    Roll,
    Stats,
    Status,
    Step,
)
from dreamtable.games.dreamscapes.model.dream_moves import DELAYS_TO_A_TICK
from dreamtable.games.dreamscapes.model.foe_rules import FoeNotes, notes_on
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import Ending, Fate, FindingKind, FoeStatus, State
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, ENDINGS, SAVES
from dreamtable.games.dreamscapes.narration.kinds import LINE_KINDS, LineKinds
from dreamtable.games.dreamscapes.schema.agents import AgentClass, Condition
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.view.copying import copier, each
from dreamtable.games.dreamscapes.view.map import DreamMap, known_map


class AgentView(Struct, frozen=True, gc=False):
    """An agent. `pending` is a roll to keep or reroll, and `hit` a foe waiting for damage."""

    id: str
    seat: SeatId
    name: str
    file: AgentFile
    stats: Stats
    heart_rate: int
    hp: int
    uses: int
    moment: int
    status: Status
    crises: int
    conditions: tuple[str, ...]
    items: tuple[str, ...]
    trace: tuple[Step, ...]
    pending: Roll | None
    hit: str
    call: Call | None
    acted: bool
    follow_through: bool
    may_rest: bool
    deployed: bool
    zone: str

    @property
    def in_dream(self) -> bool:
        """Not yet out, by arrest or by ejecting."""
        return self.status in IN_DREAM


class SpotView(Struct, frozen=True, gc=False):
    """A place that the team has been to, or seen a way to."""

    id: str
    name: str
    visited: bool


class FindingView(Struct, frozen=True, gc=False):
    """Something that the team has learnt. A clue or a truth has its question as `heading`."""

    kind: FindingKind
    heading: Text
    text: Text


class MissionView(Struct, frozen=True, gc=False):
    """The mission as far as the team knows it. `omen` is what the last tick brought."""

    number: int
    title: str
    dreamer: str
    orders: str
    law: str
    target: str
    clock_length: int
    clock: int
    omen: str
    place: str
    came_from: str
    steps: int
    scene_title: str
    scene: str
    places: tuple[SpotView, ...]
    findings: tuple[FindingView, ...]
    fate: Fate | None
    ending: Ending | None
    epilogue: str
    debrief: str
    delays: int


class FoeView(Struct, frozen=True, gc=False):
    """A foe or a resident, without its numbers. Those of one sort share a `group`."""

    id: str
    name: str
    group: str
    look: str
    tell: str
    hostile: bool
    status: FoeStatus
    wounds: int
    number: int


class AttemptView(Struct, frozen=True, gc=False):
    """The team's try at getting past one group of foes."""

    group: str
    needed: int
    passed: int


class RequestView(Struct, frozen=True, gc=False):
    """Something that an agent has asked of Control, waiting for the GM's reply."""

    id: str
    agent: str
    ability: str
    text: str


class Handbook(Struct, frozen=True, gc=False):
    """The parts of the pack that any player may read, and the names of the game's own terms."""

    setting: str
    classes: dict[str, AgentClass]
    conditions: dict[str, Condition]
    attributes: dict[str, Text]
    saves: dict[str, Text]
    endings: dict[str, Text]
    delays_to_a_tick: int
    line_kinds: LineKinds


class DreamscapesView(Struct, frozen=True, gc=False):
    """What everyone sees. `round` is 0 outside a fight. `foe_notes` are by group."""

    phase: Literal["lobby", "mission", "debrief"]
    ending: Ending | None
    agents: tuple[AgentView, ...]
    mission: MissionView | None
    round: int
    foes: tuple[FoeView, ...]
    attempt: AttemptView | None
    requests: tuple[RequestView, ...]
    handbook: Handbook
    foe_notes: dict[Text, FoeNotes]
    map: DreamMap | None


_agents = each(copier(AgentView))
_mission = copier(MissionView, places=each(copier(SpotView)), findings=each(copier(FindingView)))
_foes = each(copier(FoeView))
_attempt = copier(AttemptView)
_requests = each(copier(RequestView))


def view(state: State, sitting: DreamSitting) -> DreamscapesView:
    """The public view."""
    progress, playing = state.progress, state.playing
    sorts = {foe.group: foe for foe in state.foes}
    return DreamscapesView(
        "mission" if playing else "debrief" if progress else "lobby",
        progress.ending if progress else None,
        _agents(state.agents),
        _mission(progress) if progress else None,
        state.round,
        _foes(state.foes),
        _attempt(state.attempt) if state.attempt else None,
        _requests(state.requests),
        _handbook(sitting.pack),
        {_key(sitting.pack, group): notes_on(state, sitting, foe) for group, foe in sorts.items()},
        known_map(state, sitting.pack) if playing else None,
    )


@remembered
def _key(pack: DreamscapesPack, group: str) -> Text:
    # A passage is not translated when it is a key, and this must match each foe's `group`.
    return joined(group)


@remembered
def _handbook(pack: DreamscapesPack) -> Handbook:
    return Handbook(
        pack.setting,
        pack.classes,
        pack.conditions,
        {**ATTRIBUTES},
        {**SAVES},
        {**ENDINGS},
        DELAYS_TO_A_TICK,
        LINE_KINDS,
    )
