"""A game to keep, made from one seat's view and journal and from nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Literal

from msgspec import Raw, Struct, json

from dreamtable.catalogue import part_of
from dreamtable.core.message import listed, msg
from dreamtable.printing.as_html import as_html
from dreamtable.printing.as_markdown import as_markdown
from dreamtable.printing.as_pdf import as_pdf
from dreamtable.printing.book import PLAIN, Block, Book, passage_of, story, titled, whose_copy
from dreamtable.printing.pictures import illustrated
from dreamtable.printing.typesetting import Paper, encode
from dreamtable.table.journal import Entry
from dreamtable.table.view import TableView

Format = Literal["md", "html", "pdf", "json"]

FORMAT = "dreamtable-export"
VERSION = 1


class Export(Struct, frozen=True, omit_defaults=True):
    """The JSON export. `seat` is whose it is, or null for a watcher's.

    `pictures` holds the JPEG of each picture in the journal, by its id.
    """

    format: str
    version: int
    game: str
    seat: str | None
    view: Raw
    journal: list[Entry]
    pictures: dict[str, bytes] = {}


class _Reader(Struct):
    you: str | None


def export(
    view: Mapping[str, Any],
    journal: Sequence[Entry],
    format: Format,
    paper: Paper = "a4",
    images: Mapping[str, bytes] = {},
) -> bytes:
    """A keepsake of what one seat has been shown."""
    return export_encoded(encode(view), [encode(journal)], format, paper, images=images)


def export_encoded(
    view: bytes,
    pages: Iterable[bytes],
    format: Format,
    paper: Paper,
    campaign: bytes = b"",
    images: Mapping[str, bytes] = {},
) -> bytes:
    """The same, from the view and pages of the journal as JSON, which is how they are sent.

    With the JSON of a `campaign`, it is the book of that instead.
    """
    table, reader = json.decode(view, type=TableView), json.decode(view, type=_Reader).you
    lines: json.Decoder[Any] = json.Decoder(list[Raw] if format == "json" else list[Entry])
    journal: list[Any] = list(chain.from_iterable(map(lines.decode, pages)))
    if format == "json":
        return encode(Export(FORMAT, VERSION, table.game, reader, Raw(view), journal, {**images}))
    own = part_of(table.game, "printing.campaign" if campaign else "printing.keepsake")
    book = (own.keepsake if own else _plain)(table, reader, campaign or view, story(journal))
    book = illustrated(book, {} if format == "md" else images)
    if format == "pdf":
        return as_pdf(book, paper)
    return (as_html(book) if format == "html" else as_markdown(book)).encode()


def _plain(table: TableView, reader: str | None, view: bytes, journal: Sequence[Entry]) -> Book:
    """The journal alone, for a game with no keepsake of its own."""
    players = str(msg("Played by {names}", names=listed(table.names.values())))
    blocks: list[Block] = [titled(1, msg("Journal")), *map(passage_of, journal)]
    return Book(PLAIN, table.title, players, [whose_copy(table, reader)], blocks)
