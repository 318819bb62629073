"""What `dreamtable handouts` takes for this game."""

from typing import Annotated

from cyclopts import Parameter

from dreamtable.printing.kit import Kit, Order

Players = Annotated[
    int | None, Parameter(help="Tears in Rain: how many the bead track and the cards are for.")
]


def kit(order: Order, *, players: Players = None) -> Kit:
    """The pages to print."""
    from dreamtable.games.tears.printing import handouts  # A kit that is kept needs no rules.

    return handouts.kit(order) if players is None else handouts.kit(order, players)
