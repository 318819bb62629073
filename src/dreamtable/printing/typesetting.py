"""The one caller of Typst. A template is named by its path in the package, and given JSON."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

import typst
from msgspec import json

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import printable

Paper = Literal["a4", "letter"]
Sheet = dict[str, Any]
"""One side: the `kind` that picks its layout, a `name` for people, and what that layout reads."""

_HERE = Path(__file__).parent
_PACKAGE = _HERE.parent
_REMEMBERED = 11
_OVERFLOW = re.compile(r"overflow on sheet (\d+)")

encode = json.Encoder(enc_hook=str).encode


def typeset(template: str, paper: Paper, data: Mapping[str, Any], *, tagged: bool = True) -> bytes:
    """A PDF. A `tagged` one carries its structure for screen readers."""
    try:
        pdf = _compiler().compile(
            _PACKAGE / template,
            root=_PACKAGE,
            sys_inputs={"paper": paper, "data": encode(data).decode()},
            pdf_tags=tagged,
        )
    finally:
        _forget()
    assert isinstance(pdf, bytes)
    return pdf


def typeset_sheets(template: str, paper: Paper, title: str, sheets: Sequence[Sheet]) -> bytes:
    """A PDF of sheets that must each fit their side."""
    try:
        return typeset(template, paper, {"title": title, "sheets": sheets})
    except typst.TypstError as error:
        if not (found := _OVERFLOW.search(error.message)):
            raise
        name = printable(sheets[int(found[1])]["name"])
        raise Refusal(
            "does_not_fit",
            f"There is too much on “{name}” to fit one side of {paper.title()}, even in the "
            "smallest type. Shorten its text in the pack, or take out an entry.",
        ) from None


def _forget() -> None:
    """Typst keeps the layouts of its last ten documents, up to gigabytes. Blanks push them out."""
    for _ in range(_REMEMBERED):
        _compiler().compile(b"", format="svg")


@cache
def _compiler() -> typst.Compiler:
    return typst.Compiler(root=_PACKAGE, font_paths=typst.Fonts(font_paths=[_HERE / "fonts"]))
