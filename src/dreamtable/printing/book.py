"""A keepsake before it has a format. Every string in it is plain text, in its reader's language."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from dreamtable.catalogue import folder_of
from dreamtable.core.message import Text, msg, spoken
from dreamtable.core.pictures import Picture
from dreamtable.table.journal import Entry
from dreamtable.table.view import TableView

Tone = Literal["body", "quiet", "aloud", "loud"]

PLAIN = "plain"
UNDONE = msg("(undone)")

_ASIDE = frozenset({"chat", "table", "undo", "safety", "over", "mended"})
"""Kinds of line that are about the people at the table, not about the game."""


class Heading(Struct, frozen=True, gc=False, tag="heading"):
    """Level 1 opens a chapter."""

    level: Literal[1, 2]
    text: str


class Passage(Struct, frozen=True, gc=False, tag="passage"):
    """A paragraph. `lead` is its speaker or its label, and `note` says who alone could read it."""

    text: str
    tone: Tone = "body"
    lead: str = ""
    note: str = ""
    struck: bool = False
    picture: Picture | None = None


class Figure(Struct, frozen=True, gc=False, tag="figure"):
    """A drawing of our own. `sketch` stands in for it where there can be only text."""

    size: Literal["mark", "emblem", "chart", "picture"]
    svg: str
    alt: str
    sketch: str
    caption: Passage | None = None


class Grid(Struct, frozen=True, gc=False, tag="grid"):
    """A short table."""

    head: Sequence[str]
    rows: Sequence[Sequence[str | Figure]]


Block = Heading | Passage | Figure | Grid


class Book(Struct, frozen=True):
    """`cover` stands under the title, before the first chapter. A look may show the `stamp` there.

    `look` is `PLAIN`, or the id of a game whose `printing` folder has `keepsake.css` and
    `templates/keepsake.typ`.
    """

    look: str
    title: str
    subtitle: str
    cover: Sequence[Block]
    blocks: Sequence[Block]
    stamp: str = ""


def folder_for(look: str) -> Path:
    """Where a look's styles and template are."""
    return Path(__file__).parent if look == PLAIN else folder_of(look) / "printing"


def said(text: Text, tone: Tone = "body", lead: Text = "") -> Passage:
    """A paragraph of messages or of a pack's prose."""
    return Passage(spoken(text), tone, spoken(lead))


def titled(level: Literal[1, 2], text: Text) -> Heading:
    """The same, for a heading."""
    return Heading(level, spoken(text))


def story(journal: Iterable[Entry]) -> list[Entry]:
    """What belongs in a book. An undone roll stays, so that nobody can pass off a reroll."""
    return [
        entry
        for entry in journal
        if entry.kind not in _ASIDE and (not entry.struck or entry.kind == "roll")
    ]


def passage_of(entry: Entry, tone: Tone | None = None) -> Passage:
    """A journal line, under the name of its speaker or of whom they played."""
    to = entry.data["to"] if entry.kind == "whisper" else None
    note = (
        msg("(whispered to {name})", name=to) if to else msg("(private)") if entry.private else ""
    )
    lead = str(entry.character or entry.name or "")
    return Passage(str(entry.text), tone or "body", lead, str(note), entry.struck, entry.picture)


def whose_copy(table: TableView, reader: str | None) -> Passage:
    """A word of warning for anyone about to pass their copy on."""
    if reader is None:
        return said(msg("A copy for sharing. It holds only what everyone saw."), "quiet")
    name = table.names[reader]
    return said(msg("Made for {name}. It may hold what nobody else saw.", name=name), "quiet")
