"""The warning, before play, that a pack is not in its reader's language."""

from typing import Any

from dreamtable.core.language import Language
from dreamtable.core.message import Formatted, Text, msg
from dreamtable.core.passages import Source, source_of


def untranslated(pack: Any) -> Text:
    """Empty for a reader who can have all of it."""
    return Formatted(_warning, source_of(pack))


def _warning(language: Language, source: Source) -> str:
    if not (other := source.lacks(language)):
        return ""
    from babel import Locale

    names = Locale.parse(language.locale).languages
    return msg(
        "Some of this table's story has not been translated. You will see it in {language}.",
        language=names.get(other.partition("-")[0], other),
    ).render(language)
