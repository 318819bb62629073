"""Making an agent: rolled, ready-made or read from a file, and their numbers under a pack."""

from random import Random

from msgspec.structs import asdict, replace

from dreamtable.core.dice.notation import parse
from dreamtable.core.fields import NAME_LENGTH, text
from dreamtable.core.message import msg
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats
from dreamtable.games.dreamscapes.model.checks import D20
from dreamtable.games.dreamscapes.model.heart import bands_for
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.schema.agents import Advance, AgentClass
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

ATTRIBUTE_DICE = "3d6"
ATTRIBUTE_RANGE = (3, 18)
NAME = text("name", msg("Name"), NAME_LENGTH)


def rolled_agent(pack: DreamscapesPack, dice: Random, class_id: str = "") -> AgentFile:
    """An agent with everything left to the dice, the class too unless it is given."""
    class_id = class_id or dice.choice(list(pack.classes))
    picks = optional_abilities(pack.classes[class_id])
    attribute = parse(ATTRIBUTE_DICE)
    return AgentFile(
        name=f"{dice.choice(pack.names.given)} {dice.choice(pack.names.family)}"[:NAME_LENGTH],
        playbook=class_id,
        age=parse(pack.heart.age).roll(dice).total,
        resting=dice.choice(pack.heart.resting),
        intelligence=attribute.roll(dice).total,
        willpower=attribute.roll(dice).total,
        charisma=attribute.roll(dice).total,
        ability=dice.choice(picks) if picks else None,
    )


def ready_made_agent(pack: DreamscapesPack, class_id: str, id: str) -> AgentFile:
    """One of a playbook's own agents."""
    values = asdict(pack.classes[class_id].ready_made[id])
    del values["text"]
    return AgentFile(playbook=class_id, **values)


def optional_abilities(playbook: AgentClass) -> list[str]:
    """The abilities of which a new agent picks one."""
    return [id for id, ability in playbook.abilities.items() if ability.optional]


def advances_open(playbook: AgentClass, file: AgentFile) -> list[str]:
    """The advances that would still do this agent some good."""
    return [
        id
        for id, advance in playbook.advances.items()
        if id not in file.advances and (advance.ability is None or advance.ability != file.ability)
    ]


def stats_of(pack: DreamscapesPack, file: AgentFile) -> Stats:
    """An agent's numbers, with their advances counted in."""
    playbook = pack.classes[file.playbook]
    stats = Stats(
        bands_for(pack.heart, file.age, file.resting),
        playbook.hp,
        playbook.to_hit,
        playbook.defence,
        playbook.damage,
        playbook.uses,
        {name: getattr(file, name) for name in ATTRIBUTES} | asdict(playbook.saves),
        {
            id: ability.effect
            for id, ability in playbook.abilities.items()
            if not ability.optional or id == file.ability
        },
    )
    for id in file.advances:
        stats = advanced(stats, playbook, playbook.advances[id])
    return stats


def advanced(stats: Stats, playbook: AgentClass, advance: Advance) -> Stats:
    """`stats` after one more advance."""
    amount, scores = advance.amount, stats.scores
    if advance.effect == "save" and advance.save:
        better = max(1, scores[advance.save] - amount)
        return replace(stats, scores=scores | {advance.save: better})
    if advance.effect == "attribute" and advance.attribute:
        better = min(D20, scores[advance.attribute] + amount)
        return replace(stats, scores=scores | {advance.attribute: better})
    if advance.effect == "ability" and advance.ability:
        gained = {advance.ability: playbook.abilities[advance.ability].effect}
        return replace(stats, abilities=stats.abilities | gained)
    changes: dict[str, dict[str, object]] = {
        "hp": {"max_hp": stats.max_hp + amount},
        "to_hit": {"to_hit": max(1, stats.to_hit - amount)},
        "defence": {"defence": max(2, stats.defence - amount)},
        "uses": {"uses": stats.uses + amount},
        "damage": {"damage": advance.dice},
    }
    return replace(stats, **changes[advance.effect])
