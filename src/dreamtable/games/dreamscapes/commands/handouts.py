"""What `dreamtable handouts` takes for this game."""

from pathlib import Path
from random import Random
from typing import Annotated

from cyclopts import Parameter

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats
from dreamtable.games.dreamscapes.model.agent_files import read_agent_file
from dreamtable.games.dreamscapes.model.recruiting import stats_of
from dreamtable.games.dreamscapes.printing import handouts
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.packs.documents import read_text
from dreamtable.printing.kit import Kit, Order

AgentFiles = Annotated[
    tuple[Path, ...],
    Parameter(
        help="Dreamscapes: an agent file, to print their playbook filled in. May be repeated.",
        show_default=False,
    ),
]
Seed = Annotated[
    int | None,
    Parameter(help="Dreamscapes: print the mission that `dreamtable dream --seed` rolls."),
]


def kit(order: Order, *, agent: AgentFiles = (), seed: Seed = None) -> Kit:
    """The pages to print."""
    mission = None if seed is None else generate(order.pack, Random(seed))
    return handouts.kit(order, [_agent(order.pack, path) for path in agent], mission)


def _agent(pack: DreamscapesPack, path: Path) -> tuple[AgentFile, Stats]:
    saved = read_text(path)
    try:
        file = read_agent_file(pack, saved)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path}: {refusal}") from None
    return file, stats_of(pack, file)
