"""The pieces that screens are made of. All text passes through `styled`, and so stays text."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, Group, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from dreamtable.core.message import Text as Wording
from dreamtable.core.message import msg
from dreamtable.core.text import printable
from dreamtable.table.journal import Entry

ACCENT, QUIET, ALARM = "yellow", "dim", "bold red"

_LONGEST_MARKER, _COLUMN = 20, 26
_PARAGRAPH = 100
_OPENS_A_PASSAGE = ("round", "mission", "scene", "debrief", "ending", "narration", "briefing")
_STYLES = {
    **dict.fromkeys(("round", "mission", "debrief", "ending"), f"bold {ACCENT}"),
    **dict.fromkeys(("candle", "clock", "clue", "truth", "target", "exit"), ACCENT),
    **dict.fromkeys(("narration", "last_words", "character"), "italic"),
    **dict.fromkeys(("control", "briefing"), "green"),
    **dict.fromkeys(("table", "undo", "over", "mended"), QUIET),
    "scene": "bold",
    "safety": ALARM,
    "whisper": "magenta",
}


class Row(NamedTuple):
    """Something to choose, and what to type for it."""

    key: str
    label: Wording
    odds: Wording = ""
    hint: Wording = ""


def styled(text: Wording, style: str = "") -> Text:
    """Words from anyone, with no markup read and no control characters left."""
    return Text(printable(str(text)), style, overflow="fold")


def one_line(text: Wording) -> str:
    """Text that cannot pass for a second line of a menu."""
    return " ".join(str(text).split())


def heading(title: Wording) -> Rule:
    """A rule across the screen, with a title."""
    return Rule(styled(one_line(title), "bold"), style=QUIET, align="left")


def hanging(marker: Text, body: RenderableType) -> RenderableType:
    """A body beside its marker, and wrapped clear of it. A long marker gets a line to itself."""
    if marker.cell_len > _LONGEST_MARKER:
        return Group(marker, Padding.indent(body, 2))
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    grid.add_row(marker, body)
    return grid


class Listed:
    """One choice a line, with its odds and its hint beside it."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> Iterator[Table]:
        noted = any(row.odds or row.hint for row in self._rows)
        grid = Table.grid(padding=(0, 1), expand=noted)
        grid.add_column(justify="right", no_wrap=True)
        grid.add_column(max_width=options.max_width * 2 // 5 if noted else None)
        grid.add_column(ratio=1)
        for row in self._rows:
            notes = (styled(one_line(row.odds), "cyan"), styled(one_line(row.hint), QUIET))
            beside = Padding(Text("  ").join(note for note in notes if note), (0, 0, 0, 1))
            grid.add_row(_key(row), styled(one_line(row.label)), beside if noted else "")
        yield grid


class Packed:
    """Choices side by side, by name only. A long one takes up two columns or more."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._cells = [Text.assemble(_key(row), " ", styled(one_line(row.label))) for row in rows]

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> Iterator[Text]:
        line = Text()
        for cell in map(Text.copy, self._cells):
            cell.truncate(max(options.max_width, 2 * _COLUMN), overflow="ellipsis")
            gap = _COLUMN - line.cell_len % _COLUMN if line else 0
            if line and line.cell_len + gap + cell.cell_len > options.max_width:
                yield line
                line, gap = Text(), 0
            line.append(" " * gap).append_text(cell)
        yield line


def story(lines: Iterable[Entry]) -> Group:
    """Journal lines to be read, with space round the long ones."""
    parts: list[RenderableType] = []
    was_long, day = False, date.today()
    for line in lines:
        if line.at and day != (day := date.fromtimestamp(line.at)):
            parts.append(styled(day.isoformat(), QUIET))
        is_long = len(str(line.text)) > _PARAGRAPH
        if was_long or is_long or line.kind in _OPENS_A_PASSAGE:
            parts.append("")
        parts.append(_told(line))
        was_long = is_long
    return Group(*parts)


def _key(row: Row) -> Text:
    return styled(row.key.rjust(2), f"bold {ACCENT}")


def _told(line: Entry) -> RenderableType:
    text = styled(line.text, "dim strike" if line.struck else _STYLES.get(line.kind, ""))
    if line.kind == "scene" and (title := (line.data or {}).get("title")):
        text = styled(line.text)
        text.highlight_words([title], "bold")
    if line.picture:
        text.append(" ").append_text(styled(msg("(Picture: {alt})", alt=line.picture.alt), QUIET))
    if line.struck:
        text = Text.assemble(styled(msg("(undone)"), QUIET), " ", text)
    if line.mended:
        text = Text.assemble(text, " ", styled(msg("(mended)"), QUIET))
    if line.name:
        speaker = msg("{name}:", name=line.name)
        if line.character:
            speaker = msg("{character} ({name}):", character=line.character, name=line.name)
        if line.kind == "whisper":
            speaker = msg("{name} to {other}:", name=line.name, other=line.data["to"])
        time = styled(f"{datetime.fromtimestamp(line.at):%H:%M} " if line.at else "", QUIET)
        return hanging(Text.assemble(time, styled(speaker, "bold")), text)
    if line.private:
        return hanging(styled(msg("(secret)"), "magenta"), text)
    # Set in, so that nobody's second line can pass for the table's own.
    return hanging(styled("·", QUIET), text) if "\n" in str(line.text) else text
