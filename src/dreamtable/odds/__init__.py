"""Exact odds. The terminal, the HTTP API and the library all ask these same questions.

Every chance is a `Fraction`. Bad or oversized questions raise `Refusal`.
"""

from dreamtable.games.dreamscapes.questions.duels import duel
from dreamtable.games.dreamscapes.questions.hearts import ages, heart
from dreamtable.games.dreamscapes.questions.rolls import defences, roll
from dreamtable.games.tears.questions import tears
from dreamtable.odds.expressions import dice

__all__ = ["ages", "defences", "dice", "duel", "heart", "roll", "tears"]
