"""When the candles go out, given how kindly the table judges."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from msgspec import Struct

from dreamtable.core.chances import Exact
from dreamtable.games.tears.candles import BEADS, CANDLES, candles_lit, ending, marks_for, scenes

ByScene = dict[int, Exact]
"""The chance of happening in each scene, less the scenes in which it cannot."""


class Endings(Struct, frozen=True):
    """`candles` has one entry for each candle, in the order that they go out."""

    slumber: Exact
    death: ByScene
    candles: list[ByScene]


def endings(weights: Sequence[Fraction], marks: Sequence[int], players: int) -> Endings:
    """`weights` go with the verdicts, kindest first. `marks` are those for three players."""
    marks = marks_for(marks, players)
    verdicts = [
        (beads, weight / sum(weights))
        for beads, weight in zip(BEADS.values(), weights, strict=True)
        if weight
    ]
    candles: list[ByScene] = [defaultdict(Fraction) for _ in range(CANDLES)]
    ended: dict[str, ByScene] = defaultdict(lambda: defaultdict(Fraction))
    playing = {0: Fraction(1)}
    for scene in range(1, scenes(players) + 1):
        earlier, playing = playing, defaultdict(Fraction)
        for (spent, so_far), (beads, share) in product(earlier.items(), verdicts):
            chance, lit = so_far * share, candles_lit(spent + beads, marks)
            for candle in range(CANDLES - candles_lit(spent, marks), CANDLES - lit):
                candles[candle][scene] += chance
            if end := ending(lit, scene, players):
                ended[end][scene] += chance
            else:
                playing[spent + beads] += chance
    slumber = sum(ended["slumber"].values(), Fraction())
    return Endings(slumber, dict(ended["death"]), [dict(candle) for candle in candles])
