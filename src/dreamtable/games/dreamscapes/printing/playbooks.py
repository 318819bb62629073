"""A playbook: the class on one side, and all of the rules on the other."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from dreamtable.core.message import Text, listed, msg, plural
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats
from dreamtable.games.dreamscapes.model.checks import D20, attack_verdict
from dreamtable.games.dreamscapes.model.heart import bands_for, zone_of
from dreamtable.games.dreamscapes.model.recruiting import ATTRIBUTE_DICE
from dreamtable.games.dreamscapes.model.variant import LIKELIHOODS, oracle_answer
from dreamtable.games.dreamscapes.model.words import (
    ATTRIBUTE_USES,
    ATTRIBUTES,
    SAVE_USES,
    SAVES,
    scored,
)
from dreamtable.games.dreamscapes.printing.player_words import PLAYBOOK, RULES
from dreamtable.games.dreamscapes.rulebook import common_rules
from dreamtable.games.dreamscapes.schema.agents import Ability, AgentClass, Heart, ReadyMade
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.printing.typesetting import Sheet

TRACK_ROW = 20
ATTRIBUTE_ROWS = [(id, name, ATTRIBUTE_USES[id]) for id, name in ATTRIBUTES.items()]
SAVE_ROWS = [(id, name, SAVE_USES[id]) for id, name in SAVES.items()]

_LIKELIHOODS = {"even": msg("Even"), "likely": msg("Likely"), "unlikely": msg("Unlikely")}
_ANSWERS = {
    "no_and": msg("no, and"),
    "no": msg("no"),
    "no_but": msg("no, but"),
    "yes_but": msg("yes, but"),
    "yes": msg("yes"),
    "yes_and": msg("yes, and"),
}

Filled = tuple[AgentFile, Stats]


def playbook(
    pack: DreamscapesPack, options: Mapping[str, str], class_id: str, agent: Filled | None = None
) -> Iterator[Sheet]:
    """Both sides, blank or filled in."""
    role = pack.classes[class_id]
    numbers = _numbers(role, agent[1] if agent else None)
    fighter = agent[1] if agent else role
    reflection = msg(
        "on your own reflection: to hit {to_hit}+, Defence {defence}",
        to_hit=fighter.to_hit,
        defence=fighter.defence,
    )
    yield {
        "kind": "playbook",
        "name": msg("{role} playbook", role=role.name),
        "say": {**PLAYBOOK, **_instructions(pack, role, agent)},
        "class": role.name,
        "role": role.role,
        "setting": pack.setting,
        "agent": asdict(agent[0]) if agent else None,
        "resting": pack.heart.resting,
        "attributes": ATTRIBUTE_ROWS,
        "saves": SAVE_ROWS,
        "numbers": numbers,
        "weapon": role.weapon,
        "equipment": role.equipment,
        "abilities": [_ability(id, ability, agent) for id, ability in role.abilities.items()],
        "advances": [
            (advance.name, advance.text, bool(agent and id in agent[0].advances))
            for id, advance in role.advances.items()
        ],
        "ages": [(age, bands_for(pack.heart, age, 0)) for age in pack.heart.ages],
        "track": _track(pack.heart, agent),
        "crisis_saves": options["arrest"] == "save",
    }
    yield {
        "kind": "rules",
        "name": msg("{role} playbook: the rules", role=role.name),
        "say": RULES | {"reflection": reflection},
        "sections": common_rules(pack, options),
        "conditions": list(pack.conditions.values()),
        "attack": _attack(fighter),
        "oracle": oracle_table() if options["gm"] == "none" else None,
        "ready_made": [] if agent else _ready_made(role),
        "credit": pack.credit,
    }


def oracle_table() -> dict[str, object]:
    """For each likelihood, the lowest and highest d20 that gives each answer."""
    rows = []
    for likelihood, need in LIKELIHOODS.items():
        answers = [oracle_answer(face, need) for face in range(1, D20 + 1)]
        spans = [(answers.index(x) + 1, D20 - answers[::-1].index(x)) for x in _ANSWERS]
        rows.append((_LIKELIHOODS[likelihood], spans))
    return {"die": msg("d{die}", die=D20), "answers": list(_ANSWERS.values()), "rows": rows}


def _instructions(pack: DreamscapesPack, role: AgentClass, agent: Filled | None) -> dict[str, Text]:
    making = msg(
        "*Choose* a name and a resting rate. *Roll* {age} for your age, and {attribute} for each "
        "attribute. *Find* your age in the table below, and mark its bands on the track. Start at "
        "your resting rate. The rules are overleaf.",
        age=pack.heart.age,
        attribute=ATTRIBUTE_DICE,
    )
    track = msg("add every roll; keep your place in pencil")
    if agent:
        bands = agent[1].bands
        track = msg(
            "add every roll; optimum {low}–{high}, maximum {maximum}",
            low=bands.low,
            high=bands.high,
            maximum=bands.maximum,
        )
    n = (agent[1] if agent else role).uses
    uses = plural(
        "{n} {use} a mission, to spend on these:",
        "{n} {uses} a mission, to spend on these:",
        n,
        use=role.use_names[0],
        uses=role.use_names[1],
    )
    return {"making": making, "track": track, "uses": uses}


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
        "strike": msg("{dice} damage.", dice=ability.dice),
        "heal": msg("{dice} HP.", dice=ability.dice),
        "calm": plural("{n} beat.", "{n} beats.", ability.amount),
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


def _ready_made(role: AgentClass) -> list[dict[str, Text]]:
    def numbers(agent: ReadyMade) -> Text:
        facts = [scored(id, getattr(agent, id)) for id in ATTRIBUTES]
        facts += [role.abilities[agent.ability].name] if agent.ability else []
        return msg("Resting {rate}, {scores}.", rate=agent.resting, scores=listed(facts, "comma"))

    return [
        {
            "name": msg("{name}, {age}.", name=agent.name, age=agent.age),
            "text": agent.text,
            "numbers": numbers(agent),
        }
        for agent in role.ready_made.values()
    ]
