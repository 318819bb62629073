"""A keepsake as a PDF.

Typst holds hundreds of bytes for each character that it sets, so a long journal is set a part at a
time and the parts are joined.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO

from dreamtable.core.message import msg, number
from dreamtable.core.refusal import Refusal
from dreamtable.printing.book import UNDONE, Block, Book, Figure, Grid, Heading, Passage, folder_for
from dreamtable.printing.typesetting import Paper, join, typeset

MOST_CHARACTERS = 12_000_000
WHOLE_CHARACTERS = 150_000
PART_CHARACTERS = 50_000
_A_LINE = 40  # What even the shortest line costs, in characters.


def as_pdf(book: Book, paper: Paper) -> bytes:
    """The book, on as many pages as it takes."""
    weight = sum(map(_weight, book.blocks))
    if weight > MOST_CHARACTERS:
        message = msg(
            "This journal is past the {most} characters that a PDF may hold. Export it as HTML, "
            "Markdown or JSON.",
            most=number(MOST_CHARACTERS),
        )
        raise Refusal("too_large", message)
    if weight <= WHOLE_CHARACTERS:
        return _set(book, paper, book.blocks, 1, tagged=True)
    return join(book.title, _set_parts(book, paper))


def _set_parts(book: Book, paper: Paper) -> Iterator[bytes]:
    from pypdf import PdfReader  # Slow to import, and few games are this long.

    page = 1
    for part in _parts(book.blocks):
        yield (pdf := _set(book, paper, part, page, tagged=False))
        page += len(PdfReader(BytesIO(pdf)).pages)


def _set(book: Book, paper: Paper, blocks: Sequence[Block], page: int, *, tagged: bool) -> bytes:
    front = {name: getattr(book, name) for name in ("stamp", "title", "subtitle", "cover")}
    return typeset(
        str(folder_for(book.look) / "templates" / "keepsake.typ"),
        paper,
        {**front, "undone": UNDONE, "page": page, "blocks": blocks},
        tagged=tagged,
    )


def _parts(blocks: Sequence[Block]) -> Iterator[Sequence[Block]]:
    """Each part starts a page, so one that is half full ends early, at a chapter."""
    start = weight = 0
    for n, block in enumerate(blocks):
        chapter = isinstance(block, Heading) and block.level == 1
        if weight > (PART_CHARACTERS // 2 if chapter else PART_CHARACTERS):
            yield blocks[start:n]
            start, weight = n, 0
        weight += _weight(block)
    yield blocks[start:]


def _weight(block: Block) -> int:
    match block:
        case Passage(text):
            return len(text) + _A_LINE * max(1, len(text.splitlines()))
        case Figure(svg=svg):
            return len(svg) // 10 + _A_LINE
        case Grid(_, rows):
            return _A_LINE * sum(map(len, rows))
    return _A_LINE + len(block.text)
