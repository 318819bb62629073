"""People's pictures, in keepsakes and handouts."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from dreamtable.core.message import msg, spoken
from dreamtable.core.pictures import Picture
from dreamtable.printing.book import Block, Book, Figure, Passage, said
from dreamtable.printing.typesetting import Sheet

_ON_A_PAGE = "display:block;margin:auto;width:auto;height:auto;max-width:100%;max-height:26rem"


def illustrated(book: Book, images: Mapping[str, bytes]) -> Book:
    """Each picture where it first appears: its image if that is given, and always its words."""
    seen: set[str] = set()
    blocks: list[Block] = []
    for block in book.blocks:
        blocks.append(block)
        if isinstance(block, Passage) and (picture := block.picture) and picture.id not in seen:
            seen.add(picture.id)
            if image := images.get(picture.id):
                blocks.append(Figure("picture", _as_svg(image), picture.alt, ""))
            blocks.append(said(picture.alt, "quiet", msg("Picture")))
    return replace(book, blocks=blocks)


def picture_sheets(pictures: Iterable[Picture | None]) -> Iterator[Sheet]:
    """A side for each, to hold up or hand across the table. It says only what the picture shows."""
    for data, alt in {each.data: each.alt for each in pictures if each and each.data}.items():
        name, svg = str(msg("Picture")), _as_svg(b64decode(data))
        yield {"kind": "picture", "name": name, "alt": spoken(alt), "svg": svg}


def _as_svg(image: bytes) -> str:
    """Typst is given only text, and reads an image from inside an SVG."""
    from dreamtable.packs.images import size_of  # Pillow is slow to load.

    width, height = size_of(image)
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" '
        f'style="{_ON_A_PAGE}"><image {size} '
        f'href="data:image/jpeg;base64,{b64encode(image).decode()}"/></svg>'
    )
