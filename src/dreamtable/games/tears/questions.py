"""How Tears in Rain ends."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct

from dreamtable.core.chances import Exact
from dreamtable.core.message import Text, msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import among
from dreamtable.core.text import quoted
from dreamtable.games.tears import candles as rules
from dreamtable.games.tears.odds import ByScene, endings
from dreamtable.games.tears.pack import TearsPack
from dreamtable.packs import builtin

Numbers = str | Sequence[int | float | Fraction]
"""Three numbers, or text such as `1,2,1`."""

_NUMBER = re.compile(r"[0-9]{0,18}\.?[0-9]{1,18}|[0-9]{1,18}/[1-9][0-9]{0,17}")


class TearsAnswer(Struct, frozen=True):
    """Each chance by scene is of that very scene. `candles` are the marks for this many players."""

    slumber: Exact
    death: Exact
    death_by_scene: ByScene
    candles_by_scene: list[ByScene]
    verdicts: dict[str, Exact]
    candles: tuple[int, ...]
    players: int
    scenes: int
    policy: Text


def tears(
    *,
    weights: Numbers = "1,1,1",
    candles: Numbers | None = None,
    players: int = rules.PLAYERS,
    pack: TearsPack | None = None,
) -> TearsAnswer:
    """The endings of Tears in Rain, by how often scenes are judged positive, neutral, negative."""
    among(msg("Players"), players, range(rules.MIN_PLAYERS, rules.MAX_PLAYERS + 1))
    shares = _shares(weights)
    marks = (pack or builtin("tears-in-rain")).candles if candles is None else _marks(candles)
    ends = endings(shares, marks, players)
    return TearsAnswer(
        slumber=ends.slumber,
        death=sum(ends.death.values(), Fraction()),
        death_by_scene=ends.death,
        candles_by_scene=ends.candles,
        verdicts=dict(zip(rules.BEADS, shares, strict=True)),
        candles=rules.marks_for(marks, players),
        players=players,
        scenes=rules.scenes(players),
        policy=msg("Each scene is judged afresh, whatever came before, and no verdict is undone."),
    )


def _shares(given: Numbers) -> list[Fraction]:
    weights = _numbers(given)
    if len(weights) != len(rules.BEADS) or not any(weights):
        raise Refusal(
            "bad_value",
            msg(
                "The weights must be three numbers, for positive, neutral and negative verdicts,"
                " none below 0 and not all 0, such as 2,1,1. They cannot be {given}.",
                given=quoted(given),
            ),
        )
    return [weight / sum(weights) for weight in weights]


def _marks(given: Numbers) -> list[int]:
    marks, bowl = _numbers(given), rules.bowl(rules.PLAYERS)
    rising = all(a < b and b.denominator == 1 for a, b in pairwise([Fraction(), *marks]))
    if len(marks) != rules.CANDLES or not rising or marks[-1] > bowl:
        raise Refusal(
            "bad_value",
            msg(
                "The candles must be three rising whole numbers from 1 to {most}, such as 5,10,15."
                " They cannot be {given}.",
                most=bowl,
                given=quoted(given),
            ),
        )
    return [int(mark) for mark in marks]


def _numbers(given: Numbers) -> list[Fraction]:
    """The numbers, or none at all if any is not a plain number from 0 up."""
    text = given if isinstance(given, str) else " ".join(map(str, given))
    words = re.split(r"\s*[,:;]\s*|\s+", text.strip("[] "), maxsplit=3)
    return list(map(Fraction, words)) if all(map(_NUMBER.fullmatch, words)) else []
