"""`dreamtable agent`."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter
from msgspec import to_builtins

from dreamtable.cli.options import Json, PackFile, Seed, dice_from
from dreamtable.cli.output import print_json, say
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import suggestion
from dreamtable.core.text import counted, quoted
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats
from dreamtable.games.dreamscapes.model.recruiting import rolled_agent, stats_of
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, SAVES
from dreamtable.games.dreamscapes.schema.agents import AgentClass
from dreamtable.packs import load_pack

GAME = "dreamscapes"

Class = Annotated[
    str | None, Parameter(name="--class", help="Such as security. Else it is rolled.")
]


def agent(
    *, playbook: Class = None, seed: Seed = None, pack: PackFile = None, json: Json = False
) -> None:
    """Roll up an agent for Dreamscapes & Deletions.

    With `--json` it prints an agent file, which any table can import.
    """
    _, content = load_pack(pack or GAME, GAME)
    class_id = (playbook or "").lower()
    if class_id and class_id not in content.classes:
        hint = suggestion(class_id, content.classes)
        raise Refusal("bad_value", f"There is no class {quoted(playbook)}.{hint}")
    file = rolled_agent(content, dice_from(seed), class_id)
    stats = stats_of(content, file)
    if json:
        print_json({**to_builtins(file, enc_hook=str), "stats": stats})
    else:
        say(*_sheet(content.classes[file.playbook], file, stats))


def _sheet(playbook: AgentClass, file: AgentFile, stats: Stats) -> Iterator[str]:
    bands, scores = stats.bands, stats.scores
    yield f"{file.name}, {file.age}, {playbook.name}"
    optimum = f"{bands.low}–{bands.high}"
    yield f"Heart Rate: resting {bands.resting}, optimum {optimum}, maximum {bands.maximum}"
    yield ", ".join(f"{name} {scores[id]}" for id, name in ATTRIBUTES.items())
    weapon = f"{playbook.weapon} {stats.damage}"
    yield f"HP {stats.max_hp}, to hit {stats.to_hit}+, Defence {stats.defence}, {weapon}"
    yield "Saves: " + ", ".join(f"{id.title()} {scores[id]}+" for id in SAVES)
    uses = f" ({counted(stats.uses, *playbook.use_names)} a mission)" if stats.uses else ""
    yield f"\nAbilities{uses}"
    for ability in map(playbook.abilities.__getitem__, stats.abilities):
        figure = ability.dice or ability.amount
        yield f"  {ability.name}{f' ({figure})' if figure else ''}: {ability.text}"
    yield "\nEquipment"
    yield from (f"  {item}" for item in playbook.equipment)
