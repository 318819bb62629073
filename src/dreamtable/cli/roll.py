"""`dreamtable roll`."""

from typing import Annotated

from cyclopts import Parameter

from dreamtable.cli.options import Json, Seed, dice_from
from dreamtable.cli.output import print_json, say
from dreamtable.core.dice.notation import parse
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted

DiceWords = Annotated[
    str,
    Parameter(
        name="EXPR",
        allow_leading_hyphen=True,
        help="Dice such as `d20`, `4d6kh3`, `2d6!+3`, `d20+5 adv` or `d% luck`.",
    ),
]


def roll(*words: DiceWords, seed: Seed = None, json: Json = False) -> None:
    """Roll dice.

    Shows how the dice were read, and every face. Dropped dice are in round brackets.
    """
    rolled = parse(read_dice(words)).roll(dice_from(seed))
    if json:
        print_json(
            {
                "expression": str(rolled.expression),
                "label": rolled.label,
                "total": rolled.total,
                "dice": rolled.faces,
                "detail": rolled.dice,
                "text": str(rolled),
            }
        )
    else:
        say(str(rolled))


def read_dice(words: tuple[str, ...]) -> str:
    """Dice need no quotes, so a mistyped option must not pass for part of a label."""
    for word in words:
        if word.startswith("--"):
            raise Refusal("bad_option", f"Unknown option: {quoted(word)}.")
    return " ".join(words)
