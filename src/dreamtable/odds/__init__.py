"""Exact odds. The terminal, the HTTP API and the library all ask these same questions.

Every chance is a `Fraction`. Bad or oversized questions raise `Refusal`.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.games.dreamscapes.questions import duels, hearts, rolls
from dreamtable.games.tears import questions
from dreamtable.odds import expressions

__all__ = ["ages", "defences", "dice", "duel", "heart", "roll", "tears"]

_Keywords = ParamSpec("_Keywords")
_Answer = TypeVar("_Answer", bound=Struct)


def _in_english(question: Callable[_Keywords, _Answer]) -> Callable[_Keywords, _Answer]:
    """A program gets the answer's `policy` as a plain string."""

    @wraps(question)
    def ask(*arguments: _Keywords.args, **keywords: _Keywords.kwargs) -> _Answer:
        answer = question(*arguments, **keywords)
        worded: Any = answer
        return replace(answer, policy=str(worded.policy))

    ask.__module__ = __name__  # Where pickle will find it.
    return ask


ages = _in_english(hearts.ages)
defences = _in_english(rolls.defences)
dice = _in_english(expressions.dice)
duel = _in_english(duels.duel)
heart = _in_english(hearts.heart)
roll = _in_english(rolls.roll)
tears = _in_english(questions.tears)
