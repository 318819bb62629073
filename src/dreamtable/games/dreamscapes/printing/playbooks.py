"""A playbook: the class on one side, and all of the rules on the other."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats
from dreamtable.games.dreamscapes.model.checks import D20, attack_verdict
from dreamtable.games.dreamscapes.model.heart import bands_for, zone_of
from dreamtable.games.dreamscapes.model.recruiting import ATTRIBUTE_DICE
from dreamtable.games.dreamscapes.model.variant import LIKELIHOODS, oracle_answer
from dreamtable.games.dreamscapes.model.words import ATTRIBUTE_USES, ATTRIBUTES, SAVE_USES, SAVES
from dreamtable.games.dreamscapes.rulebook import common_rules
from dreamtable.games.dreamscapes.schema.agents import Ability, AgentClass, Heart
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.printing.typesetting import Sheet

TRACK_ROW = 20
ATTRIBUTE_ROWS = [(id, name, ATTRIBUTE_USES[id]) for id, name in ATTRIBUTES.items()]
SAVE_ROWS = [(id, name, SAVE_USES[id]) for id, name in SAVES.items()]

Filled = tuple[AgentFile, Stats]


def playbook(
    pack: DreamscapesPack, options: Mapping[str, str], class_id: str, agent: Filled | None = None
) -> Iterator[Sheet]:
    """Both sides, blank or filled in."""
    role = pack.classes[class_id]
    numbers = _numbers(role, agent[1] if agent else None)
    yield {
        "kind": "playbook",
        "name": f"{role.name} playbook",
        "class": role.name,
        "role": role.role,
        "setting": pack.setting,
        "agent": asdict(agent[0]) if agent else None,
        "age_dice": pack.heart.age,
        "resting": pack.heart.resting,
        "attribute_dice": ATTRIBUTE_DICE,
        "attributes": ATTRIBUTE_ROWS,
        "saves": SAVE_ROWS,
        "numbers": numbers,
        "weapon": role.weapon,
        "equipment": role.equipment,
        "use_names": role.use_names,
        "abilities": [_ability(id, ability, agent) for id, ability in role.abilities.items()],
        "advances": [
            (advance.name, advance.text, bool(agent and id in agent[0].advances))
            for id, advance in role.advances.items()
        ],
        "ages": [(age, bands_for(pack.heart, age, 0)) for age in pack.heart.ages],
        "bands": agent[1].bands if agent else None,
        "track": _track(pack.heart, agent),
        "crisis_saves": options["arrest"] == "save",
    }
    yield {
        "kind": "rules",
        "name": f"{role.name} playbook: the rules",
        "sections": common_rules(pack, options),
        "conditions": list(pack.conditions.values()),
        "attack": _attack(agent[1] if agent else role),
        "oracle": oracle_table() if options["gm"] == "none" else None,
        "ready_made": [] if agent else _ready_made(role),
        "credit": pack.credit,
    }


def oracle_table() -> dict[str, dict[str, tuple[int, int]]]:
    """For each likelihood, the lowest and highest d20 that gives each answer."""
    table: dict[str, dict[str, tuple[int, int]]] = {}
    for likelihood, need in LIKELIHOODS.items():
        spans = table[likelihood] = {}
        for face in range(1, D20 + 1):
            answer = oracle_answer(face, need)
            spans[answer] = (spans.get(answer, (face,))[0], face)
    return table


def _numbers(role: AgentClass, stats: Stats | None) -> dict[str, object]:
    source = stats or role
    return {
        "hp": stats.max_hp if stats else role.hp,
        **{name: getattr(source, name) for name in ("to_hit", "defence", "damage", "uses")},
        **(stats.scores if stats else asdict(role.saves)),
    }


def _ability(id: str, ability: Ability, agent: Filled | None) -> dict[str, object]:
    # A pack's words leave the numbers out, so that changing one cannot make them untrue.
    figure = {
        "strike": f"{ability.dice} damage",
        "heal": f"{ability.dice} HP",
        "calm": f"{ability.amount} beats",
    }.get(ability.effect)
    held = bool(agent and id in agent[1].abilities)
    return {**asdict(ability), "figure": figure, "held": held}


def _track(heart: Heart, agent: Filled | None) -> list[list[tuple[int, str]]]:
    """Rows of rates, from rest to past the highest maximum. An agent's show their zones."""
    bands = agent[1].bands if agent else None
    first = min(heart.resting) // TRACK_ROW * TRACK_ROW
    last = bands_for(heart, heart.ages[0], 0).maximum + 1
    return [
        [(rate, zone_of(bands, rate) if bands else "") for rate in range(row, row + TRACK_ROW)]
        for row in range(first, last + 1, TRACK_ROW)
    ]


def _attack(fighter: AgentClass | Stats) -> dict[str, object]:
    """An agent against their own reflection, since a foe's numbers are the GM's secret."""
    faces = [attack_verdict(face, fighter.to_hit, fighter.defence) for face in range(1, D20 + 1)]
    return {"to_hit": fighter.to_hit, "defence": fighter.defence, "faces": faces}


def _ready_made(role: AgentClass) -> list[dict[str, object]]:
    return [
        {
            **asdict(agent),
            "scores": [f"{name} {getattr(agent, id)}" for id, name in ATTRIBUTES.items()],
            "ability": role.abilities[agent.ability].name if agent.ability else None,
        }
        for agent in role.ready_made.values()
    ]
