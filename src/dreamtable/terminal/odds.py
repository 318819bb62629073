"""The odds that an offer carries, in its game's words."""

from collections.abc import Mapping

from dreamtable.catalogue import part_of
from dreamtable.core.message import Text
from dreamtable.core.offers import Offer


def odds_words(game: str, offer: Offer, chosen: Mapping[str, object]) -> Text:
    """The odds of these values. It is empty if the game has none to give."""
    figures = part_of(game, "commands.figures") if offer.data else None
    words: Text = figures.odds_words(offer, chosen) if figures else ""
    return words
