"""Handouts for any game that has them."""

from collections.abc import Mapping
from typing import Any

from dreamtable.catalogue import part_of
from dreamtable.core.refusal import Refusal
from dreamtable.printing.kit import Order
from dreamtable.printing.typesetting import Paper


def handouts(game: str, order: Order, paper: Paper, view: Mapping[str, Any] | None = None) -> bytes:
    """A game's kit as a PDF. Given a seat's `view`, it holds only what that seat may have."""
    if (kits := part_of(game, "printing.handouts")) is None:
        raise Refusal("no_handouts", "This game has no handouts.")
    return bytes((kits.kit(order) if view is None else kits.kit_for(order, view)).pdf(paper))
