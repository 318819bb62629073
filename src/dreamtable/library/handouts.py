"""Printable kits with no table."""

from collections.abc import Mapping
from inspect import Parameter, signature
from pathlib import Path
from typing import Any, get_args

from dreamtable.catalogue import game_named, part_of
from dreamtable.core.language import READER
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import among
from dreamtable.library.cache import cached
from dreamtable.printing.handouts import handouts as plain_handouts
from dreamtable.printing.kit import Order, Part
from dreamtable.printing.typesetting import Paper


def handouts(
    game: str,
    *,
    part: Part | None = None,
    paper: Paper = "a4",
    pack: str | Path | None = None,
    options: Mapping[str, Any] | None = None,
    **own: Any,
) -> bytes:
    """A game's kit as a PDF. It takes what `dreamtable handouts` does, such as `seed=7`.

    A kit that is made from no file of yours is kept in your cache folder.
    """
    among("paper", paper, get_args(Paper))
    among("part", part or "all", get_args(Part))
    source, chosen = Path(pack or game), dict(options or {})

    def make() -> bytes:
        return _made(game, source, chosen, part, paper, own)

    from_a_file = source.exists() and not source.is_dir()
    if from_a_file or not all(isinstance(each, int) for each in own.values()):
        return make()
    return cached(repr((game, str(source), chosen, part, paper, own, READER.get().code)), make)


def own_options(game: str) -> list[Parameter]:
    """What a game adds to the options, in its `commands/handouts.py`."""
    printer = part_of(game, "commands.handouts")
    return list(signature(printer.kit).parameters.values())[1:] if printer else []


def _made(
    game: str,
    source: Path,
    options: Mapping[str, Any],
    part: Part | None,
    paper: Paper,
    own: Mapping[str, Any],
) -> bytes:
    # These are slow to load, and a kit that is kept needs neither.
    from dreamtable.packs import load_pack
    from dreamtable.table.rules import read_options

    rules = game_named(game)
    _, pack = load_pack(source, game)
    order = Order(pack, read_options(rules, pack, options), part)
    for name in own.keys() - {option.name for option in own_options(game)}:
        raise Refusal("bad_option", f"--{name} does not apply to {rules.title}.")
    if printer := part_of(game, "commands.handouts"):
        return bytes(printer.kit(order, **own).pdf(paper))
    return plain_handouts(game, order, paper)
