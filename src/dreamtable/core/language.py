"""A reader's language, and who is reading now."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, cached_property
from gettext import c2py

BLANK = re.compile(r"\{(\w+)\}")

_MOST_REMEMBERED = 5000
_plural_rule = cache(c2py)


class Phrasebook:
    """Translations of a pack's passages, each found by its original words.

    Games store a passage with its blanks filled in, so one that is not found whole is matched
    against those that have blanks. Passages that a game has joined have a line each.
    """

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.entries = entries
        self._matched: dict[str, str | None] = {}

    def find(self, text: str) -> str | None:
        """The translation, if there is one."""
        if (found := self.entries.get(text)) is not None or not self.entries:
            return found
        if text not in self._matched:
            if len(self._matched) > _MOST_REMEMBERED:
                self._matched.clear()
            self._matched[text] = self._match(text)
        return self._matched[text]

    @cached_property
    def _templates(self) -> list[tuple[list[str], str]]:
        split = ((BLANK.split(text), done) for text, done in self.entries.items() if "{" in text)
        usable = [each for each in split if len(each[0]) > 1 and "".join(each[0][::2]).strip()]
        # The one with most words of its own is the likeliest.
        return sorted(usable, key=lambda each: -len("".join(each[0][::2])))

    def _match(self, text: str) -> str | None:
        # Foes of one sort are numbered.
        name, _, number = text.rpartition(" ")
        if number.isdecimal() and name in self.entries:
            return f"{self.entries[name]} {number}"
        if "\n" in text and all(lines := [self.find(line) for line in text.split("\n")]):
            return "\n".join(map(str, lines))
        return self._filled(text, lambda blank: self._filled(blank, self._name) or blank)

    def _filled(self, text: str, translate: Callable[[str], str]) -> str | None:
        """What fills a blank may itself be a passage, with names in blanks of its own."""
        if text in self.entries:
            return self.entries[text]
        for parts, translation in self._templates:
            if (blanks := _blanks_in(text, parts)) is not None:
                return fill(translation, {k: translate(v) for k, v in blanks.items()})
        return None

    def _name(self, text: str) -> str:
        return self.entries.get(text, text)


def fill(template: str, blanks: Mapping[str, str]) -> str:
    """A passage with these blanks filled in. Other braces are left as they are."""
    return BLANK.sub(lambda found: blanks.get(found[1], found[0]), template)


def _blanks_in(text: str, parts: list[str]) -> dict[str, str] | None:
    """What fills each blank, if `text` is made of these fixed parts and blanks in turn."""
    if not (text.startswith(parts[0]) and text.endswith(parts[-1])):
        return None
    blanks, at = {}, len(parts[0])
    for n in range(1, len(parts), 2):
        last = n == len(parts) - 2
        end = len(text) - len(parts[-1]) if last else text.find(parts[n + 1], at + 1)
        if end <= at:
            return None
        blanks[parts[n]], at = text[at:end], end + len(parts[n + 1])
    return blanks


@dataclass(frozen=True, eq=False)
class Language:
    """`code` is as browsers give it, such as `pt-BR`, and `locale` is Babel's name for it.

    `messages` has the forms of each entry of a gettext catalogue, and `plural` picks among them.
    With `marks`, a passage that is in another language says so, for a browser.
    """

    code: str
    locale: str
    messages: Mapping[str, tuple[str, ...]] = field(default_factory=dict, repr=False)
    plural: str = "n != 1"
    passages: Phrasebook = field(default=Phrasebook({}), repr=False)
    marks: bool = False

    def form_for(self, n: int) -> int:
        """Which form of a message goes with this count."""
        return int(_plural_rule(self.plural)(n))


ENGLISH = Language("en", "en_GB")

READER: ContextVar[Language] = ContextVar("reader", default=ENGLISH)
"""The language of whoever is being written to."""


@contextmanager
def reading(language: Language) -> Iterator[None]:
    """Within the block, messages become sentences in this language."""
    token = READER.set(language)
    try:
        yield
    finally:
        READER.reset(token)
