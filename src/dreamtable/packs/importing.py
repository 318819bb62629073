"""Making a pack from spreadsheets of oracle lists or of foes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import reduce
from hashlib import sha256
from typing import Any

from msgspec import Struct

from dreamtable.core.text import counted, quoted
from dreamtable.packs.documents import Document
from dreamtable.packs.extending import merged
from dreamtable.packs.loading import builtin_document, game_of, pack_from
from dreamtable.packs.problems import BadPack, Problem
from dreamtable.packs.sheets import Sheet, read_sheet, spelling

# Each column's key in the pack, and its other headings. A key's own spelling is always one.
_ORACLES = {
    "apparitions": ("apparition",),
    "triggers": ("trigger",),
    **{
        f"key_phrases.{name}": (name, letter, f"{letter} {name}", f"key phrase {name}")
        for name, letter in {"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ"}.items()
    },
}
_FOES = {
    "name": ("foe", "foes"),
    "id": (),
    "tier": (),
    "look": ("looks",),
    "want": ("wants",),
    "tell": (),
    "way_past.text": ("way past",),
    "way_past.attribute": ("attribute",),
    "behaviour.text": ("behaviour", "behavior"),
    "behaviour.targets": ("targets",),
    "behaviour.flees": ("flees",),
    "hostile": (),
}
_KEYS = {
    spelling(heading): key
    for key, others in (_ORACLES | _FOES).items()
    for heading in (key, *others)
}
_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0"), False
)


class Imported(Struct, frozen=True):
    """A sound pack's own keys, and a line on each thing that was taken or passed over."""

    document: Document
    report: tuple[str, ...]


def import_sheets(
    files: Sequence[tuple[str, str]], extends: str | None = None, add: bool = False
) -> Imported:
    """A pack from CSV files, each a name and its text. With `add`, lists join the inherited."""
    sheets = [(name, read_sheet(text, name, _KEYS)) for name, text in files]
    games = [_game_for(sheet, name) for name, sheet in sheets]
    base = extends or games[0]
    document: Document = {"game": game_of(base), "extends": base}
    report: list[str] = []
    for (name, sheet), game in zip(sheets, games, strict=True):
        if game != document["game"]:
            cause = f"is for {game}, but the pack is for {document['game']}."
            raise BadPack(name, [Problem("", cause)])
        if game == "dreamscapes":
            document = _with_foes(document, sheet, name, report)
        else:
            document = _with_oracles(document, sheet, name, add, report)
        report += [f"{name}: passed over {what}" for what in sheet.passed_over]
    return Imported(document, tuple(report))


def _game_for(sheet: Sheet, filename: str) -> str:
    if all(key in _ORACLES for key in sheet.columns):
        return "tears-in-rain"
    if any(key in _ORACLES for key in sheet.columns):
        raise BadPack(filename, [Problem("", "mixes oracle lists and foes. Save a file of each.")])
    return "dreamscapes"


def _with_oracles(
    document: Document, sheet: Sheet, filename: str, add: bool, report: list[str]
) -> Document:
    rows: dict[str, str] = {}
    for column in sheet.columns:
        key = f"add.{column}" if add else column
        before = _at(document, key) or []
        inherited = _at(builtin_document(document["extends"]), column) if add else []
        filled = [(number, cells[column]) for number, cells in sheet.rows if column in cells]
        if not filled:
            report.append(f"{filename}: passed over {column}, which is empty")
            continue
        document = merged(document, _nested(key, before + [entry for _, entry in filled]))
        for place, (number, _) in enumerate(filled, len(inherited) + len(before) + 1):
            rows[f"{column}[{place}]"] = f"row {number}, {column}"
        effect = "added to" if add else "in place of"
        count = counted(len(filled), "entry", "entries")
        report.append(f"{filename}: {count} {effect} the inherited {column}")
    _check(document, filename, rows)
    return document


def _with_foes(document: Document, sheet: Sheet, filename: str, report: list[str]) -> Document:
    inherited = builtin_document(document["extends"])["foes"]
    ids = {foe["name"].casefold(): id for id, foe in inherited.items()}
    foes, rows, problems = dict(document.get("foes", {})), {}, []
    for number, cells in sheet.rows:
        name = cells.get("name", "")
        id = cells.get("id") or ids.get(name.casefold()) or _id_from(name)
        if not name and "id" not in cells:
            problems.append(Problem(f"row {number}", "has no name."))
        elif id in foes:
            cause = f"{quoted(name or id)} is there already. A second needs its own “id” column."
            problems.append(Problem(f"row {number}", cause))
        foes[id] = reduce(merged, _foe_parts(cells), {"way_past": {}, "behaviour": {}})
        rows[f"foes.{id}"] = f"row {number}"
        rows |= {f"foes.{id}.{key}": f"row {number}, {_heading(key)}" for key in _FOES}
        if id in inherited:
            report.append(f"{filename}: row {number} changes the inherited foe {id}")
    if problems:
        raise BadPack(filename, problems)
    report.append(f"{filename}: {counted(len(sheet.rows), 'foe')}")
    document = {**document, "foes": foes}
    _check(document, filename, rows)
    return document


def _foe_parts(cells: dict[str, str]) -> Iterator[Document]:
    for key, cell in cells.items():
        if key == "hostile":
            yield {key: _YES_OR_NO.get(cell.casefold(), cell)}
        elif key in ("way_past.attribute", "behaviour.targets", "behaviour.flees"):
            yield _nested(key, spelling(cell).replace(" ", "_"))
        elif key != "id":
            yield _nested(key, cell.casefold() if key == "tier" else cell)


def _id_from(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    # A name in another script may leave no letters, or only its number.
    if not re.search("[a-z]", plain):
        return f"foe-{sha256(name.casefold().encode()).hexdigest()[:6]}"
    return "-".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:40]


def _heading(key: str) -> str:
    return key.removesuffix(".text").rpartition(".")[2].replace("_", " ")


def _check(document: Document, filename: str, rows: dict[str, str]) -> None:
    """Refuse what is not a pack, pointing at the sheet's rows instead of the pack's keys."""
    try:
        pack_from(document, filename)
    except BadPack as bad:
        problems = (_in_the_sheet(problem, rows) for problem in bad.problems)
        raise BadPack(filename, problems) from None


def _in_the_sheet(problem: Problem, rows: dict[str, str]) -> Problem:
    if problem.key not in rows:
        return problem
    return Problem(
        rows[problem.key], re.sub(r"It must be (text|a short).*", "", problem.cause).strip()
    )


def _nested(key: str, value: object) -> Document:
    first, _, rest = key.partition(".")
    return {first: _nested(rest, value) if rest else value}


def _at(document: Document, key: str) -> Any:
    return reduce(lambda table, step: table.get(step, {}), key.split("."), document)
