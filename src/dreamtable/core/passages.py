"""A pack's own prose, which is marked so that each reader can have it in their language.

A schema says which of its strings are prose with `Meta(extra=PROSE)`, and an event with `PackText`.
"""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, inspect
from msgspec.structs import force_setattr

from dreamtable.core.language import ENGLISH, Language, Phrasebook

Marked = TypeVar("Marked", bound=Struct)

PROSE = {"prose": True}
PackText = Annotated[str, Meta(extra=PROSE)]

LanguageCode = Annotated[
    str,
    Meta(pattern=r"\A[a-z]{2,3}(-[A-Z]{2})?\Z", description="a language such as es or pt-BR"),
]
Translations = dict[LanguageCode, dict[str, Annotated[str, Meta(min_length=1, max_length=4000)]]]

# Unicode's language tags: invisible, should one ever be shown.
_TAG, _TAG_LETTERS, _TAG_END = "\U000e0001", 0xE0000, "\U000e007f"


class Source:
    """What a pack's passages share: the language that they are in, and its own translations.

    Whatever it has `inherited` from a built-in pack is in English.
    """

    def __init__(
        self,
        language: str,
        translations: Mapping[str, Mapping[str, str]],
        inherited: Collection[str] = (),
    ) -> None:
        self.language, self._translations, self._inherited = language, translations, inherited
        self.passages: dict[str, Passage] = {}
        self._books = {code: Phrasebook(entries) for code, entries in translations.items()}
        self._lacking: dict[str, str] = {}
        self.all_english = language == ENGLISH.code and not translations

    def __reduce__(self) -> tuple[Any, ...]:
        return Source, (self.language, self._translations, self._inherited)

    def language_of(self, text: str) -> str:
        """The language that a passage was written in."""
        return ENGLISH.code if text in self._inherited else self.language

    def translated(self, text: str, language: Language) -> str | None:
        """A passage in this language, if it can be had."""
        spoken = language.code.partition("-")[0]
        own = self._books.get(language.code) or self._books.get(spoken)
        if found := (own and own.find(text)) or language.passages.find(text):
            return found
        return text if spoken == self.language_of(text).partition("-")[0] else None

    def lacks(self, language: Language) -> str:
        """The other language that this reader would meet, if any."""
        if language.code not in self._lacking:
            left = (text for text in self.passages if not self.translated(text, language))
            self._lacking[language.code] = next(map(self.language_of, left), "")
        return self._lacking[language.code]


class Passage(str):
    """A piece of a pack's prose. To the rules, and to `str`, it is the words as written."""

    __slots__ = ("source",)
    source: Source

    def render(self, language: Language) -> str:
        """The words, in this language if they have been translated."""
        text = str(self)
        if language.code == ENGLISH.code and self.source.all_english:
            return text
        if (found := self.source.translated(text, language)) is not None:
            return found
        if not language.marks:
            return text
        tag = "".join(chr(_TAG_LETTERS + ord(letter)) for letter in self.source.language_of(text))
        return f"{_TAG}{tag}{text}{_TAG_END}"


def passage(text: str, source: Source) -> Passage:
    """Prose from this source."""
    if (made := source.passages.get(text)) is None:
        made = Passage(text)
        made.source = source
    return made


def made_from(original: str, text: str) -> str:
    """`text`, which is `original` with its blanks filled in, and so as translatable as that was."""
    return passage(text, original.source) if isinstance(original, Passage) and text else text


def source_of(pack: Any) -> Source:
    """Where a pack's prose comes from."""
    return pack.title.source if isinstance(pack.title, Passage) else _UNMARKED


def mark_pack(pack: Marked, inherited: Collection[str] = ()) -> Marked:
    """Mark the prose of a pack that has just been read."""
    language = getattr(pack, "language", ENGLISH.code)
    source = Source(language, getattr(pack, "translations", {}), inherited)
    return _marked(pack, lambda text: source.passages.setdefault(text, passage(text, source)))


def mark(value: Marked, pack: Any) -> Marked:
    """Mark the prose of an event, or of a part of a pack."""
    if _walker_of(type(value)) is None:
        return value
    source = source_of(pack)
    return _marked(value, lambda text: passage(text, source))


def _marked(value: Marked, change: Callable[[str], str]) -> Marked:
    """Mark what is still plain. That changes no value, so it is done in place."""
    if walk := _walker_of(type(value)):
        walk(value, change)
    return value


_UNMARKED = Source(ENGLISH.code, {})
_Walker = Callable[[Any, Callable[[str], str]], Any]


@cache
def _walker_of(struct: type[Struct]) -> _Walker | None:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    fields = [(each.name, walk) for each in info.fields if (walk := _walker(each.type))]

    def walk_fields(value: Any, change: Callable[[str], str]) -> Any:
        for name, walk in fields:
            force_setattr(value, name, walk(getattr(value, name), change))
        return value

    return walk_fields if fields else None


def _walker(kind: inspect.Type) -> _Walker | None:
    """What reaches the prose in a value of this type, if it can hold any."""
    match kind:
        case inspect.Metadata(extra=extra) if extra and extra.get("prose"):
            return lambda text, change: change(text) if type(text) is str and text else text
        case inspect.Metadata(type=inner):
            return _walker(inner)
        case inspect.StructType(cls=cls) if walk := _walker_of(cls):
            return _only(cls, walk)
        case inspect.VarTupleType(item_type=item) | inspect.ListType(item_type=item):
            return _in_turn([_walker(item)])
        case inspect.TupleType(item_types=items):
            return _in_turn([_walker(item) for item in items])
        case inspect.DictType(value_type=item) if walk := _walker(item):
            return _only(dict, _by_key(walk))
        case inspect.UnionType(types=types):
            return _any_of([walk for walk in map(_walker, types) if walk])
    return None


def _only(kind: type, walk: _Walker) -> _Walker:
    """A value of a union may be of any of its types."""
    return lambda value, change: walk(value, change) if type(value) is kind else value


def _by_key(walk: _Walker) -> _Walker:
    return lambda table, change: {key: walk(each, change) for key, each in table.items()}


def _in_turn(walkers: list[_Walker | None]) -> _Walker | None:
    def walk_items(items: Any, change: Callable[[str], str]) -> Any:
        if type(items) not in (tuple, list):
            return items
        pairs = ((walkers[n % len(walkers)], item) for n, item in enumerate(items))
        return type(items)(walk(item, change) if walk else item for walk, item in pairs)

    return walk_items if any(walkers) else None


def _any_of(walkers: list[_Walker]) -> _Walker | None:
    def walk_each(value: Any, change: Callable[[str], str]) -> Any:
        for walk in walkers:
            value = walk(value, change)
        return value

    return walk_each if walkers else None
