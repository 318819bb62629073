"""Handouts for any game that has them."""

from collections.abc import Mapping
from types import ModuleType
from typing import Any

from dreamtable.catalogue import part_of
from dreamtable.core.refusal import Refusal
from dreamtable.printing.kit import Order
from dreamtable.printing.typesetting import Paper


def handouts(game: str, order: Order, paper: Paper) -> bytes:
    """A game's kit as a PDF. It depends only on these arguments and the reader's language."""
    return bytes(_printer(game).kit(order, **order.own).pdf(paper))


def order_for(game: str, order: Order, view: Mapping[str, Any]) -> Order:
    """The order for only what the seat with this view may have."""
    narrowed: Order = _printer(game).order_for(order, view)
    return narrowed


def _printer(game: str) -> ModuleType:
    if (printer := part_of(game, "printing.handouts")) is None:
        raise Refusal("no_handouts", "This game has no handouts.")
    return printer
