"""A made-up language, 40% longer than English, in which no word has a Latin letter."""

import re
from functools import cache

from babel.messages import Catalog

from dreamtable import locale
from dreamtable.core.language import BLANK, Language, Phrasebook
from dreamtable.packs import builtin
from scripts import catalogues

CODE = "el"
"""Babel and `Intl` write its lists and dates with no Latin letter either."""

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_GREEK = "αβςδεφγηιϳκλμνοπϙρστυϋωχψζ"
_SWAP = str.maketrans(_LETTERS + _LETTERS.upper(), _GREEK + _GREEK.upper())
_NOTATION = re.compile(r"\d*d\d+\w*|https?://\S+")
_AGENCY = builtin("dreamscapes")
_READY = [each.name for role in _AGENCY.classes.values() for each in role.ready_made.values()]
_PEOPLE = " ".join([*_READY, *_AGENCY.names.given, *_AGENCY.names.family]).split()
_OURS = ["Dreamtable", "Tears in Rain", "Dreamscapes & Deletions", "Alex Mayo", "Emmy Allen"]
_NAMES = [*_OURS, *_PEOPLE, "Wren", "Ash", "Vesper", "Moth", "API", "PDF", "JSON", "Markdown"]
_NAMED = re.compile("|".join(map(re.escape, sorted(_NAMES, reverse=True))))
_WORD = re.compile(r"[A-Za-z]{2,}")


def made_up(text):
    parts = BLANK.split(text)
    own = [part.translate(_SWAP) for part in parts[::2]]
    extra = round(0.4 * len("".join(own)))
    parts[::2], parts[1::2] = own, [f"{{{name}}}" for name in parts[1::2]]
    return "".join(parts) + (" λορεμ" * extra)[:extra].rstrip()


def english_in(text):
    """The words of this text that were not translated, and are not names."""
    return _WORD.findall(_NAMED.sub("", _NOTATION.sub("", text)))


@cache
def _catalogues():
    made = {}
    for name, template in catalogues.templates().items():
        made[name] = Catalog(CODE, fuzzy=False)
        for entry in filter(lambda entry: entry.id, template):
            forms = tuple(map(made_up, entry.id)) if entry.pluralizable else made_up(entry.id)
            made[name].add(entry.id, forms, entry.locations, context=entry.context)
    return made


def write(folder):
    """Add the language as a translator would: one folder of PO files."""
    (folder / CODE).mkdir(parents=True)
    for name, catalogue in _catalogues().items():
        catalogues.save(catalogue, folder / CODE / name)
    return folder


@cache
def language():
    found = {
        name: {locale.key_of(entry): forms for entry, forms in locale.translated(catalogue)}
        for name, catalogue in _catalogues().items()
    }
    messages = found.pop(locale.MESSAGES)
    passages = {text: forms[0] for each in found.values() for text, forms in each.items()}
    return Language(CODE, CODE, messages, passages=Phrasebook(passages))
