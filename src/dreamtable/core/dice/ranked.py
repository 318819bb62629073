"""The sum of some of a handful of like dice, picked by rank."""

from itertools import accumulate
from math import comb, log2
from operator import sub

from dreamtable.core.chances import unpacked


def ranked_sums(count: int, sides: int, kept: range) -> dict[int, int]:
    """The ways, out of `sides ** count`, for the dice at the `kept` ranks to make each sum."""
    if not kept:
        return {0: sides**count}
    if len(kept) == count:
        ways = _whole(count, sides)
    elif kept.stop <= count - kept.start:
        ways = _from_lowest(count, sides, kept)
    else:
        ways = _from_lowest(count, sides, range(count - kept.stop, count - kept.start))[::-1]
    return dict(enumerate(ways, len(kept)))


def ranked_seconds(count: int, sides: int, kept: range) -> float:
    """Roughly how long `ranked_sums` takes."""
    sums, bits = len(kept) * sides, count * log2(sides) + 8
    if len(kept) in (0, count):
        return count * sums * (4e-8 + 3e-11 * bits)
    depth = min(kept.stop, count - kept.start)
    return (
        sides * depth * (depth + 3) * (4e-7 + (sums + depth * 8) * bits * (1e-11 + count * 2e-14))
    )


def _whole(count: int, sides: int) -> list[int]:
    """With one more die, each sum gathers the `sides` sums just below it."""
    ways, padding = [1], [0] * sides
    for _ in range(count):
        running = list(accumulate(ways + padding[1:]))
        ways = list(map(sub, running, padding + running))
    return ways


def _from_lowest(count: int, sides: int, kept: range) -> list[int]:
    """Deal out the faces from the lowest up, until every kept rank is filled.

    `dealt[n]` holds the ways to have dealt n dice, for each sum so far, side by side in one
    integer. Faces count from 0 here.
    """
    width = (sides**count).bit_length() // 8 + 1
    dealt, finished = [1] + [0] * (kept.stop - 1), 0
    for face in range(sides):
        shift, higher = 8 * width * face, sides - face - 1
        earlier, dealt = dealt, [0] * kept.stop
        for before, ways in enumerate(earlier):
            left, first = count - before, max(before, kept.start)
            filling = (higher + 1) ** left
            for after in range(before, kept.stop):
                choices = comb(left, after - before)
                dealt[after] += ways * choices << shift * max(after - first, 0)
                filling -= choices * higher ** (count - after)
            finished += ways * filling << shift * (kept.stop - first)
    return unpacked(finished, width)
