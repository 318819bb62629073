"""A kit with saved agents, or with a rolled mission."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats
from dreamtable.games.dreamscapes.model.agent_files import read_agent_file
from dreamtable.games.dreamscapes.model.recruiting import stats_of
from dreamtable.games.dreamscapes.printing import handouts
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.packs.documents import read_text
from dreamtable.printing.kit import Kit, Order


def kit_with(order: Order, agents: Iterable[str | Path], seed: int | None) -> Kit:
    """The playbooks of these agent files, and the mission that the seed rolls."""
    mission = None if seed is None else generate(order.pack, Random(seed))
    return handouts.kit(order, [_agent(order.pack, Path(path)) for path in agents], mission)


def _agent(pack: DreamscapesPack, path: Path) -> tuple[AgentFile, Stats]:
    saved = read_text(path)
    try:
        file = read_agent_file(pack, saved)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path}: {refusal}") from None
    return file, stats_of(pack, file)
