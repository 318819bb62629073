"""The translations that one page's script needs, which are sent inside the page."""

from functools import cache
from pathlib import Path

from msgspec import json

from dreamtable import locale
from dreamtable.core.language import ENGLISH, Language

_SOURCES = Path(__file__).parents[2] / "web" / "built" / "sources.json"
_COUNTS = (*range(112), 1_000_000)


@cache
def page_messages(language: Language, bundle: str) -> str:
    """JSON that is safe inside a script element."""
    messages: dict[str, object] = {}
    if language is not ENGLISH:
        files = set(json.decode(_SOURCES.read_bytes())[bundle])
        for entry, forms in locale.translated(locale.catalogue(language.code)):
            if any(file in files for file, _ in entry.locations):
                key = locale.key_of(entry)
                messages[key] = _by_category(language, forms) if entry.pluralizable else forms[0]
    page = json.encode({"languages": locale.names(), "messages": messages})
    return page.decode().replace("<", "\\u003c")


def _by_category(language: Language, forms: tuple[str, ...]) -> dict[str, str]:
    """gettext numbers its plural forms, and `Intl` names them."""
    return {name: forms[language.form_for(n)] for name, n in _examples(language.locale).items()}


@cache
def _examples(name: str) -> dict[str, int]:
    from babel import Locale

    category = Locale.parse(name).plural_form
    return {category(n): n for n in _COUNTS}
