"""A keepsake as Markdown."""

import re
from collections.abc import Iterable

from dreamtable.printing.book import UNDONE, Block, Book, Figure, Grid, Heading, Passage

# Only what could be read as markup is escaped, so that the file also reads well as it is.
_INLINE = re.compile(r"[\\`*_\[\]<>~|$]|&(?=#?\w{1,32};)|#(?![^\s#])")
_OPENS_A_BLOCK = re.compile(r"^(?=[-+=:])|(?<=\d)(?=[.)](?:\s|$))")


def as_markdown(book: Book) -> str:
    """CommonMark, with GitHub's tables and strikethrough."""
    opening = [f"# {_one_line(book.title)}", f"*{_one_line(book.subtitle)}*"]
    return "\n\n".join([*opening, *map(_block, book.cover), *map(_block, book.blocks)]) + "\n"


def _block(block: Block) -> str:
    match block:
        case Passage():
            return _passage(block)
        case Heading(level, text):
            return f"#{'#' * level} {_one_line(text)}"
        case Figure(sketch=sketch, caption=caption):
            return f"{_passage(caption)}\n\n{sketch}" if caption else sketch
        case Grid(head, rows):
            return "\n".join([_row(head), "|" + " --- |" * len(head), *map(_row, rows)])


def _passage(passage: Passage) -> str:
    text = "\\\n".join(map(_line, passage.text.strip().splitlines()))
    if passage.lead:
        text = f"**{_one_line(passage.lead)}:** {text}"
    if passage.struck:
        text = f"~~{text}~~ {_one_line(str(UNDONE))}"
    if passage.note:
        text = f"{text} *{_one_line(passage.note)}*"
    return "> " + text.replace("\n", "\n> ") if passage.tone == "aloud" else text


def _line(text: str) -> str:
    first, space, rest = _escaped(text.strip()).partition(" ")
    return _OPENS_A_BLOCK.sub(r"\\", first) + space + rest


def _row(cells: Iterable[str | Figure]) -> str:
    shown = (_one_line(cell) if isinstance(cell, str) else cell.sketch for cell in cells)
    return f"| {' | '.join(shown)} |"


def _one_line(text: str) -> str:
    return _escaped(" ".join(text.split()))


def _escaped(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)
