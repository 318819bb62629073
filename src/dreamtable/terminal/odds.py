"""The odds that an offer carries, in words."""

from collections.abc import Mapping
from typing import Any

from dreamtable.core.offers import Offer


def odds_words(offer: Offer, chosen: Mapping[str, object]) -> str:
    """The odds of these values, with defaults for the rest. A figure is filed under its values."""
    data = offer.data if isinstance(offer.data, Mapping) else {}
    values = [chosen.get(field.name, field.default) for field in offer.fields]
    success, crisis, beats = (
        _settled(data.get(name), values) for name in ("success", "crisis", "beats")
    )
    words = (
        success is not None and f"{_percent(success)} success",
        crisis and f"{_percent(crisis)} crisis",
        beats and f"+{beats:.1f} beats",
    )
    return " · ".join(each for each in words if each)


def _settled(figure: Any, values: list[object]) -> float | None:
    while isinstance(figure, Mapping):
        keys = [key for key in figure if key in values or len(figure) == 1]
        figure = figure[keys[0]] if keys else None
    return figure if isinstance(figure, int | float) else None


def _percent(chance: float) -> str:
    """Only what is impossible or certain shows as 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"
