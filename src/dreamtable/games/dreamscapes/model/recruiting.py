"""Making an agent: rolled, ready-made or read from a file, and their numbers under a pack."""

from random import Random

import msgspec
from msgspec.structs import asdict, replace

from dreamtable.core.dice.notation import parse
from dreamtable.core.fields import NAME_LENGTH, read_value, text
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import listing, quoted
from dreamtable.games.dreamscapes.model.agent import FILE_FORMAT, FILE_VERSION, AgentFile, Stats
from dreamtable.games.dreamscapes.model.checks import D20
from dreamtable.games.dreamscapes.model.heart import bands_for
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES
from dreamtable.games.dreamscapes.schema.agents import Advance, AgentClass
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

ATTRIBUTE_DICE = "3d6"
ATTRIBUTE_RANGE = (3, 18)
MOST_MISSIONS = 10_000
NAME = text("name", "Name", NAME_LENGTH)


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


class _Stamp(msgspec.Struct):
    format: str
    version: int


def read_agent_file(pack: DreamscapesPack, saved: str) -> AgentFile:
    """An exported agent, checked against this table's pack."""
    saved = saved.removeprefix("\ufeff")
    try:
        stamp = msgspec.json.decode(saved, type=_Stamp, strict=False)
        if stamp.format != FILE_FORMAT:
            raise _bad_file(f"its format is {quoted(stamp.format)}, not “{FILE_FORMAT}”")
        if stamp.version > FILE_VERSION:
            raise _bad_file("it was saved by a newer Dreamtable than this one")
        file = msgspec.json.decode(saved, type=AgentFile, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _bad_file(f"it is not an exported agent ({error})") from None
    name, class_id = read_value(NAME, file.name[:NAME_LENGTH]), file.playbook.strip().lower()
    file = replace(file, name=name, playbook=class_id, version=FILE_VERSION)
    check_agent(pack, file)
    return file


def check_agent(pack: DreamscapesPack, file: AgentFile) -> None:
    """Refuse an agent whom this pack could not have made."""
    _check_among("class", file.playbook, list(pack.classes))
    playbook, ages = pack.classes[file.playbook], pack.heart.ages
    _check_among("resting rate", str(file.resting), [str(rate) for rate in pack.heart.resting])
    _check_within("age", file.age, ages[0], ages[-1])
    _check_within("missions", file.missions, 0, MOST_MISSIONS)
    for name in ATTRIBUTES:
        _check_within(name, getattr(file, name), 1, D20)
    if file.ability is not None:
        _check_among("ability", file.ability, optional_abilities(playbook))
    for advance in file.advances:
        _check_among("advance", advance, list(playbook.advances))
    if len(set(file.advances)) < len(file.advances):
        raise _bad_file("it takes the same advance twice")


def _check_among(noun: str, value: str, known: list[str]) -> None:
    if value not in known:
        has = listing(known) if known else "none"
        raise _bad_file(f"its {noun} is {quoted(value)}, and this table has {has}")


def _check_within(noun: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise _bad_file(f"{noun} is {quoted(value)}, outside {low} to {high}")


def _bad_file(cause: str) -> Refusal:
    return Refusal("bad_agent", f"That agent file cannot be used here: {cause}.")
