"""The exact chance of every total of a dice expression."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from math import comb, log2
from operator import add, mul
from typing import NamedTuple

from dreamtable.core.chances import MOST_BITS, Chances, too_large
from dreamtable.core.dice import limits
from dreamtable.core.dice.expression import Expression, Sum
from dreamtable.core.dice.pool import Pool
from dreamtable.core.dice.ranked import ranked_seconds, ranked_sums
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal

MOST_SECONDS = 4.0
MOST_EXPLODING = 40

_Ways = Mapping[int, int]
_Operator = Callable[[int, int], int]
_Cases = Mapping[tuple[int, range], _Ways]
"""For some ordinary dice and their kept ranks: the ways for top faces to add each amount."""


class _Plan(NamedTuple):
    """Work not yet done, with bounds on its answer and a guess at its time."""

    low: int
    high: int
    outcomes: int
    bits: float
    seconds: float
    run: Callable[[], _Ways]


def dice_chances(expression: Expression, seconds: float = MOST_SECONDS) -> Chances:
    """Every total with its ways, or a refusal before the work if it would outlast `seconds`."""
    if sum(pool.count for pool in expression.pools if pool.explodes) > MOST_EXPLODING:
        raise _too_large(expression)
    plan = _sum_plan(expression.sum, expression.pools)
    writing_out = plan.outcomes * (3e-6 + plan.bits * (2e-8 + plan.bits * 6e-12))
    if plan.bits > MOST_BITS or plan.seconds + writing_out > seconds:
        raise _too_large(expression)
    ways = dict(sorted(plan.run().items()))
    return Chances(ways, sum(ways.values()))


def _too_large(expression: Expression) -> Refusal:
    return too_large(
        str(expression),
        msg(
            "Ask about fewer or smaller dice: 100d20, 40d20kh20, 10d6! and d100*d100 can all be"
            " answered. You can still roll it."
        ),
    )


def _sum_plan(total: Sum, pools: Sequence[Pool]) -> _Plan:
    plans = [_constant(total.constant)]
    for scale, factors in total.terms:
        parts = [
            _pool_plan(pools[it]) if isinstance(it, int) else _sum_plan(it, pools) for it in factors
        ]
        plans.append(reduce(partial(_joined, mul), parts, _constant(scale)))
    return reduce(partial(_joined, add), plans)


def _constant(value: int) -> _Plan:
    return _Plan(value, value, 1, 0, 0, lambda: {value: 1})


def _joined(operator: _Operator, left: _Plan, right: _Plan) -> _Plan:
    ends = [operator(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    pairs = left.outcomes * right.outcomes
    return _Plan(
        min(ends),
        max(ends),
        min(pairs, max(ends) - min(ends) + 1),
        left.bits + right.bits,
        left.seconds + right.seconds + pairs * _pair_seconds(left.bits, right.bits),
        lambda: _paired(operator, left.run(), right.run(), defaultdict(int)),
    )


def _pair_seconds(left_bits: float, right_bits: float) -> float:
    return 1.5e-7 + (left_bits + 60) * (right_bits + 60) * 1e-12


def _paired(operator: _Operator, left: _Ways, right: _Ways, into: defaultdict[int, int]) -> _Ways:
    for a, a_ways in left.items():
        for b, b_ways in right.items():
            into[operator(a, b)] += a_ways * b_ways
    return into


def _pool_plan(pool: Pool) -> _Plan:
    sides = pool.sides - pool.explodes
    cases = _explosions(pool) if pool.explodes else {(pool.count, pool.kept(pool.count)): {0: 1}}
    bits = pool.most_dice * log2(pool.sides)
    seconds = sum(
        ranked_seconds(count, sides, kept)
        + len(kept) * sides * len(tops) * _pair_seconds(count * log2(sides), bits * pool.explodes)
        for (count, kept), tops in cases.items()
    )

    def run() -> _Ways:
        ways: defaultdict[int, int] = defaultdict(int)
        for (count, kept), tops in cases.items():
            _paired(add, tops, ranked_sums(count, sides, kept), ways)
        return ways

    low, high = len(pool.kept(pool.count)), len(pool.kept(pool.most_dice)) * pool.sides
    return _Plan(low, high, high - low + 1, bits, seconds, run)


def _explosions(pool: Pool) -> _Cases:
    """An exploding pool is some top faces, and a lower die from each chain that ended on one."""
    most = limits.EXPLOSIONS
    chain = {tops: pool.sides ** (most - tops) for tops in range(most + 1)}
    cases: defaultdict[tuple[int, range], Counter[int]] = defaultdict(Counter)
    ended: _Ways = {0: 1}
    for lower in range(pool.count + 1):
        stopped = pool.count - lower
        choices = comb(pool.count, lower)
        for tops, ways in ended.items():
            kept = pool.kept(lower + tops + stopped * (most + 1))
            kept_lower = range(kept.start, min(kept.stop, lower))
            cases[lower, kept_lower][(len(kept) - len(kept_lower)) * pool.sides] += ways * choices
        ended = _paired(add, ended, chain, defaultdict(int))
    return cases
