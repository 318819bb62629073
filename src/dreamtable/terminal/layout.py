"""The pieces that screens are made of. All text passes through `styled`, and so stays text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from dreamtable.core.text import printable
from dreamtable.table.journal import Entry

ACCENT, QUIET, ALARM = "yellow", "dim", "bold red"

_LABEL_WIDTH = 38
_PARAGRAPH = 100
_SPEECH = ("chat", "character", "story", "whisper", "last_words")
_OPENS_A_PASSAGE = ("round", "mission", "scene", "debrief", "ending", "narration", "briefing")
_STYLES = {
    **dict.fromkeys(("round", "mission", "debrief", "ending"), f"bold {ACCENT}"),
    **dict.fromkeys(("candle", "clock", "clue", "truth", "target", "exit"), ACCENT),
    **dict.fromkeys(("narration", "last_words", "character"), "italic"),
    **dict.fromkeys(("control", "briefing"), "green"),
    **dict.fromkeys(("table", "undo"), QUIET),
    "scene": "bold",
    "safety": ALARM,
    "whisper": "magenta",
}


class Row(NamedTuple):
    """Something to choose, and what to type for it."""

    key: str
    label: str
    odds: str = ""
    hint: str = ""


def styled(text: str, style: str = "") -> Text:
    """Words from anyone, with no markup read and no control characters left."""
    return Text(printable(text), style, overflow="fold")


def one_line(text: str) -> str:
    """Text that cannot pass for a second line of a menu."""
    return " ".join(text.split())


def heading(title: str) -> Rule:
    """A rule across the screen, with a title."""
    return Rule(styled(one_line(title), "bold"), style=QUIET, align="left")


def hanging(pairs: Iterable[tuple[Text, RenderableType]]) -> Table:
    """Each text beside its marker, and wrapped clear of it."""
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(overflow="fold")
    for pair in pairs:
        grid.add_row(*pair)
    return grid


def listed(rows: Sequence[Row]) -> Table:
    """One choice a line, with its odds and its hint."""
    grid = Table.grid(padding=(0, 1), expand=True)
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(max_width=_LABEL_WIDTH if any(row.odds or row.hint for row in rows) else None)
    grid.add_column(ratio=1)
    for row in rows:
        notes = (styled(one_line(row.odds), "cyan"), styled(one_line(row.hint), QUIET))
        beside = Text("  ").join(note for note in notes if note)
        grid.add_row(_key(row), styled(one_line(row.label)), Padding(beside, (0, 0, 0, 1)))
    return grid


def packed(rows: Sequence[Row]) -> Columns:
    """Choices side by side, by name only."""
    cells = [Text.assemble(_key(row), " ", styled(one_line(row.label))) for row in rows]
    return Columns(cells, padding=(0, 2))


def story(lines: Iterable[Entry]) -> Group:
    """Journal lines, to be read."""
    return Group(*(part for line in lines for part in _told(line)))


def _key(row: Row) -> Text:
    return styled(row.key.rjust(2), f"bold {ACCENT}")


def _told(line: Entry) -> Iterator[RenderableType]:
    text = styled(line.text, "dim strike" if line.struck else _STYLES.get(line.kind, ""))
    if line.kind == "scene" and (title := (line.data or {}).get("title")):
        text = styled(line.text)
        text.stylize("bold", 0, len(title))
    if line.struck:
        text = Text.assemble(styled("(undone) ", QUIET), text)
    if line.kind in _OPENS_A_PASSAGE or len(line.text) > _PARAGRAPH:
        yield Text()
    if line.name and line.kind in _SPEECH:
        to = f" to {line.data['to']}" if line.kind == "whisper" else ""
        yield hanging([(styled(f"{line.name}{to}:", "bold"), text)])
    elif line.private:
        yield hanging([(styled("(secret)", "magenta"), text)])
    elif "\n" in line.text:
        # Set in, so that nobody's second line can pass for the table's own.
        yield hanging([(styled("·", QUIET), text)])
    else:
        yield text
