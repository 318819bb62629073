"""Sheets whose length depends on the pack. `cards.typ` deals their groups out to sides.

A group stays whole if a column will hold it, and a row always does. Every side has its own
heading and lead, so that it can be used without the others.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from dreamtable.core.message import Text, msg
from dreamtable.printing.typesetting import Sheet

GM_STAMP = msg("GM’S EYES ONLY")
FOR_THE_GM = msg("For the game master")

_DICE = (4, 6, 8, 10, 12, 20, 100, 1000)
_BLANKS = {"dreamer": msg("dreamer"), "target": msg("target")}


class Span(NamedTuple):
    """A run of words in one style."""

    style: Literal["plain", "bold", "aloud", "label", "marked"]
    text: Text


Words = Span | Text | None


def bold(text: Text) -> Span:
    """A name, or what must not be missed."""
    return Span("bold", text)


def aloud(text: Text | None) -> Span | None:
    """Words to be read out."""
    return Span("aloud", text) if text else None


def label(text: Text) -> Span:
    """A small heading within a line."""
    return Span("label", text)


def marked(text: Text) -> Span:
    """Our own words, in which *stars* mark what is bold. Never a pack's."""
    return Span("marked", text)


class Row(Struct, frozen=True):
    """Paragraphs that stay together, after a `mark` in the margin or a `box` to tick."""

    lines: list[list[Span]]
    mark: str = ""
    box: bool = False
    barred: bool = False


def row(*words: Words, mark: str = "", box: bool = False, barred: bool = False) -> Row:
    """A row of one paragraph. Empty words are left out."""
    return Row([line(*words)], mark, box, barred)


def line(*words: Words) -> list[Span]:
    """A paragraph."""
    spans = (each if isinstance(each, Span) else Span("plain", each) for each in words if each)
    return [span for span in spans if span.text]


def labelled(name: Text, *words: Words) -> list[Span]:
    """A paragraph under a small heading, or nothing if it has no words."""
    return line(label(name), *words) if any(words) else []


class Group(Struct, frozen=True):
    """Rows under a heading. A `minor` one is a place or a foe, and not a section."""

    title: Text
    rows: list[Row]
    hint: Text = ""
    minor: bool = False
    mark: str = ""


class Run(Struct, frozen=True):
    """Groups, and the lead that stands over them on each side: `facts` in a box, a map, a hint.

    With `ranged`, a side's title says which marks it holds.
    """

    groups: list[Group]
    kicker: Text = FOR_THE_GM
    hint: Text = ""
    facts: list[tuple[Text, Text]] = []
    map: dict[str, Any] | None = None
    ranged: bool = False


def cards(name: Text, *runs: Run) -> Sheet:
    """Runs share one side, under the first's lead, if all fit. Otherwise each starts a side."""
    return {"kind": "cards", "name": name, "stamp": GM_STAMP, "runs": runs, "blanks": _BLANKS}


def rollable(entries: Iterable[Any]) -> dict[str, Any]:
    """A list as a table for the smallest die that will serve, with each entry equally likely."""
    entries = list(entries)
    die = next(sides for sides in _DICE if sides >= len(entries))
    share = die // max(1, len(entries))
    rows = [((n * share + 1, (n + 1) * share), entry) for n, entry in enumerate(entries)]
    top = share * len(entries)
    again = msg("d{die}, again if over {top}", die=die, top=top)
    hint = again if top < die else msg("d{die}", die=die)
    return {"die": die, "rows": rows, "top": top, "hint": hint}


def faces(low: int, high: int) -> str:
    """The faces of a die that give one entry."""
    return f"{low}–{high}" if high > low else str(low)


def table(title: Text, entries: Iterable[list[list[Span]]]) -> Group:
    """A table to roll on, whose entries are lists of paragraphs."""
    rolled = rollable(entries)
    rows = [Row(lines, faces(*span)) for span, lines in rolled["rows"]]
    return Group(title, rows, rolled["hint"])
