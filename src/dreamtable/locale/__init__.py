"""The languages that can be read. Each is a folder of PO files here, named as gettext names it.

`messages.po` has the product's own words. Every other file has passages of the built-in packs.
"""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from dreamtable.core.language import ENGLISH, Language, Phrasebook

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

MESSAGES = "messages.po"


@cache
def folders() -> dict[str, Path]:
    """Each translation's folder by its code. `DREAMTABLE_LOCALES` names a place with more."""
    places = filter(None, (str(Path(__file__).parent), os.environ.get("DREAMTABLE_LOCALES")))
    found = (file.parent for place in places for file in sorted(Path(place).glob(f"*/{MESSAGES}")))
    return {folder.name.replace("_", "-"): folder for folder in found}


@cache
def names() -> dict[str, str]:
    """Every language, as it calls itself."""
    from babel import Locale

    own = {code: Locale.parse(each.name).display_name or code for code, each in folders().items()}
    return {ENGLISH.code: "English", **{code: n[0].upper() + n[1:] for code, n in own.items()}}


def choose(wanted: Iterable[str]) -> str:
    """The first of these that can be read, or its nearest relation. Failing that, English."""
    codes = (ENGLISH.code, *folders())
    for tag in (each.replace("_", "-").lower() for each in wanted):
        exact = (code for code in codes if code.lower() == tag)
        related = (code for code in codes if code.partition("-")[0] == tag.partition("-")[0])
        if found := next(exact, None) or next(related, None):
            return found
    return ENGLISH.code


def of_this_computer() -> str:
    """The language that the user's locale asks for, read as gettext reads it."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return choose(each.partition(".")[0] for each in next(filter(None, settings), "").split(":"))


@cache
def load(code: str) -> Language:
    """The language with one of `choose`'s codes."""
    if code == ENGLISH.code:
        return ENGLISH
    folder, own = folders()[code], catalogue(code)
    messages = {key_of(entry): forms for entry, forms in translated(own)}
    others = (read(file) for file in sorted(folder.glob("*.po")) if file.name != MESSAGES)
    passages = {key_of(entry): forms[0] for each in others for entry, forms in translated(each)}
    return Language(code, folder.name, messages, own.plural_expr, Phrasebook(passages))


@cache
def marking(language: Language) -> Language:
    """The same language, for a browser."""
    return replace(language, marks=True)


@cache
def catalogue(code: str) -> "Catalog":
    """A language's messages, with the files that use each."""
    return read(folders()[code] / MESSAGES)


def read(file: Path) -> "Catalog":
    """A PO file."""
    from babel.messages.pofile import read_po  # English needs none of Babel's catalogue code.

    with file.open(encoding="utf-8-sig") as lines:
        return read_po(lines, file.parent.name, ignore_obsolete=True)


def translated(entries: "Catalog") -> Iterator[tuple["Message", tuple[str, ...]]]:
    """The entries that are finished, each with its forms."""
    for entry in entries:
        forms = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ())
        if entry.id and forms and all(forms) and not entry.fuzzy:
            yield entry, forms


def key_of(entry: "Message") -> str:
    """An entry's name, as gettext makes it."""
    id = entry.id if isinstance(entry.id, str) else entry.id[0]
    return f"{entry.context}\x04{id}" if entry.context else id
