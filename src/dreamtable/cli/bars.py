"""Chances as percentages and bars."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from rich.bar import Bar
from rich.console import RenderableType
from rich.table import Table

from dreamtable.cli.output import console

_TAIL = Fraction(1, 10_000)
_BAR_WIDTH = 40


def percent(chance: Fraction) -> str:
    """Two decimals. Only what is impossible or certain shows as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    if chance < _TAIL:
        return "<0.01%"
    return ">99.99%" if chance > 1 - _TAIL else f"{float(chance):.2%}"


def decimal(number: Fraction) -> str:
    """Four decimals at most, and the exact fraction too where it is short enough to read."""
    rounded = f"{float(number):.4f}".rstrip("0").rstrip(".")
    exact = Fraction(rounded) == number or number.denominator > 10**6
    return rounded if exact else f"{rounded} ({number})"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[RenderableType]]) -> None:
    """Figures in columns. A column with no heading is for bars."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        width = None if heading else _BAR_WIDTH
        table.add_column(heading, justify="right", no_wrap=bool(heading), max_width=width)
    for row in rows:
        table.add_row(*row)
    console().print(table)


def print_bars(heading: str, chances: Mapping[str, Fraction], running: str = "") -> None:
    """A bar for each row. `running` heads a column of that row's chance plus those below it."""
    rows: list[Sequence[RenderableType]] = []
    longest = max(chances.values()) if running else 1
    onward = list(accumulate(list(chances.values())[::-1]))
    for name, chance in chances.items():
        figures = [percent(chance), percent(onward.pop())][: 1 + bool(running)]
        rows.append((name, *figures, Bar(1, 0, float(chance / longest), color="cyan")))
    print_table([*filter(None, (heading, "Chance", running)), ""], rows)


def as_rows(distribution: Mapping[int, Fraction], most: int = 60) -> dict[str, Fraction]:
    """A screenful of rows that leaves nothing out: thin tails and neighbours share a row."""
    totals, chances = list(distribution), list(distribution.values())
    cuts = list(range(len(totals) + 1))
    if len(totals) > most:
        start, stop = _thin(chances), len(totals) - _thin(chances[::-1])
        cuts = sorted({0, *_even_cuts(totals, start, stop, most), stop, len(totals)})
    return {
        _span(totals[first], totals[after - 1]): sum(chances[first:after], Fraction())
        for first, after in pairwise(cuts)
    }


def _thin(chances: list[Fraction]) -> int:
    """How many outcomes at the start come to next to nothing between them."""
    return next(place for place, sum in enumerate(accumulate(map(float, chances))) if sum >= _TAIL)


def _even_cuts(totals: list[int], start: int, stop: int, most: int) -> Iterable[int]:
    """Where each row begins, for rows that cover equal spans."""
    if stop - start <= most:
        return range(start, stop)
    low, high = totals[start], totals[stop - 1]
    step = (high - low) // most + 1
    return (bisect_left(totals, total) for total in range(low, high + 1, step))


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"
