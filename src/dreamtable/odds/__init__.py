"""Exact odds. The terminal, the HTTP API and the library all ask these same questions.

Every chance is a `Fraction`. Bad or oversized questions raise `Refusal`.
"""

from dreamtable.odds.of_dice import dice
from dreamtable.odds.of_duels import duel
from dreamtable.odds.of_hearts import ages, heart
from dreamtable.odds.of_rolls import defences, roll
from dreamtable.odds.of_tears import tears

__all__ = ["ages", "defences", "dice", "duel", "heart", "roll", "tears"]
