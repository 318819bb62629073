"""By post: putting one's last line right. Whoever keeps the records swaps the words in them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from dreamtable.core import fields
from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import PROSE_LENGTH
from dreamtable.core.message import msg
from dreamtable.core.offers import Command, Offer, offer
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import ERASED, Words
from dreamtable.table import events as happened
from dreamtable.table.history import Written
from dreamtable.table.journal import Entry

_TEXT = fields.text("text", msg("Your last line"), PROSE_LENGTH, required=False)


class LastLine(NamedTuple):
    """The latest thing that a seat wrote for everyone to read.

    Attributes:
        nth: How many such lines the seat has written. Unlike `move`, that is no secret.
        move: The number of its record.
        words: Everything that was written in that record, as the store lists it.
        place: Which of those it is.
        mended_in: The number of the record that last mended it.
    """

    entry: Entry
    nth: int
    move: int
    words: tuple[Words, ...]
    place: int
    mended_in: int | None = None


def last_line(
    seat: SeatId,
    move: int,
    events: Sequence[Event],
    written: Sequence[Written],
    earlier: LastLine | None,
) -> LastLine | None:
    """The line that this record lets its writer mend, if it has one."""
    for told in reversed(written):
        entry, line = told.entry, told.line
        if line.seat == seat and isinstance(line.text, Words) and not (line.to or line.picture):
            words = _words_in(events)
            for place, each in enumerate(words):
                if each is line.text and each is not ERASED:
                    return LastLine(entry, earlier.nth + 1 if earlier else 1, move, words, place)
    return None


def offers(last: LastLine | None) -> Iterator[Offer]:
    """The offer to mend a line, whose field starts with the words as they stand."""
    if last and not last.entry.struck:
        yield offer(
            "mend",
            msg("Mend your last line"),
            replace(_TEXT, default=str(last.words[last.place])),
            moment=last.nth,
            group="talk",
            hint=msg("The old words are deleted, and the line is marked as mended."),
            place="post",
        )


def mend(seat: SeatId, last: LastLine, command: Command) -> happened.Mended:
    """All the record's words again, with this line's replaced."""
    words = list(last.words)
    if words[last.place] == command.words("text"):
        raise Refusal("bad_value", msg("Write the line as it should be: nothing has changed."))
    words[last.place] = command.words("text")
    return happened.Mended(seat, last.move, tuple(words), last.mended_in)


def _words_in(events: Sequence[Event]) -> tuple[Words, ...]:
    found: list[Words] = []

    def note(text: object) -> None:
        if isinstance(text, Words) and text:
            found.append(text)

    to_builtins(list(events), enc_hook=note)
    return tuple(found)
