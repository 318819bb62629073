"""The product's own words, as values. They become sentences only when a reader is known.

Write each sentence whole, as a literal with named blanks, so that a translator gets all of it:

    msg("{name} puts out the first candle.", name=names[seat])
    plural("{n} bead is left.", "{n} beads are left.", beads)
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat

from dreamtable.core.language import READER, Language
from dreamtable.core.passages import PackText, Passage
from dreamtable.core.text import shortened


class Translatable:
    """Text that depends on its reader. `str` gives it to whoever is reading now."""

    # Most texts go to several seats who read one language, so the latest wording is kept.
    __slots__ = ("_latest",)
    _latest: tuple[Language, str] | None

    def render(self, language: Language) -> str:
        """The words, in this language."""
        latest = self._latest
        if latest is None or latest[0] is not language:
            latest = self._latest = language, self._worded(language)
        return latest[1]

    def _worded(self, language: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.render(READER.get())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self)!r}>"


if TYPE_CHECKING:
    from babel import Locale

    Text = Translatable | str
    """Our words, or someone else's, which are never translated."""
else:
    # On the wire it is always a string, and that is what schemas and decoders must see.
    Text = PackText


class Message(Translatable):
    """A catalogue's entry and what fills its blanks. With a `plural`, `n` picks the form."""

    __slots__ = ("arguments", "context", "id", "plural")

    def __init__(
        self, id: str, arguments: dict[str, Any], plural: str = "", context: str = ""
    ) -> None:
        self.id, self.arguments, self.plural, self.context = id, arguments, plural, context
        self._latest = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.id, self.arguments, self.plural, self.context)

    def _worded(self, language: Language) -> str:
        arguments = self.arguments
        forms = language.messages.get(f"{self.context}\x04{self.id}" if self.context else self.id)
        if not self.plural:
            form = forms[0] if forms else self.id
        elif forms:
            form = forms[language.form_for(arguments["n"])]
        else:
            form = self.id if arguments["n"] == 1 else self.plural
        if not arguments:
            return form
        blanks = arguments.copy()
        for name, value in arguments.items():
            if type(value) not in _PLAIN:
                blanks[name] = render(value, language)
        return form.format_map(blanks)

    def __eq__(self, other: object) -> bool:
        return (
            type(other) is Message
            and self.id == other.id
            and self.arguments == other.arguments
            and self.context == other.context
        )

    def __hash__(self) -> int:
        return hash(self.id)


class Formatted(Translatable):
    """Values that each language writes in its own way, by calling `write(language, *values)`."""

    __slots__ = ("values", "write")

    def __init__(self, write: Callable[..., str], *values: Any) -> None:
        self.write, self.values, self._latest = write, values, None

    def __reduce__(self) -> tuple[Any, ...]:
        return Formatted, (self.write, *self.values)

    def _worded(self, language: Language) -> str:
        return self.write(language, *self.values)

    def __eq__(self, other: object) -> bool:
        return type(other) is Formatted and (self.write, self.values) == (other.write, other.values)

    def __hash__(self) -> int:
        return hash(self.values)


_RENDERED = (Translatable, Passage)
_PLAIN = frozenset({str, int})


def render(value: Any, language: Language) -> Any:
    """Our words, or a pack's, in this language. Anything else is left as it is."""
    if isinstance(value, Translatable):
        # Mostly a part of a longer text, whose own wording is the one worth keeping.
        latest = value._latest
        return latest[1] if latest and latest[0] is language else value._worded(language)
    return value.render(language) if isinstance(value, Passage) else value


def spoken(value: object) -> str:
    """Any text, for whoever is reading now. It is the hook of encoders that write to people."""
    return value.render(READER.get()) if isinstance(value, _RENDERED) else str(value)


def msg(id: str, /, **arguments: object) -> Message:
    """A sentence or a label."""
    return Message(id, arguments) if arguments else _fixed(id)


@cache
def _fixed(id: str) -> Message:
    """Always the same object, so that comparing views passes over it."""
    return Message(id, {})


def plural(one: str, many: str, n: int, /, **arguments: object) -> Message:
    """A sentence that counts something. The count fills `{n}`."""
    return Message(one, {"n": n, **arguments}, many)


def msg_as(context: str, id: str, /, **arguments: object) -> Message:
    """English that has several senses, such as "Rest". `context` tells a translator which."""
    return Message(id, arguments, context=context)


def listed(items: Iterable[Text], last: Literal["and", "or", "comma"] = "and") -> Formatted:
    """A list as prose has it: "Ana, Bo and Cy"."""
    return Formatted(_list, tuple(items), last)


def joined(*texts: Text | None, between: str = " ") -> Formatted:
    """Whole sentences or labels, one after another. Empty ones are left out."""
    return Formatted(_join, tuple(filter(None, texts)), between)


def clipped(text: Text, most: int) -> Formatted:
    """The first `most` characters, with an ellipsis if there are more."""
    return Formatted(_clip, text, most)


def in_sentence(name: Text) -> Formatted:
    """A name that was written as a heading, for the middle of a sentence: "the Boiler"."""
    return Formatted(_lower_article, name)


def number(value: SupportsFloat, places: int = 0) -> Formatted:
    """A number with its reader's separators."""
    return Formatted(_number, round(float(value), places), places)


def percent(share: SupportsFloat) -> Formatted:
    """A share of one, as a whole percentage."""
    return Formatted(_percent, round(float(share), 2))


# Babel takes as long to import as a short command does to run, so it is imported when needed.


@cache
def _locale(name: str) -> "Locale":
    from babel import Locale

    return Locale.parse(name)


def _list(language: Language, items: tuple[Text, ...], last: str) -> str:
    words = [str(render(item, language)) for item in items]
    if last == "comma":
        return ", ".join(words)
    return _list_pattern(language.locale, last, len(words)).format(*words)


@lru_cache(maxsize=256)
def _list_pattern(locale: str, last: str, length: int) -> str:
    from babel.lists import format_list

    return format_list(["{}"] * length, "or" if last == "or" else "standard", _locale(locale))


def _join(language: Language, texts: tuple[Text, ...], between: str) -> str:
    return between.join([render(text, language) for text in texts])


def _clip(language: Language, text: Text, most: int) -> str:
    return shortened(render(text, language), most)


def _lower_article(language: Language, name: Text) -> str:
    first, space, rest = str(render(name, language)).partition(" ")
    articles = msg_as("every article that can begin a name", "The A An").render(language).split()
    return (first.lower() if rest and first in articles else first) + space + rest


def _number(language: Language, value: float, places: int) -> str:
    from babel.numbers import format_decimal

    pattern = "#,##0" + ("." + "0" * places) * bool(places)
    return format_decimal(value, pattern, _locale(language.locale))


def _percent(language: Language, share: float) -> str:
    from babel.numbers import format_percent

    return format_percent(share, locale=_locale(language.locale))
