"""A keepsake as one HTML file, which needs nothing else and runs nothing."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path

from dreamtable.core.language import READER
from dreamtable.printing.book import (
    PLAIN,
    UNDONE,
    Block,
    Book,
    Figure,
    Grid,
    Heading,
    Passage,
    folder_for,
)

_WEB_FONTS = Path(__file__).parent.parent / "web" / "fonts"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:"


def as_html(book: Book) -> str:
    """A whole page, with its fonts and drawings inside it."""
    return f"""<!doctype html>
<html lang="{READER.get().locale.replace("_", "-")}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{_text(book.title)}</title>
<style>{_style(book.look)}</style>
</head>
<body>
<header data-stamp="{escape(book.stamp)}">
<h1>{_text(book.title)}</h1>
<p class="subtitle">{_text(book.subtitle)}</p>
{_blocks(book.cover)}
</header>
<main>
{_blocks(book.blocks)}
</main>
</body>
</html>
"""


@cache
def _style(look: str) -> str:
    def embedded(found: re.Match[str]) -> str:
        font = b64encode((_WEB_FONTS / found[1]).read_bytes()).decode()
        return f"url(data:font/woff2;base64,{font})"

    sheets = dict.fromkeys((PLAIN, look))
    css = "".join((folder_for(name) / "keepsake.css").read_text("utf-8") for name in sheets)
    return re.sub(r'url\("(.+?)"\)', embedded, css)


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Passage():
            return _passage(block)
        case Heading(level, text):
            return f"<h{level + 1}>{_text(text)}</h{level + 1}>"
        case Figure(size, svg, alt, _, caption):
            drawn = f'<div class="{size}" role="img" aria-label="{escape(alt)}">{svg}</div>'
            return f"<figure>{_passage(caption)}{drawn}</figure>" if caption else drawn
        case Grid(head, rows):
            titles = "".join(f'<th scope="col">{_text(title)}</th>' for title in head)
            body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in rows)
            return f"<table><thead><tr>{titles}</tr></thead><tbody>{body}</tbody></table>"


def _passage(passage: Passage) -> str:
    text = _text(passage.text)
    if passage.lead:
        text = f'<bdi class="lead">{_text(passage.lead)}:</bdi> {text}'
    if passage.struck:
        text = f"<del>{text}</del> <small>{_text(str(UNDONE))}</small>"
    if passage.note:
        text = f"{text} <small>{_text(passage.note)}</small>"
    return f'<p class="{passage.tone}">{text}</p>'


def _cell(cell: str | Figure) -> str:
    return f"<td>{_text(cell) if isinstance(cell, str) else _block(cell)}</td>"


def _text(text: str) -> str:
    return escape(text, quote=False)
