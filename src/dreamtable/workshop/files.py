"""A draft to and from a pack file, finished or not."""

from typing import Any

from msgspec import json

from dreamtable import packs
from dreamtable.packs.documents import Document, parse
from dreamtable.packs.extending import extended
from dreamtable.packs.loading import base_of, builtin_document, pack_from
from dreamtable.packs.problems import BadPack, Problem
from dreamtable.packs.writing import as_toml
from dreamtable.workshop.parts import Parts, differences, document_of, keeps_order, same
from dreamtable.workshop.shapes import Shape, shape_of, walk


def written(game: str, whole: Document) -> str:
    """The pack file for a whole pack. It extends the nearest built-in, and says what differs."""
    files = (_extending(game, name, whole) for name in packs.builtin_names(game))
    return as_toml(min(files, key=lambda file: len(json.encode(file))))


def read(game: str, text: str, filename: str) -> tuple[Document, Parts]:
    """The whole pack in anyone's file, and the parts that differ from the built-in it extends.

    It may be unfinished, to be mended in the workshop, but all of it must have a place in a form.
    """
    own = parse(text, filename)
    shape, base = shape_of(game), base_of(own, filename, game)[1]
    try:
        whole = document_of(pack_from(own, filename, game)[1])
    except BadPack:
        problems: list[Problem] = []
        whole = extended(builtin_document(base), own, problems)
        if problems or not all(found for _, found, _ in walk(shape, whole, ())):
            raise
        # What the file leaves alone is spelt as a stored pack spells it, so it is no change.
        whole = _respelt(whole, builtin_document(base), document_of(packs.builtin(base)))
    return whole, differences(shape, document_of(packs.builtin(base)), whole)


def _respelt(value: Any, as_written: Any, as_stored: Any) -> Any:
    if value is as_written:
        return as_stored
    if not (isinstance(value, dict) and isinstance(as_written, dict) and as_stored):
        return value
    inner = {
        key: _respelt(each, as_written.get(key), as_stored.get(key)) for key, each in value.items()
    }
    return {key: each for key, each in inner.items() if each is not None}


def _extending(game: str, name: str, whole: Document) -> Document:
    stored = document_of(packs.builtin(name))
    own, drop = _changes(shape_of(game), builtin_document(name), stored, whole)
    return {"game": game, "extends": name, **own, **({"drop": drop} if drop else {})}


def _changes(
    shape: Shape, as_written: Document, old: Document, new: Document
) -> tuple[Document, Document]:
    """What to write and what to drop. Only what the built-in has written can be dropped."""
    own: Document = {}
    drop: Document = {key: True for key in old if key not in new and key in as_written}
    for key, value in new.items():
        before, inner = old.get(key), shape.inner(key)
        if same(before, value):
            continue
        inner = inner and inner.holding(value)
        merges = isinstance(value, dict) and isinstance(as_written.get(key), dict)
        if (
            merges
            and inner
            and before
            and (inner.kind == "part" or _in_order(inner, before, value))
        ):
            changed, dropped = _changes(inner, as_written[key], before, value)
            own |= {key: changed} if changed else {}
            drop |= {key: dropped} if dropped else {}
        else:
            own[key] = value
            drop |= {key: True} if merges else {}
    return own, drop


def _in_order(shape: Shape, old: Document, new: Document) -> bool:
    return shape.kind == "table" and keeps_order(old, new)
