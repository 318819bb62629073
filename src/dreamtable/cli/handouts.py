"""`dreamtable handouts`."""

from pathlib import Path
from random import Random
from typing import Annotated

from cyclopts import Parameter

from dreamtable.catalogue import game_named
from dreamtable.cli.options import PackFile, TableOptions, options_from
from dreamtable.cli.output import warn
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.model.agent import AgentFile, Stats
from dreamtable.games.dreamscapes.model.recruiting import read_agent_file, stats_of
from dreamtable.games.dreamscapes.printing import handouts as dreamscapes
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.tears.candles import PLAYERS
from dreamtable.games.tears.printing import handouts as tears
from dreamtable.packs import load_pack
from dreamtable.packs.documents import read_text
from dreamtable.printing.kit import Order, Part
from dreamtable.printing.typesetting import Paper
from dreamtable.table.rules import read_options

AgentFiles = Annotated[tuple[Path, ...], Parameter(name="--agent", show_default=False)]


def handouts(
    game: str,
    /,
    *,
    out: Path,
    paper: Paper = "a4",
    pack: PackFile = None,
    option: TableOptions = (),
    part: Part | None = None,
    agents: AgentFiles = (),
    seed: int | None = None,
    players: int | None = None,
) -> None:
    """Write a game's printable kit as a PDF.

    Args:
        game: `tears-in-rain` or `dreamscapes`.
        out: The PDF to write.
        paper: The size of paper.
        part: Dreamscapes: `players` is the playbooks, and `gm` is everything else.
        agents: Dreamscapes: an agent file, to print their playbook filled in. May be repeated.
        seed: Dreamscapes: print the mission that `dreamtable dream --seed` rolls.
        players: Tears in Rain: how many the bead track and the cards are for.
    """
    rules = game_named(game)
    _, content = load_pack(pack or game, game)
    order = Order(content, read_options(rules, content, options_from(option)), part)
    if isinstance(content, DreamscapesPack):
        _check_unused(rules.title, players=players)
        mission = None if seed is None else generate(content, Random(seed))
        kit = dreamscapes.kit(order, [_agent(content, path) for path in agents], mission)
    else:
        _check_unused(rules.title, agent=agents or None, seed=seed)
        kit = tears.kit(order, PLAYERS if players is None else players)
    pdf = kit.pdf(paper)
    try:
        out.write_bytes(pdf)
    except OSError as error:
        raise Refusal("bad_file", f"{out} cannot be written: {error.strerror}.") from None
    warn(f"Wrote {out}.")


def _check_unused(title: str, **given: object) -> None:
    for name, value in given.items():
        if value is not None:
            raise Refusal("bad_option", f"--{name} does not apply to {title}.")


def _agent(pack: DreamscapesPack, path: Path) -> tuple[AgentFile, Stats]:
    saved = read_text(path)
    try:
        file = read_agent_file(pack, saved)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path}: {refusal}") from None
    return file, stats_of(pack, file)
