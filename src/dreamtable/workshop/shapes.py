"""A pack's schema as the browser draws it, so that a new key gets a form with no more code."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, get_args

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import replace

from dreamtable.catalogue import game_named
from dreamtable.core.message import Text, msg
from dreamtable.core.pictures import Picture
from dreamtable.core.topics import Topic, label_of
from dreamtable.workshop.guide import About, Guide, Path, guide_of

Kind = Literal["text", "number", "flag", "choice", "list", "table", "part", "either", "picture"]
_HOLDS: dict[Kind, type | tuple[type, ...]] = {
    "text": str,
    "number": (int, float),
    "flag": bool,
    "choice": (str, int),
    "list": list,
    "table": dict,
    "part": dict,
    "picture": dict,
}
_TOPICS = get_args(Topic)
_COMMON = {
    "title": About(msg("Title")),
    "name": About(msg("Name")),
    "text": About(msg("Text")),
    "credit": About(msg("Credit"), msg("Who wrote it. This is printed on the handouts.")),
    "picture": About(msg("Picture")),
    "alt": About(msg("What it shows")),
    "house_rules": About(msg("House rules")),
    "HouseRule.text": About(msg("The rule"), msg("People keep it. The app does not enforce it.")),
    "topics": About(msg("Topics"), msg("A table that rules one of these out will not meet this.")),
}


class Shape(Struct, frozen=True, omit_defaults=True):
    """One value of a pack.

    A `part` has fixed `fields`. A `table` has any number of `item`s under keys shaped as `keys`.
    `either` is one of its `options`. `least` and `most` bound a number, a length or a count.
    """

    kind: Kind
    label: Text = ""
    hint: Text = ""
    required: bool = False
    default: Any = None
    least: int | None = None
    most: int | None = None
    names: str = ""
    rolls: bool = False
    is_id: bool = False
    choices: list[tuple[str | int, Text]] = []
    fields: dict[str, "Shape"] = {}
    keys: "Shape | None" = None
    item: "Shape | None" = None
    options: list["Shape"] = []

    def holding(self, value: object) -> "Shape | None":
        """This shape, or the option of it, that is for a value of this type."""
        shapes = self.options or [self]
        return next((each for each in shapes if isinstance(value, _HOLDS[each.kind])), None)

    def inner(self, step: str | int) -> "Shape | None":
        """The shape of what is under a key, or at an index."""
        return self.item or self.fields.get(str(step))


@cache
def shape_of(game: str) -> Shape:
    """A whole pack of this game."""
    return _shape(inspect.type_info(game_named(game).pack_type), "", guide_of(game))


def walk(shape: Shape | None, value: Any, path: Path) -> Iterator[tuple[Path, Shape | None, Any]]:
    """A value and all that is in it. What has no place in the schema comes with no shape."""
    shape = shape and shape.holding(value)
    yield path, shape, value
    if shape and isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from walk(shape.inner(step), inner, (*path, step))


def _shape(info: inspect.Type, key: str, guide: Guide) -> Shape:
    match info:
        case inspect.Metadata():
            told = info.extra_json_schema or {}
            shape = _shape(info.type, key, guide)
            hint = "" if shape.is_id else told.get("description", "")
            return replace(shape, label=told.get("title", ""), hint=hint)
        case inspect.UnionType():
            kinds = (each for each in info.types if not isinstance(each, inspect.NoneType))
            first, *rest = (_shape(each, key, guide) for each in kinds)
            return Shape("either", options=[first, *rest]) if rest else first
        case inspect.BoolType():
            return Shape("flag")
        case inspect.IntType():
            return Shape("number", least=info.ge, most=info.le)
        case inspect.FloatType():
            return Shape("number")
        case inspect.LiteralType():
            values: tuple[Any, ...] = _TOPICS if set(info.values) == set(_TOPICS) else info.values
            return Shape("choice", choices=[(each, _choice(each, key, guide)) for each in values])
        case inspect.TupleType(item_types=items):
            return Shape(
                "list", least=len(items), most=len(items), item=_shape(items[0], key, guide)
            )
        case inspect.CollectionType():
            item = _shape(info.item_type, key, guide)
            return Shape("list", least=info.min_length, most=info.max_length, item=item)
        case inspect.DictType():
            keys, item = _shape(info.key_type, key, guide), _shape(info.value_type, key, guide)
            return Shape("table", least=info.min_length, most=info.max_length, keys=keys, item=item)
        case inspect.StructType():
            fields = {each.encode_name: _field(info.cls, each, guide) for each in info.fields}
            return Shape("picture" if info.cls is Picture else "part", fields=fields)
        case inspect.StrType(pattern=str(pattern)) if "[a-z0-9" in pattern:
            return Shape("text", most=40, is_id=True)
    return Shape("text", most=getattr(info, "max_length", None))


def _field(owner: type, field: inspect.Field, guide: Guide) -> Shape:
    key = field.encode_name
    shape, known = _shape(field.type, key, guide), {**_COMMON, **guide.about}
    names = (*(f"{each.__name__}.{key}" for each in owner.__mro__), key)
    unnamed = About(shape.label or _spelt(key), shape.hint or _documented(owner, key))
    about = next((known[name] for name in names if name in known), unnamed)
    plain = field.default is not NODEFAULT and isinstance(field.default, str | int)
    return replace(
        shape,
        label=about.label,
        hint=about.hint or shape.hint,
        names=about.names,
        rolls=about.rolls,
        required=field.required,
        default=field.default if plain and field.default != "" else None,
    )


def _choice(value: Any, key: str, guide: Guide) -> Text:
    if value in _TOPICS and "topics" in key:
        return label_of(value)
    return guide.choices.get(f"{key}.{value}") or guide.choices.get(value) or _spelt(str(value))


def _spelt(key: str) -> str:
    return re.sub("[_-]", " ", key).capitalize()


def _documented(owner: type, key: str) -> str:
    """The sentence of a struct's docstring that speaks of a key."""
    sentences = re.split(r"(?<=\.) ", " ".join((owner.__doc__ or "").split()))
    found = next((each for each in sentences if f"`{key}`" in each and "|" not in each), "")
    return re.sub(r"`(\w+)`", lambda name: f"“{_spelt(name[1])}”", found)
