"""Every reason why a document is not a pack, in a pack writer's words.

msgspec alone decides what is valid, but stops at the first fault. This asks it again about each
part, and says what the part should have been.
"""

import re
from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from dreamtable.core.spelling import nearest, suggestion
from dreamtable.core.text import counted, listing, quoted
from dreamtable.packs.documents import Document
from dreamtable.packs.extending import LOADER_KEYS
from dreamtable.packs.problems import Key, Problem, at

_NAMES_ITS_KEY = re.compile(r"`([^`]+)` (.*)", re.DOTALL)
_AT_THE_TOP = "belongs at the top of the file, above the first [heading]."


def diagnose(document: Document, pack_type: type[Any]) -> Iterator[Problem]:
    """The problems in a whole pack. Rules between parts are tried once the parts are sound."""
    top_keys = (*LOADER_KEYS, *pack_type.__struct_fields__)
    return _problems(document, pack_type, (), top_keys)


def _problems(value: Any, kind: Any, key: Key, top_keys: tuple[str, ...]) -> Iterator[Problem]:
    complaint = _complaint(value, kind)
    if complaint is None:
        return
    kind = _meant(kind, value)
    info = inspect.type_info(kind)
    if fault := _own_fault(value, info):
        yield at(key, fault)
        return
    sound = True
    for problem in _inner_problems(value, kind, key, top_keys):
        sound = False
        yield problem
    if sound:
        yield from (_broken_rule(key, line) for line in complaint.split("\n"))


def _inner_problems(value: Any, kind: Any, key: Key, top: tuple[str, ...]) -> Iterator[Problem]:
    bare = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    parts = get_args(bare)
    if get_origin(bare) is tuple:
        for index, item in enumerate(value):
            part = parts[0] if parts[-1] is ... else parts[index]
            yield from _problems(item, part, (*key, index), top)
    elif get_origin(bare) is dict:
        for name, item in value.items():
            if misplaced := _misplaced(name, value, parts[1], top):
                yield at((*key, name), misplaced)
            else:
                yield from _problems(name, parts[0], (*key, name), top)
                yield from _problems(item, parts[1], (*key, name), top)
    elif isinstance(value, dict):
        yield from _field_problems(value, bare, key, top)


def _field_problems(
    table: Document, kind: Any, key: Key, top: tuple[str, ...]
) -> Iterator[Problem]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    known = list(fields if key else top)
    meant = set()
    for name, value in table.items():
        if name in fields:
            yield from _problems(value, fields[name].type, (*key, name), top)
        else:
            meant.add(nearest(name, known))
            yield at((*key, name), _unknown(name, kind, known, top))
    for name, field in fields.items():
        if field.required and name not in table and name not in meant:
            wanted = _wanted(inspect.type_info(field.type))
            yield at((*key, name), f"is missing. It must be {wanted}.")


def _misplaced(name: str, table: Document, kind: Any, top: tuple[str, ...]) -> str | None:
    """Why a faulty entry in a table of named things may not be meant as a new one at all."""
    item = table[name]
    if _complaint(item, kind) is None:
        return None
    if not isinstance(item, dict):
        return _AT_THE_TOP if name in top else None
    info = _plain(inspect.type_info(kind))
    fields = info.fields if isinstance(info, inspect.StructType) else ()
    needed = [field.encode_name for field in fields if field.required]
    missing = [key for key in needed if key not in item]
    meant = nearest(name, [other for other in table if other != name])
    if meant and len(missing) * 2 > len(needed):
        return f"is new, and lacks {listing(missing)}. Did you mean to change {quoted(meant)}?"
    return None


def _unknown(name: str, kind: Any, known: list[str], top: tuple[str, ...]) -> str:
    if name in top:
        return _AT_THE_TOP
    for field in msgspec.structs.fields(kind):
        if name in getattr(field.type, "__struct_fields__", ()):
            return f"is not a key here. Did you mean {quoted(f'{field.encode_name}.{name}')}?"
    return f"is not a key here.{suggestion(name, known)}"


def _own_fault(value: Any, info: inspect.Type) -> str | None:
    """What is wrong with a value itself, as against what is inside it."""
    match _plain(info), value:
        case inspect.StructType(), dict():
            return None
        case inspect.TupleType(item_types=items), list():
            return _count_fault(len(value), len(items), len(items))
        case (inspect.VarTupleType() as many, list()) | (inspect.DictType() as many, dict()):
            return _count_fault(len(value), many.min_length or 0, many.max_length)
        case inspect.StrType(max_length=int(most)), str() if len(value) > most:
            return f"{quoted(value)} has {len(value)} characters, past the limit of {most}."
        case inspect.VarTupleType(item_type=inspect.StructType()), dict():
            return "may hold several, so give each a heading in double brackets: [[like.this]]."
        case inspect.DictType(), [dict(), *_]:
            return "needs an id for each, in single brackets: [like.this-one], not [[like]]."
        case inspect.StrType(), "":
            return "is empty. Fill it in, or take it out."
        case inspect.LiteralType(values=values), str():
            return f"cannot be {quoted(value)}.{suggestion(value, list(map(str, values)))}"
    return f"must be {_wanted(info)}, not {_shown(value)}."


def _count_fault(count: int, least: int, most: int | None) -> str | None:
    has = f"has {counted(count, 'entry', 'entries')}"
    if count < least:
        return f"{has}, but needs {'' if least == most else 'at least '}{least}."
    if most is not None and count > most:
        return f"{has}, but can have only {most}."
    return None


def _wanted(info: inspect.Type) -> str:
    if isinstance(info, inspect.Metadata) and "description" in (info.extra_json_schema or {}):
        return str((info.extra_json_schema or {})["description"])
    match _plain(info):
        case inspect.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low} to {high}"
        case inspect.IntType():
            return "a whole number"
        case inspect.BoolType():
            return "true or false, without quotes"
        case inspect.LiteralType(values=values):
            return f"one of {', '.join(map(str, values))}"
        case inspect.StrType():
            return "text in quotes"
        case inspect.TupleType() | inspect.VarTupleType():
            return "a list in square brackets"
        case inspect.StructType(fields=fields):
            return f"a table with {', '.join(f.encode_name for f in fields if f.required)}"
    return "a table"


def _shown(value: object) -> str:
    match value:
        case str():
            return f"the text {quoted(value)}"
        case list():
            return "a list"
        case dict():
            return "a table"
    return str(value).lower()


def _broken_rule(key: Key, complaint: str) -> Problem:
    """One line of a game's own complaint, which may begin by naming a key below this one."""
    where = at(key, "").key
    if named := _NAMES_ITS_KEY.fullmatch(complaint):
        where, complaint = f"{where}.{named[1]}".removeprefix("."), named[2]
    return Problem(where, complaint if complaint.endswith((".", "?")) else f"{complaint}.")


def _complaint(value: object, kind: Any) -> str | None:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        return str(error)
    return None


def _meant(kind: Any, value: object) -> Any:
    """The part of a union that a value was aiming at. TOML has no way to write None."""
    if get_origin(kind) not in (Union, UnionType):
        return kind
    parts = [part for part in get_args(kind) if part is not NoneType]
    tables = (part for part in parts if isinstance(inspect.type_info(part), inspect.StructType))
    return next(tables, parts[0]) if isinstance(value, dict) else parts[0]


def _plain(info: inspect.Type) -> inspect.Type:
    return info.type if isinstance(info, inspect.Metadata) else info
