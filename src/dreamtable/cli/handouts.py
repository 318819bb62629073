"""`dreamtable handouts`. A game adds options of its own in `commands/handouts.py`."""

from inspect import Signature, signature
from pathlib import Path
from typing import Any

from dreamtable.catalogue import GAMES
from dreamtable.cli.options import PackFile, TableOptions, options_from
from dreamtable.cli.output import warn
from dreamtable.core.refusal import Refusal
from dreamtable.library import handouts as library
from dreamtable.printing.kit import Part
from dreamtable.printing.typesetting import Paper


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
    pdf = library.handouts(
        game, part=part, paper=paper, pack=pack, options=options_from(option), **own
    )
    try:
        out.write_bytes(pdf)
    except OSError as error:
        raise Refusal("bad_file", f"{out} cannot be written: {error.strerror}.") from None
    warn(f"Wrote {out}.")


_options = [
    *(each for each in signature(handouts).parameters.values() if each.name != "own"),
    *(each for game in GAMES for each in library.own_options(game)),
]
vars(handouts)["__signature__"] = Signature(_options)
handouts.__annotations__ = {option.name: option.annotation for option in _options}
