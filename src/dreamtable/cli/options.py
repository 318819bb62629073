"""Options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.library.rolling import dice_from as dice_from

Json = Annotated[
    bool, Parameter(name="--json", help="Print JSON, for programs.", show_default=False)
]
Seed = Annotated[
    int | None, Parameter(name="--seed", help="The same seed gives the same result again.")
]
PackFile = Annotated[
    Path | None, Parameter(name="--pack", help="A content pack to use instead of the built-in one.")
]
TableOptions = Annotated[
    tuple[str, ...],
    Parameter(name="--option", help="A table option, as `NAME=VALUE`.", show_default=False),
]


def options_from(options: tuple[str, ...]) -> dict[str, str]:
    """Each `--option`'s value by its name."""
    for option in options:
        if "=" not in option:
            raise Refusal("bad_option", f"Write --option NAME=VALUE, not {quoted(option)}.")
    return dict(option.split("=", 1) for option in options)
