"""A draft is the parts of a pack that differ from the table's: a mission, a foe, the title.

A part is named by its key, or by `key/id` in a table of named things. None means taken out.
"""

from collections.abc import Container, Mapping
from typing import Any

from msgspec import Struct, json

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.packs.documents import DEEPEST, Document
from dreamtable.workshop.guide import Path
from dreamtable.workshop.shapes import Shape, walk

Parts = dict[str, Any]

_LONG = 4_000


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    """Put `value` at `path`, or with null take out what is there. A list is sent whole."""

    path: tuple[str, ...]
    value: Any = None


def document_of(value: object) -> Any:
    """A pack, or any of it, as plain tables and lists. As in TOML, there are no nulls."""
    return _without_nulls(json.decode(json.encode(value, enc_hook=str)))


def differences(shape: Shape, old: Document, new: Document, ordered: Container[str] = ()) -> Parts:
    """The parts that would make one pack of another.

    A table that is `ordered`, and whose order has changed, is one part.
    """
    parts: Parts = {}
    for key, field in shape.fields.items():
        before, after = old.get(key), new.get(key)
        if field.kind == "table" and (key not in ordered or keeps_order(before or {}, after or {})):
            before, after = before or {}, after or {}
            changed = (id for id in before | after if not same(before.get(id), after.get(id)))
            parts |= {f"{key}/{id}": after.get(id) for id in changed}
        elif not same(before, after):
            parts[key] = after
    return parts


def same(one: object, other: object) -> bool:
    """Order counts: it numbers a mission's places."""
    return one == other and json.encode(one) == json.encode(other)


def keeps_order(old: Document, new: Document) -> bool:
    """Whether `new` is in the order that laying it over `old` would give."""
    return [id for id in old | new if id in new] == list(new)


def overlaid(document: Document, parts: Parts) -> Document:
    """A pack with a draft's parts in place."""
    for name, value in parts.items():
        document = _put(document, path_of(name), value)
    return document


def path_of(part: str) -> tuple[str, ...]:
    """Where a part lies in its pack."""
    return tuple(part.split("/", 1))


def part_at(parts: Parts, path: Path) -> str | None:
    """The one of these parts that holds a path."""
    names = ("/".join(map(str, path[:depth])) for depth in (2, 1))
    return next((name for name in names if name in parts), None)


def edited(shape: Shape, document: Document, edits: list[Edit]) -> Document:
    """A pack after some edits, which may leave it unfinished but must fit its schema."""
    for edit in edits:
        if not _fits(shape, edit):
            text = msg("A pack has no place for that at `{key}`.", key=".".join(edit.path)[:200])
            raise Refusal("bad_value", text)
        document = _put(document, edit.path, edit.value)
    return document


def packed(parts: Parts) -> bytes:
    """A draft for storing. Pictures go first, so that typing never moves them on the disk."""
    long: list[str] = []

    def lifted(value: Any) -> Any:
        if isinstance(value, str) and len(value) > _LONG:
            long.append(value)
            return {"": [None, len(long) - 1]}
        return _mapped(lifted, value)

    rest = lifted(parts)
    return json.encode([long, rest]) if parts else b""


def unpacked(body: bytes) -> Parts:
    """A stored draft."""

    def lowered(value: Any) -> Any:
        match value:
            case {"": [None, int(index)]}:
                return long[index]
        return _mapped(lowered, value)

    long, rest = json.decode(body) if body else ([], {})
    return dict(lowered(rest))


def with_images(value: Any, images: Mapping[str, str]) -> Any:
    """Parts whose pictures have their `data` in place of a table's `id`."""
    match value:
        case {"id": str(id), "alt": alt} if id in images:
            return {"alt": alt, "data": images[id]}
    return _mapped(lambda inner: with_images(inner, images), value)


def _fits(shape: Shape, edit: Edit) -> bool:
    inner: Shape | None = shape
    for step in edit.path:
        table = inner and inner.holding({})
        inner = table and table.inner(step)
    if inner is None or not 0 < len(edit.path) <= DEEPEST:
        return False
    return edit.value is None or all(found for _, found, _ in walk(inner, edit.value, ()))


def _put(table: Any, path: tuple[str, ...], value: Any) -> Document:
    table, step = dict(table) if isinstance(table, dict) else {}, path[0]
    if len(path) > 1:
        if value is not None or step in table:
            table[step] = _put(table.get(step), path[1:], value)
    elif value is None:
        table.pop(step, None)
    else:
        table[step] = value
    return dict(table)


def _mapped(change: Any, value: Any) -> Any:
    if isinstance(value, dict):
        return {key: change(inner) for key, inner in value.items()}
    return [change(inner) for inner in value] if isinstance(value, list) else value


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        value = {key: inner for key, inner in value.items() if inner is not None}
    return _mapped(_without_nulls, value)
