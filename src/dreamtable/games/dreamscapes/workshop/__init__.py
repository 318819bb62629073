"""What the workshop asks of Dreamscapes & Deletions."""

from dreamtable.games.dreamscapes.workshop import advice, pages, rolling, trial, wording
from dreamtable.workshop.guide import Guide


class _Guide(Guide):
    about = wording.ABOUT
    choices = wording.CHOICES
    advice = staticmethod(advice.advice)
    roll = staticmethod(rolling.roll)
    difficulty = staticmethod(trial.difficulty)
    kit = staticmethod(pages.kit_of)


GUIDE = _Guide()
