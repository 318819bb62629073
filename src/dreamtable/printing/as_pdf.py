"""A keepsake as a PDF.

Typst holds hundreds of bytes for each character that it sets, so a long journal is set a part at a
time and the parts are joined.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO

from dreamtable.core.refusal import Refusal
from dreamtable.printing.book import Block, Book, Heading, Passage
from dreamtable.printing.typesetting import Paper, typeset

MOST_CHARACTERS = 12_000_000
WHOLE_CHARACTERS = 200_000
PART_CHARACTERS = 50_000  # Less than a whole, since Typst remembers its last ten documents.
_A_LINE = 40  # What even the shortest line costs, in characters.


def as_pdf(book: Book, paper: Paper) -> bytes:
    """The book, on as many pages as it takes."""
    weight = sum(map(_weight, book.blocks))
    if weight > MOST_CHARACTERS:
        message = f"This journal is past the {MOST_CHARACTERS:,} characters that a PDF may hold."
        raise Refusal("too_large", f"{message} Export it as HTML, Markdown or JSON.")
    if weight <= WHOLE_CHARACTERS:
        return _set(book, paper, book.blocks, 1, tagged=True)
    # Few games are this long, and pypdf is slow to import.
    from pypdf import PdfWriter

    whole, out = PdfWriter(), BytesIO()
    for part in _parts(book.blocks):
        whole.append(BytesIO(_set(book, paper, part, len(whole.pages) + 1, tagged=False)))
    whole.add_metadata({"/Title": book.title})
    whole.write(out)
    return out.getvalue()


def _set(book: Book, paper: Paper, blocks: Sequence[Block], page: int, *, tagged: bool) -> bytes:
    front = {name: getattr(book, name) for name in ("look", "title", "subtitle", "cover")}
    return typeset(
        "printing/templates/keepsake.typ",
        paper,
        {**front, "page": page, "blocks": blocks},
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
    return _A_LINE + (len(block.text) if isinstance(block, Passage) else 0)
