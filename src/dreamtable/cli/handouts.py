"""`dreamtable handouts`. A game adds options of its own in `commands/handouts.py`."""

from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Any

from dreamtable.catalogue import game_named, parts_named
from dreamtable.cli.options import PackFile, TableOptions, options_from
from dreamtable.cli.output import warn
from dreamtable.core.refusal import Refusal
from dreamtable.packs import load_pack
from dreamtable.printing.handouts import handouts as plain_handouts
from dreamtable.printing.kit import Order, Part
from dreamtable.printing.typesetting import Paper
from dreamtable.table.rules import read_options

_PARTS = parts_named("commands.handouts")


def handouts(
    game: str,
    /,
    *,
    out: Path,
    paper: Paper = "a4",
    pack: PackFile = None,
    option: TableOptions = (),
    part: Part | None = None,
    **own: Any,
) -> None:
    """Write a game's printable kit as a PDF.

    Args:
        game: `tears-in-rain` or `dreamscapes`.
        out: The PDF to write.
        paper: The size of paper.
        part: Dreamscapes: `players` is the playbooks, and `gm` is everything else.
    """
    rules = game_named(game)
    _, content = load_pack(pack or game, game)
    order = Order(content, read_options(rules, content, options_from(option)), part)
    for name in own.keys() - {option.name for option in _own_options(game)}:
        raise Refusal("bad_option", f"--{name} does not apply to {rules.title}.")
    if game in _PARTS:
        pdf = _PARTS[game].kit(order, **own).pdf(paper)
    else:
        pdf = plain_handouts(game, order, paper)
    try:
        out.write_bytes(pdf)
    except OSError as error:
        raise Refusal("bad_file", f"{out} cannot be written: {error.strerror}.") from None
    warn(f"Wrote {out}.")


def _own_options(game: str) -> list[Parameter]:
    return list(signature(_PARTS[game].kit).parameters.values())[1:] if game in _PARTS else []


_options = [
    *(each for each in signature(handouts).parameters.values() if each.name != "own"),
    *(each for game in _PARTS for each in _own_options(game)),
]
vars(handouts)["__signature__"] = Signature(_options)
handouts.__annotations__ = {option.name: option.annotation for option in _options}
