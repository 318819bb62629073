"""Which parts of a draft can be played, and what stands in the way of the others."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import msgspec

from dreamtable import packs
from dreamtable.catalogue import game_named
from dreamtable.core.message import msg, plural
from dreamtable.core.text import printable
from dreamtable.packs.diagnosis import diagnose
from dreamtable.packs.documents import Document
from dreamtable.packs.problems import MOST_PROBLEMS, Problem
from dreamtable.workshop.guide import Note, Path, guide_of
from dreamtable.workshop.parts import Parts, differences, document_of, overlaid, part_at, path_of
from dreamtable.workshop.shapes import Shape, shape_of, walk

_MOST_NOTES = 500
_MOST_ROUNDS = 10
_STEP = re.compile(r'\[(\d+)\]|"([^"]*)"|([^.\[]+)')


class Reviewed(NamedTuple):
    """`pack` is the table's with every part that is `ready`. `needs` holds the others back."""

    pack: Any
    ready: Parts
    needs: list[Note]


def review(game: str, pack: Any, parts: Parts) -> Reviewed:
    """An unfinished mission holds back nothing but itself, and whatever depends on it."""
    shape, kind, base = shape_of(game), game_named(game).pack_type, document_of(pack)
    ready, needs = {}, []
    for name, value in parts.items():
        path = path_of(name)
        own = shape.fields[path[0]].item if len(path) > 1 else shape.fields[path[0]]
        tidy = tidied(own, value)
        if missing := list(islice(_missing(own, tidy, path), MOST_PROBLEMS)):
            needs += missing
        else:
            ready[name] = tidy
    for _ in range(_MOST_ROUNDS):
        whole = overlaid(base, ready)
        try:
            return Reviewed(msgspec.convert(whole, kind), ready, needs[:_MOST_NOTES])
        except msgspec.ValidationError:
            notes = [_note(each) for each in islice(diagnose(whole, kind), _MOST_NOTES)]
        needs += notes
        blamed = {part_at(ready, note.path) for note in notes} - {None}
        # A fault in a part that nobody has touched comes of taking out something that it names.
        blamed = blamed or {name for name in ready if ready[name] is None} or set(ready)
        ready = {name: value for name, value in ready.items() if name not in blamed}
    return Reviewed(pack, {}, needs[:_MOST_NOTES])


def advice_on(game: str, pack: Any) -> list[Note]:
    """Advice on the parts of a pack that are its writer's own."""
    whole, built_in = document_of(pack), map(packs.builtin, packs.builtin_names(game))
    own = min((differences(shape_of(game), document_of(b), whole) for b in built_in), key=len)
    notes = (note for note in guide_of(game).advice(pack) if part_at(own, note.path))
    return list(islice(notes, _MOST_NOTES))


def tidied(shape: Shape | None, value: Any) -> Any:
    """Without the blank lines and empty boxes that writing leaves behind."""
    shape = shape and shape.holding(value)
    if shape is None:
        return value
    if isinstance(value, str):
        return printable(value).strip()
    if isinstance(value, list):
        items = [tidied(shape.item, each) for each in value]
        fixed = shape.least == shape.most is not None
        return items if fixed else [each for each in items if each != ""]
    if isinstance(value, dict):
        inner = {key: tidied(shape.inner(key), each) for key, each in value.items()}
        return {key: each for key, each in inner.items() if each != ""}
    return value


def _missing(shape: Shape | None, whole: Any, path: Path) -> Iterator[Note]:
    for where, found, value in walk(shape, whole, path):
        if found is None:
            continue
        for key, field in found.fields.items():
            if field.required and key not in value:
                yield Note((*where, key), msg("Play needs this."))
        if value == "":
            yield Note(where, msg("Play needs this."))
        elif isinstance(value, list | dict) and len(value) < (found.least or 0):
            yield Note(where, plural("Play needs one.", "Play needs {n}.", found.least or 0))


def _note(problem: Problem) -> Note:
    steps = (
        int(index) - 1 if index else quoted or bare
        for index, quoted, bare in _STEP.findall(problem.key)
    )
    return Note(tuple(steps), problem.cause)


def whole_draft(game: str, pack: Any, parts: Parts) -> Document:
    """A draft as one pack, finished or not."""
    return dict(tidied(shape_of(game), overlaid(document_of(pack), parts)))
