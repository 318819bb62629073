"""How a stand-in plays Tears in Rain. What it says is for the rules to find in the pack."""

from collections.abc import Sequence
from random import Random

from dreamtable.core.offers import Move, Offer
from dreamtable.games.tears.candles import BEADS
from dreamtable.games.tears.pack import TearsPack
from dreamtable.games.tears.view import TearsPrivate, TearsView


def stand_in(
    pack: TearsPack, view: TearsView, private: TearsPrivate, offers: Sequence[Offer], dice: Random
) -> Move | None:
    """The move that play is waiting for, if it is this seat's. It leaves all it can to chance."""
    due = next((offer for offer in offers if offer.group == "turn"), None)
    if due is None:
        return None
    return Move(due.id, {"effort": dice.choice(list(BEADS))} if due.kind == "judge" else {})
