"""Where places lie on a map: a honeycomb three cells wide, filled from the top down."""

from collections.abc import Iterable, Mapping
from math import hypot

Cell = tuple[int, int]
"""Across, from 0 to 4, and down. The two are both even or both odd, so the rows interlock."""

_ACROSS = 5
_START: Cell = (2, 0)
_ROW_HEIGHT = 1.7
_CROSSING, _OVER_A_PLACE, _UPHILL, _OFF_CENTRE = 1.5, 3.0, 0.4, 0.05


def lay_out(places: Iterable[tuple[str, Iterable[str]]]) -> dict[str, Cell]:
    """Put each place, in turn, near the earlier ones that are named with it.

    A cell depends only on what came before, so no place moves when more are added.
    """
    cells: dict[str, Cell] = {}
    lines: list[tuple[Cell, Cell]] = []
    for id, beside in places:
        near = [cells[other] for other in beside if other in cells]
        cell = _best(near, set(cells.values()), lines) if cells else _START
        cells[id] = cell
        lines += [(cell, other) for other in near]
    return cells


def beside(cells: Mapping[str, Cell], place: str) -> Cell:
    """The free cell nearest to a place."""
    return _best([cells[place]], set(cells.values()), [])


def _best(near: list[Cell], taken: set[Cell], lines: list[tuple[Cell, Cell]]) -> Cell:
    bottom = max(y for _, y in taken)
    if not near:
        return (2, bottom + 2) if bottom % 2 == 0 else (2, bottom + 1)

    def cost(cell: Cell) -> float:
        x, y = cell
        return _OFF_CENTRE * abs(x - _START[0]) + sum(
            hypot(x - other[0], _ROW_HEIGHT * (y - other[1]))
            + _UPHILL * (y <= other[1])
            + _CROSSING * sum(_cross((cell, other), line) for line in lines)
            + _OVER_A_PLACE * sum(_between(each, cell, other) for each in taken)
            for other in near
        )

    free = ((x, y) for y in range(bottom + 2) for x in range(y % 2, _ACROSS, 2))
    return min((cell for cell in free if cell not in taken), key=cost)


def _turn(a: Cell, b: Cell, c: Cell) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _cross(one: tuple[Cell, Cell], other: tuple[Cell, Cell]) -> bool:
    return all(
        _turn(*line, ends[0]) * _turn(*line, ends[1]) < 0
        for line, ends in ((one, other), (other, one))
    )


def _between(cell: Cell, a: Cell, b: Cell) -> bool:
    return _turn(a, b, cell) == 0 and min(a, b) < cell < max(a, b)
