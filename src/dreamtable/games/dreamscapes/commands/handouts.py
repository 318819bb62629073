"""What `dreamtable handouts` takes for this game."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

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
    # A kit that is kept needs no rules, and they are slow to load.
    from dreamtable.games.dreamscapes.printing.extras import kit_with

    return kit_with(order, agent, seed)
