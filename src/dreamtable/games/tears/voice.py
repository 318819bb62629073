"""What a stand-in says."""

from collections.abc import Sequence
from random import Random

from dreamtable.games.tears.pack import TearsPack


def framing(
    pack: TearsPack,
    card: str,
    trigger: str,
    key_phrase: str,
    milestone: int,
    earlier: Sequence[str],
    dice: Random,
) -> str:
    """How a stand-in apparition opens a scene."""
    question = ("What do they need?", "What will you do?", "What is left?")[milestone]
    return f"The dream begins with one word: {trigger}. Someone says, “{key_phrase}”. {question}"


def reply(pack: TearsPack, trigger: str, key_phrase: str, milestone: int, dice: Random) -> str:
    """What a stand-in dreamer says in a scene."""
    return f"“{key_phrase}”, you say, and all I can think is: {trigger}."
