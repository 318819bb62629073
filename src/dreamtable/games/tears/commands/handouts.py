"""What `dreamtable handouts` takes for this game."""

from typing import Annotated

from cyclopts import Parameter

from dreamtable.games.tears.candles import PLAYERS
from dreamtable.games.tears.printing import handouts
from dreamtable.printing.kit import Kit, Order

Players = Annotated[
    int | None, Parameter(help="Tears in Rain: how many the bead track and the cards are for.")
]


def kit(order: Order, *, players: Players = None) -> Kit:
    """The pages to print."""
    return handouts.kit(order, PLAYERS if players is None else players)
