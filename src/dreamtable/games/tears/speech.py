"""Passages from the pack, kept whole until somebody reads them."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.core.language import Language
from dreamtable.core.message import Formatted, Text, render
from dreamtable.core.passages import PackText
from dreamtable.core.text import shortened

QUOTE_LENGTH = 200

_BLANK = re.compile(r"\{(\w+)\}([”»]\.)?")
_LONE_I = re.compile(r"\bi\b(?=['’ ])")
_FIRST_LETTER = re.compile(r"\w")
_SENTENCE_START = re.compile(r"(\A|[.?!][”»]? )[“\"«¿¡]*\Z")
_WHOLE_SENTENCES = re.compile(r".*[.?!…](?= )|.*[。？！]")


class Paragraph(Struct, frozen=True, omit_defaults=True, gc=False):
    """Whole passages with their blanks unfilled. This is a stored format.

    `{name}` is that of the visitor whom `about` plays. `{words}` is the answer in scene number
    `quoting`: it is referred to, never copied, so that erasing it reaches here too.
    """

    passages: tuple[PackText, ...]
    about: SeatId | None = None
    quoting: int = 0


def spoken(passages: Iterable[str], blanks: Mapping[str, Text]) -> Text:
    """A paragraph for any reader."""
    return Formatted(_filled, tuple(passages), tuple(blanks.items()))


def as_heading(name: Text) -> Text:
    """A name as it begins a line."""
    return spoken(["{name}"], {"name": name})


def excerpt(answer: str) -> str:
    """As much of an answer as can be said back in one breath."""
    words = " ".join(answer.split())
    if words[:1] in '"“' and words[-1:] in '"”' and not re.search('["“”]', words[1:-1]):
        words = words[1:-1]
    if len(words) <= QUOTE_LENGTH:
        return words
    sentences = _WHOLE_SENTENCES.match(words[: QUOTE_LENGTH + 1])
    return sentences[0] if sentences else shortened(words, QUOTE_LENGTH)


def _filled(
    language: Language, passages: tuple[str, ...], blanks: tuple[tuple[str, Text], ...]
) -> str:
    values = {name: str(render(value, language)) for name, value in blanks}

    def fill(blank: re.Match[str]) -> str:
        name, value, closing = blank[1], values.get(blank[1], ""), blank[2] or ""
        if name == "phrase":
            value = _capital(_LONE_I.sub("I", value) if language.code == "en" else value)
        elif name != "words" and _SENTENCE_START.search(blank.string[: blank.start()]):
            value = _capital(value)
        return value + (closing[:1] if value.endswith(tuple(".?!…。？！")) else closing)

    return " ".join(_BLANK.sub(fill, render(passage, language)) for passage in passages)


def _capital(text: str) -> str:
    """Past any opening mark, such as the Spanish one before a question."""
    return _FIRST_LETTER.sub(lambda found: found[0].upper(), text, count=1)
