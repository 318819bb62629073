"""What lies behind the GM's screen."""

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.memo import once_each, remembered
from dreamtable.games.dreamscapes.model.notebook import BLANK
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.readers import readers
from dreamtable.games.dreamscapes.model.state import State, Threat
from dreamtable.games.dreamscapes.schema.foes import Foe, Tier
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import Briefing, DreamscapesPack
from dreamtable.games.dreamscapes.view.copying import copier
from dreamtable.games.dreamscapes.view.map import DreamMap, whole_map
from dreamtable.games.dreamscapes.view.prompts import Prompt, prompt
from dreamtable.games.dreamscapes.view.script import Here, due_briefing, here


class ThreatView(Struct, frozen=True, gc=False):
    """A foe's hidden numbers. `kind` is its id in the bestiary, if it came from there."""

    kind: str
    hp: int
    max_hp: int
    to_hit: int
    defence: int
    damage: str
    attacks: int
    attacks_made: int
    attacker: str


class Binder(Struct, frozen=True, gc=False):
    """The parts of the pack that only the GM may read."""

    advice: tuple[str, ...]
    tiers: dict[str, Tier]
    bestiary: dict[str, Foe]
    briefings: dict[str, Briefing]


class Screen(Struct, frozen=True, gc=False):
    """The GM's view. `done` holds the values of `reveal` already used.

    `briefed` is by seat, and by agent for those whom the GM runs. `note_numbers` go with `notes`.
    `prompt` is the next step that the mission suggests, and `here` what this place holds.
    """

    mission: Mission | None
    done: tuple[str, ...]
    threats: dict[str, ThreatView]
    briefed: dict[str, tuple[str, ...]]
    notes: tuple[str, ...]
    note_numbers: tuple[int, ...]
    binder: Binder
    prompt: Prompt | None
    here: Here | None
    due_briefing: str | None
    map: DreamMap | None


_threat = copier(ThreatView)


def screen(state: State, sitting: DreamSitting) -> Screen:
    """The GM's view."""
    notebook = state.notebooks.get(sitting.host, BLANK)
    return Screen(
        state.mission,
        _in_order(state.marks),
        _threats(state.threats),
        state.briefed,
        notebook.texts,
        notebook.numbers,
        _binder(sitting.pack),
        prompt(state, sitting) if state.playing else None,
        here(state, sitting) if state.playing else None,
        due_briefing(sitting, tuple(state.briefed.items()), readers(state, sitting)),
        whole_map(state, sitting.pack) if state.playing else None,
    )


@once_each
def _threats(threats: dict[str, Threat]) -> dict[str, ThreatView]:
    # The first release let a correction put a foe's HP above its full HP.
    whole = {id: t if t.hp <= t.max_hp else replace(t, max_hp=t.hp) for id, t in threats.items()}
    return {id: _threat(threat) for id, threat in whole.items()}


@remembered
def _binder(pack: DreamscapesPack) -> Binder:
    # Blunders are only for play with no GM, and a GM's first visit waits for all of this.
    bestiary = {id: replace(foe, blunders=()) for id, foe in pack.foes.items()}
    return Binder(pack.advice, pack.tiers, bestiary, pack.briefings)


@remembered
def _in_order(marks: frozenset[str]) -> tuple[str, ...]:
    return tuple(sorted(marks))
