"""Handouts for any game that has them."""

from collections.abc import Mapping
from typing import Any

from dreamtable.core.refusal import Refusal
from dreamtable.printing.dreamscapes import handouts as dreamscapes
from dreamtable.printing.kit import Order
from dreamtable.printing.press import Paper
from dreamtable.printing.tears import handouts as tears

_GAMES = {"tears-in-rain": tears, "dreamscapes": dreamscapes}


def handouts(game: str, order: Order, paper: Paper, view: Mapping[str, Any] | None = None) -> bytes:
    """A game's kit as a PDF. Given a seat's `view`, it holds only what that seat may have."""
    if game not in _GAMES:
        raise Refusal("no_handouts", "This game has no handouts.")
    kits = _GAMES[game]
    return bytes((kits.kit(order) if view is None else kits.kit_for(order, view)).pdf(paper))
