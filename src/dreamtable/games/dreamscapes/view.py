"""What everyone sees, and what each seat sees besides."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.text import counted
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.heart import zone_of
from dreamtable.games.dreamscapes.model.memo import remembered
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.orders import ASK
from dreamtable.games.dreamscapes.model.queries import known_defences
from dreamtable.games.dreamscapes.model.state import (
    Attempt,
    Ending,
    Figure,
    Progress,
    Request,
    State,
    Threat,
)
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, ENDINGS, SAVES
from dreamtable.games.dreamscapes.schema.agents import AgentClass, Condition
from dreamtable.games.dreamscapes.schema.foes import Foe, Tier
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import Briefing, DreamscapesPack


class Handbook(Struct, frozen=True, gc=False):
    """The parts of the pack that any player may read, and the names of the game's own terms."""

    setting: str
    classes: dict[str, AgentClass]
    conditions: dict[str, Condition]
    attributes: dict[str, str]
    saves: dict[str, str]
    endings: dict[str, str]


class DreamscapesView(Struct, frozen=True, gc=False):
    """What everyone sees. `round` is 0 outside a fight."""

    phase: Literal["lobby", "mission", "debrief"]
    ending: Ending | None
    agents: tuple[Agent, ...]
    mission: Progress | None
    round: int
    foes: tuple[Figure, ...]
    attempt: Attempt | None
    requests: tuple[Request, ...]
    handbook: Handbook


class Handout(Struct, frozen=True, gc=False):
    """A briefing as a player gets it."""

    id: str
    title: str
    stamp: str
    text: str


class Binder(Struct, frozen=True, gc=False):
    """The parts of the pack that only the GM may read."""

    advice: tuple[str, ...]
    tiers: dict[str, Tier]
    bestiary: dict[str, Foe]
    briefings: dict[str, Briefing]


class Screen(Struct, frozen=True, gc=False):
    """What lies behind the GM's screen. `done` holds the values of `reveal` already used."""

    mission: Mission | None
    done: tuple[str, ...]
    threats: dict[str, Threat]
    briefed: dict[SeatId, tuple[str, ...]]
    notes: tuple[str, ...]
    binder: Binder


class DreamscapesPrivate(Struct, frozen=True, gc=False):
    """What one seat sees. `defences` are the foes' that one of its agents can see."""

    agents: tuple[str, ...]
    standing_orders: str
    briefings: tuple[Handout, ...]
    defences: dict[str, int]
    screen: Screen | None


def view(state: State, sitting: DreamSitting) -> DreamscapesView:
    """The public view."""
    progress = state.progress
    return DreamscapesView(
        "mission" if state.playing else "debrief" if progress else "lobby",
        progress.ending if progress else None,
        state.agents,
        progress,
        state.round,
        state.foes,
        state.attempt,
        state.requests,
        _handbook(sitting.pack),
    )


def private(state: State, sitting: DreamSitting, seat: SeatId) -> DreamscapesPrivate:
    """A seat's own view."""
    pack, ids = sitting.pack, []
    defences: dict[str, int] = {}
    for agent in state.agents:
        if agent.seat == seat:
            ids.append(agent.id)
            if state.threats and agent.in_dream:
                defences |= known_defences(state, pack, agent)
    screen = None
    if seat == gm_of(sitting):
        done, binder = _in_order(state.marks), _binder(pack)
        screen = Screen(state.mission, done, state.threats, state.briefed, state.notes, binder)
    read = state.briefed.get(seat)
    orders = state.standing_orders.get(seat, ASK)
    return DreamscapesPrivate(
        tuple(ids), orders, _handouts(pack, read) if read else (), defences, screen
    )


@remembered
def _handbook(pack: DreamscapesPack) -> Handbook:
    return Handbook(pack.setting, pack.classes, pack.conditions, ATTRIBUTES, SAVES, ENDINGS)


@remembered
def _binder(pack: DreamscapesPack) -> Binder:
    return Binder(pack.advice, pack.tiers, pack.foes, pack.briefings)


@remembered
def _handouts(pack: DreamscapesPack, ids: tuple[str, ...]) -> tuple[Handout, ...]:
    briefings = ((id, pack.briefings[id]) for id in ids)
    return tuple(Handout(id, b.title, b.stamp, b.text) for id, b in briefings)


@remembered
def _in_order(marks: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(marks))


def describe(view: DreamscapesView, private: DreamscapesPrivate | None) -> Iterator[str]:
    """How things stand, for a terminal."""
    if mission := view.mission:
        where = ENDINGS[mission.ending] if mission.ending else mission.scene_title
        fight = f" Round {view.round}." if view.round else ""
        yield f"{mission.title}: {where}. Clock {mission.clock} of {mission.clock_length}.{fight}"
    for agent in view.agents:
        yours = " (yours)" if private and agent.id in private.agents else ""
        yield _agent_line(view.handbook, agent) + yours
    for foe in view.foes:
        if foe.status == "standing" and not view.ending:
            yield _foe_line(foe, private)


def _agent_line(handbook: Handbook, agent: Agent) -> str:
    playbook, bands = handbook.classes[agent.file.playbook], agent.stats.bands
    if not agent.in_dream:
        out = "in cardiac arrest" if agent.status == "arrest" else "ejected"
        return f"{agent.name} ({playbook.name}): {out}"
    zone = {"optimum": ", in optimum", "crisis": ", IN CRISIS"}.get(
        zone_of(bands, agent.heart_rate), ""
    )
    parts = [
        f"Heart Rate {agent.heart_rate} of {bands.maximum}{zone} ({bands.low}–{bands.high})",
        f"HP {agent.hp} of {agent.stats.max_hp}",
        *([counted(agent.uses, *playbook.use_names)] if agent.stats.uses else []),
        *(handbook.conditions[id].name for id in agent.conditions),
        *agent.items,
    ]
    return f"{agent.name} ({playbook.name}): {' · '.join(parts)}"


def _foe_line(foe: Figure, private: DreamscapesPrivate | None) -> str:
    parts = ["hostile" if foe.hostile else "resident"]
    if private and private.screen:
        threat = private.screen.threats[foe.id]
        parts += [f"HP {threat.hp}", f"hits on {threat.to_hit}+", f"Defence {threat.defence}"]
    else:
        parts += [f"{foe.wounds} HP lost"] if foe.wounds else []
        if private and foe.id in private.defences:
            parts.append(f"Defence {private.defences[foe.id]}")
    return f"{foe.name}: {' · '.join(parts)}"
