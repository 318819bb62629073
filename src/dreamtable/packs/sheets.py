"""A spreadsheet saved as CSV, read as cells under known headings."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec import Struct

from dreamtable.core.spelling import suggestion
from dreamtable.core.text import printable, quoted
from dreamtable.packs.documents import checked_text
from dreamtable.packs.problems import MOST_PROBLEMS, BadPack, Problem

# A sheet of one column has no separator, and its commas may well be unquoted.
_SEPARATORS = ("\x1f", ",", ";", "\t", "|")
_TITLE_ROWS = 10
_MOST_COLUMNS = 100
_FOR_THE_WRITER = re.compile(r"#|no|number|roll|\d?d\d+|notes?|comments?|remarks?")

Row = tuple[int, list[str]]


class Sheet(Struct, frozen=True):
    """`rows` holds each row's number and its filled cells, by the key of their column."""

    columns: tuple[str, ...]
    rows: tuple[tuple[int, dict[str, str]], ...]
    passed_over: tuple[str, ...]


def spelling(heading: str) -> str:
    """A heading as it is compared: "Way_Past" is "way past"."""
    return " ".join(re.sub(r"[_.:()-]", " ", heading.casefold()).split())


def read_sheet(text: str, filename: str, keys: Mapping[str, str]) -> Sheet:
    """The sheet in `text`. `keys` gives the key for the `spelling` of each heading allowed."""
    text = checked_text(text, filename)
    separator, (start, headings) = _find_headings(text, filename, keys)
    columns = [keys.get(spelling(heading), "") for heading in headings]
    problems = list(_heading_problems(headings, columns, keys))
    rows, passed_over = [], [f"column {quoted(h)}" for h in headings if _is_aside(h)]
    heading_row = _named(headings, keys)
    for number, cells in _rows(text, separator, filename):
        if number < start:
            passed_over.append(f"row {number}, {quoted(' '.join(cells))}, above the headings")
        elif _named(cells, keys) != heading_row:  # Pasted-together sheets repeat their headings.
            rows.append((number, {k: c for k, c in zip(columns, cells, strict=False) if k and c}))
            problems += _headless(number, cells, headings)
        if len(problems) > MOST_PROBLEMS:
            break
    if not any(cells for _, cells in rows):
        problems.append(Problem("", "has nothing under its headings."))
    if problems:
        raise BadPack(filename, problems)
    filled = tuple((number, cells) for number, cells in rows if cells)
    return Sheet(tuple(filter(None, columns)), filled, tuple(passed_over))


def _find_headings(text: str, filename: str, keys: Mapping[str, str]) -> tuple[str, Row]:
    """The separator and the early row that between them give the most known headings."""
    tried = [
        (separator, row)
        for separator in _SEPARATORS
        for row in islice(_rows(text, separator, filename, strict=False), _TITLE_ROWS + 1)
    ]
    if not tried:
        raise BadPack(filename, [Problem("", "is empty.")])

    def merit(attempt: tuple[str, Row]) -> tuple[int, int, int]:
        number, cells = attempt[1]
        cells = cells[:_MOST_COLUMNS]
        return sum(spelling(c) in keys for c in cells), sum(map(_is_aside, cells)), -number

    separator, (number, cells) = best = max(tried, key=merit)
    if not merit(best)[0]:
        first = re.split("[,;\t|]", tried[0][1][1][0])[0]
        cause = (
            "has no row of headings, such as “triggers” for an oracle, or “name” and “tier” for "
            f"foes. It begins {quoted(first)}.{suggestion(spelling(first), keys)}"
        )
        raise BadPack(filename, [Problem("", cause)])
    while not cells[-1]:
        cells.pop()
    if len(cells) > _MOST_COLUMNS:
        raise BadPack(filename, [Problem("", f"has more than {_MOST_COLUMNS} columns.")])
    return separator, (number, cells)


def _rows(text: str, separator: str, filename: str, strict: bool = True) -> Iterator[Row]:
    """The rows that hold anything, numbered as a spreadsheet numbers them."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, raw in enumerate(reader, 1):
            cells = [" ".join(printable(" ".join(cell.split())).split()) for cell in raw]
            if any(cells) and not cells[0].startswith("```"):
                yield number, cells
    except csv.Error as error:
        if strict:
            cause = f'cannot be read ({error}). Look for a " that is out of place or not closed.'
            raise BadPack(filename, [Problem(f"row {number + 1}", cause)]) from None


def _heading_problems(
    headings: list[str], columns: list[str], keys: Mapping[str, str]
) -> Iterator[Problem]:
    for index, (heading, key) in enumerate(zip(headings, columns, strict=True)):
        where = f"column {quoted(heading)}"
        if key and key in columns[:index]:
            yield Problem(where, "is there twice. Put the two together.")
        elif heading and not key and not _is_aside(heading):
            hint = suggestion(spelling(heading), keys) or " Head it “notes” to leave it out."
            yield Problem(where, f"is not a heading that can be imported.{hint}")


def _headless(number: int, cells: list[str], headings: list[str]) -> list[Problem]:
    for index, cell in enumerate(cells):
        if cell and (index >= len(headings) or not headings[index]):
            cause = f"{quoted(cell)} is under no heading. Text with a comma needs quotes round it."
            return [Problem(f"row {number}", cause)]
    return []


def _named(headings: list[str], keys: Mapping[str, str]) -> list[str]:
    return [keys.get(spelling(heading), heading) for heading in headings if heading]


def _is_aside(heading: str) -> bool:
    return bool(_FOR_THE_WRITER.fullmatch(spelling(heading)))
