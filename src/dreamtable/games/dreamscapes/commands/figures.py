"""The odds that an offer carries, in words for the terminal."""

from collections.abc import Mapping
from typing import Any

from dreamtable.core.message import Text, joined, msg, number, percent
from dreamtable.core.offers import Offer


def odds_words(offer: Offer, chosen: Mapping[str, object]) -> Text:
    """The odds of these values, with defaults for the rest. A figure is filed under its values."""
    data = offer.data if isinstance(offer.data, Mapping) else {}
    values = [chosen.get(field.name, field.default) for field in offer.fields]
    success, crisis, beats = (
        _settled(data.get(name), values) for name in ("success", "crisis", "beats")
    )
    words = (
        None if success is None else msg("{chance} success", chance=_chance(success)),
        msg("{chance} crisis", chance=_chance(crisis)) if crisis else None,
        msg("+{beats} beats", beats=number(beats, 1)) if beats else None,
    )
    return joined(*words, between=" · ") if any(words) else ""


def _settled(figure: Any, values: list[object]) -> float | None:
    while isinstance(figure, Mapping):
        keys = [key for key in figure if key in values or len(figure) == 1]
        figure = figure[keys[0]] if keys else None
    return figure if isinstance(figure, int | float) else None


def _chance(chance: float) -> Text:
    """Only what is impossible or certain shows as 0% or 100%."""
    if 0 < chance < 0.01:
        return joined("<", percent(0.01), between="")
    return joined(">", percent(0.99), between="") if 0.99 < chance < 1 else percent(chance)
