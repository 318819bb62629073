"""Bring each language's PO files up to date with the code and the built-in packs.

python -m scripts.catalogues              # every language
python -m scripts.catalogues it           # one language, new or not
python -m scripts.catalogues it afterdamp # and begin the stories of these packs
"""

import sys
from collections.abc import Iterator
from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po
from msgspec import Struct
from msgspec.structs import asdict

import dreamtable
from dreamtable import locale, packs
from dreamtable.catalogue import GAMES
from dreamtable.core.language import BLANK
from dreamtable.core.passages import Passage

PACKAGE = Path(dreamtable.__file__).parent
BASICS = "basics.po"
KEYWORDS = {
    "msg": None,
    "rich": None,
    "plural": (1, 2),
    "msg_as": ((1, "c"), 2),
    "msgAs": ((1, "c"), 2),
}
_KINDS = {".py": "python", ".js": "javascript"}
_UNGENDERED = "the {dreamer}"
_NOTES = {
    "nooks": "It is the {nook} of “{nook} you find {clue}”.",
    "clues.found": "It is the {clue} of “{nook} you find {clue}”.",
}
_HEADER = "# Dreamtable. Translated by a language model, and not checked by native speakers."


def templates() -> dict[str, Catalog]:
    """What there is to translate, by the name of the file that holds it."""
    made = {locale.MESSAGES: Catalog(), BASICS: Catalog()}
    for file in sorted(PACKAGE.rglob("*.*")):
        if file.suffix in _KINDS and file.parent.name != "built":
            _extract(file, made[locale.MESSAGES])
    names = [name for game in GAMES for name in packs.builtin_names(game)]
    # A passage that several files have is translated in the first.
    seen: set[str] = set()
    for basic in (True, False):
        for name in names:
            pack = packs.builtin(name)
            into = made[BASICS] if basic else made.setdefault(f"{name}.po", Catalog())
            for key, text in passages(pack):
                if text not in seen and (key[0] in getattr(pack, "basics", ())) == basic:
                    seen.add(text)
                    where = f"{name}: {'.'.join(key)}"
                    notes = (note for end, note in _NOTES.items() if where.endswith(end))
                    into.add(text, auto_comments=[where, *notes])
    return made


def faults(folder: Path, wanted: dict[str, Catalog]) -> Iterator[str]:
    """Whatever is missing from a language, or would not fill in as the original does."""
    for name, template in wanted.items():
        if not (folder / name).exists():
            if name in (locale.MESSAGES, BASICS):
                yield f"{folder.name} has no {name}"
            continue
        own = locale.read(folder / name)
        done = {locale.key_of(entry): (entry, forms) for entry, forms in locale.translated(own)}
        for entry in filter(lambda entry: entry.id, template):
            where = f"{folder.name}/{name}: {entry.id!r}"
            if locale.key_of(entry) not in done:
                yield f"{where} is not translated"
                continue
            found, forms = done[locale.key_of(entry)]
            if _files(found) != _files(entry):
                yield f"{where} has moved: run `make messages`"
            if len(forms) != (own.num_plurals if entry.pluralizable else 1):
                yield f"{where} has the wrong number of forms"
            if not all(_same_blanks(entry.id, form) for form in forms):
                yield f"{where} has the wrong blanks"


def update(folder: Path, wanted: dict[str, Catalog], begun: list[str]) -> None:
    """Add new entries and drop old ones. A translation follows its passage from file to file."""
    folder.mkdir(exist_ok=True)
    had = {file.name: locale.read(file) for file in folder.glob("*.po")}
    prose = {each.id: each for name in had if name != locale.MESSAGES for each in had[name]}
    messages = {locale.key_of(each): each for each in had.get(locale.MESSAGES, ())}
    for name in {locale.MESSAGES, BASICS, *had, *(f"{pack}.po" for pack in begun)}:
        made = Catalog(folder.name, header_comment=_HEADER, project="Dreamtable", fuzzy=False)
        for entry in filter(lambda entry: entry.id, deepcopy(list(wanted[name]))):
            old = (messages if name == locale.MESSAGES else prose).get(locale.key_of(entry))
            if old and old.pluralizable == entry.pluralizable:
                entry.string, entry.user_comments = old.string, old.user_comments
                entry.flags |= old.flags & {"fuzzy"}
            entry.flags -= {"python-format"}
            made[entry.id] = entry
        save(made, folder / name)


def save(catalogue: Catalog, file: Path) -> None:
    """Write a PO file with nothing that changes by itself, such as a date or a line number."""
    out = BytesIO()
    write_po(out, catalogue, width=100, include_lineno=False)
    unfilled = (b'"POT-', b'"PO-Rev', b'"Last-', b'"Language-Team', b'"Report-', b'"Generated-')
    lines = out.getvalue().rstrip().splitlines()
    file.write_bytes(b"".join(line + b"\n" for line in lines if not line.startswith(unfilled)))


def _extract(file: Path, into: Catalog) -> None:
    options = {"template_string": False, "parse_template_string": True, "jsx": False}
    found = extract_from_file(_KINDS[file.suffix], file, KEYWORDS, ["Translators:"], options, True)
    for _, id, comments, context in found:
        where = [(file.relative_to(PACKAGE).as_posix(), 0)]
        if (other := into.get(id, context)) and other.id != id:
            raise ValueError(f"{file}: {id!r} would share an entry with {other.id!r}")
        into.add(id, locations=where, auto_comments=comments, context=context)


def passages(value: object, key: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each piece of prose in a pack or a part of one, with its keys."""
    if isinstance(value, Passage):
        yield key, str(value)
    elif isinstance(value, Struct | dict):
        for name, each in (value if isinstance(value, dict) else asdict(value)).items():
            yield from passages(each, (*key, str(name)))
    elif isinstance(value, tuple | list):
        for each in value:
            yield from passages(each, key)


def _files(entry) -> set[str]:
    return {file for file, _ in entry.locations}


def _same_blanks(id: str | tuple[str, ...], form: str) -> bool:
    """A plural may spell its count out. A pack's noun has no known gender, so it may be dropped."""
    originals = [id] if isinstance(id, str) else id
    optional = set() if isinstance(id, str) else {"n"}
    if _UNGENDERED in originals[0].lower():
        optional.add("dreamer")
    known = [set(BLANK.findall(each)) - optional for each in originals]
    stray = BLANK.sub("", form).count("{") > BLANK.sub("", originals[0]).count("{")
    return not stray and set(BLANK.findall(form)) - optional in known


if __name__ == "__main__":
    code, *begun = sys.argv[1:] or [""]
    chosen = [PACKAGE / "locale" / code.replace("-", "_")] if code else locale.folders().values()
    wanted = templates()
    for folder in chosen:
        update(folder, wanted, begun)
        print(f"{folder.name}: {sum(1 for _ in faults(folder, wanted))} to do")
