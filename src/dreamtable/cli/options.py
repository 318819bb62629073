"""Options that mean the same in every command."""

from pathlib import Path
from random import Random, SystemRandom
from typing import Annotated

from cyclopts import Parameter

Json = Annotated[
    bool, Parameter(name="--json", help="Print JSON, for programs.", show_default=False)
]
Seed = Annotated[
    int | None, Parameter(name="--seed", help="The same seed gives the same result again.")
]
PackFile = Annotated[
    Path | None, Parameter(name="--pack", help="A content pack to use instead of the built-in one.")
]


def dice_from(seed: int | None) -> Random:
    """Repeatable dice if there is a seed, or else the system's own."""
    return SystemRandom() if seed is None else Random(seed)
