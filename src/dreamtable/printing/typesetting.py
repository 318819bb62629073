"""The one caller of Typst. A template is named by its path in the package, and given JSON."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, Literal

import typst
from msgspec import json

from dreamtable.core.language import READER
from dreamtable.core.message import msg, spoken
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import printable

Paper = Literal["a4", "letter"]
Sheet = dict[str, Any]
"""One side: the `kind` that picks its layout, a `name` for people, and what that layout reads."""

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent
_REMEMBERED = 11
_PROOFS = 2
WHOLE_BYTES, PART_BYTES = 45_000, 15_000
"""Of sheets as JSON, less any `svg`. Typst needs about 5 MB for each kilobyte that it fits."""
_OVERFLOW = re.compile(r"overflow on sheet (\d+)")

encode = json.Encoder(enc_hook=spoken).encode


def typeset(template: str, paper: Paper, data: Mapping[str, Any], *, tagged: bool = True) -> bytes:
    """A PDF. A `tagged` one carries its structure for screen readers."""
    pdf = _compile(template, paper, data, pdf_tags=tagged)
    assert isinstance(pdf, bytes)
    return pdf


def proof_sheets(template: str, paper: Paper, title: str, sheets: Sequence[Sheet]) -> list[bytes]:
    """The first few pages, each as a PNG."""
    first = next(_parts(sheets[:_PROOFS], WHOLE_BYTES))
    with _naming_overflow(first, paper):
        pages = _compile(template, paper, {"title": title, "sheets": first}, format="png", ppi=110)
    return [pages] if isinstance(pages, bytes) else list(pages[:_PROOFS])


def typeset_sheets(template: str, paper: Paper, title: str, sheets: Sequence[Sheet]) -> bytes:
    """A PDF of sheets that must each fit their side. Many are set a part at a time."""
    if len(next(_parts(sheets, WHOLE_BYTES))) == len(sheets):
        return _set_sheets(template, paper, title, sheets, tagged=True)
    parts = _parts(sheets, PART_BYTES)
    return join(title, (_set_sheets(template, paper, title, part, tagged=False) for part in parts))


def join(title: str, parts: Iterable[bytes]) -> bytes:
    """Several PDFs as one."""
    # Most documents have one part, and pypdf is slow to import.
    from pypdf import PdfWriter

    whole, out = PdfWriter(), BytesIO()
    for part in parts:
        whole.append(BytesIO(part))
    whole.add_metadata({"/Title": title})
    whole.write(out)
    return out.getvalue()


def _parts(sheets: Sequence[Sheet], most: int) -> Iterator[Sequence[Sheet]]:
    start = size = 0
    for n, own in enumerate(len(encode({**sheet, "svg": ""})) for sheet in sheets):
        if size and size + own > most:
            yield sheets[start:n]
            start, size = n, 0
        size += own
    yield sheets[start:]


def _set_sheets(
    template: str, paper: Paper, title: str, sheets: Sequence[Sheet], *, tagged: bool
) -> bytes:
    with _naming_overflow(sheets, paper):
        return typeset(template, paper, {"title": title, "sheets": sheets}, tagged=tagged)


def _compile(template: str, paper: Paper, data: Mapping[str, Any], **how: Any) -> Any:
    inputs = {"paper": paper, "data": encode(data).decode(), "reader": _reader()}
    try:
        return _compiler().compile(_PACKAGE / template, root=_PACKAGE, sys_inputs=inputs, **how)
    finally:
        _forget()


@contextmanager
def _naming_overflow(sheets: Sequence[Sheet], paper: Paper) -> Iterator[None]:
    try:
        yield
    except typst.TypstError as error:
        if not (found := _OVERFLOW.search(error.message)):
            raise
        message = msg(
            "There is too much on “{sheet}” to fit one side of {paper}, even in the smallest type. "
            "Shorten its text in the pack, or take out an entry.",
            sheet=printable(str(sheets[int(found[1])]["name"])),
            paper=paper.title(),
        )
        raise Refusal("does_not_fit", message) from None


def _reader() -> str:
    """The language, and the words that every template shares."""
    lang, _, region = READER.get().locale.partition("_")
    sources = {
        "author": msg("the author’s rule"),
        "ruling": msg("our ruling"),
        "variant": msg("our variant"),
    }
    return encode({"lang": lang, "region": region or None, "sources": sources}).decode()


def _forget() -> None:
    """Typst keeps the layouts of its last ten documents, up to gigabytes. Blanks push them out."""
    for _ in range(_REMEMBERED):
        _compiler().compile(b"", format="svg")


@cache
def _compiler() -> typst.Compiler:
    return typst.Compiler(root=_PACKAGE, font_paths=typst.Fonts(font_paths=[_HERE / "fonts"]))
