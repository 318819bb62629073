"""The blanks in an offer, and the check of what a player filled in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct

from dreamtable.core.message import Text, joined, listed, msg
from dreamtable.core.names import shows, stray_invisible
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import printable, quoted

Value = str | int | bool

NAME_LENGTH = 40
LINE_LENGTH = 200
PROSE_LENGTH = 4000

_NAME = attrgetter("name")


class Choice(Struct, frozen=True, omit_defaults=True, gc=False):
    """One legal value of a choice field."""

    value: str
    label: Text
    hint: Text = ""


class Field(Struct, frozen=True, omit_defaults=True, gc=False):
    """One blank. `default` is what the rules use when it is left out.

    Nobody is asked for a `remembered` one. A client that keeps anything between games fills it
    with the words it has seen under that name in views, the latest last, with spaces between.
    """

    name: str
    type: Literal["choice", "text", "integer", "boolean"]
    label: Text
    required: bool
    choices: tuple[Choice, ...] = ()
    min: int | None = None
    max: int | None = None
    max_length: int | None = None
    multiline: bool = False
    default: Value | None = None
    hint: Text = ""
    remembered: bool = False


def choice(
    name: str,
    label: Text,
    choices: Iterable[Choice],
    *,
    required: bool = True,
    default: str | None = None,
    hint: Text = "",
) -> Field:
    """Pick one of `choices`. A field with a default is never required."""
    required = required and default is None
    return Field(name, "choice", label, required, tuple(choices), default=default, hint=hint)


def text(
    name: str, label: Text, length: int = LINE_LENGTH, *, required: bool = True, hint: Text = ""
) -> Field:
    """Type up to `length` characters. Anything longer than a line may hold line breaks.

    A field called `name` also refuses invisible characters.
    """
    multiline = length > LINE_LENGTH
    return Field(name, "text", label, required, max_length=length, multiline=multiline, hint=hint)


def remembered(name: str, label: Text) -> Field:
    """What a player's device recalls of earlier games."""
    return Field(name, "text", label, False, max_length=PROSE_LENGTH, remembered=True)


def integer(
    name: str,
    label: Text,
    low: int,
    high: int,
    *,
    required: bool = True,
    default: int | None = None,
    hint: Text = "",
) -> Field:
    """A whole number from `low` to `high`, both included."""
    required = required and default is None
    return Field(name, "integer", label, required, min=low, max=high, default=default, hint=hint)


def boolean(name: str, label: Text, *, default: bool = False, hint: Text = "") -> Field:
    """Yes or no."""
    return Field(name, "boolean", label, False, default=default, hint=hint)


def read_values(fields: Sequence[Field], given: Mapping[str, Any]) -> dict[str, Value]:
    """`given`, checked against `fields` and with defaults filled in. Blanks count as left out."""
    names = list(map(_NAME, fields))
    for name in given:
        if name not in names:
            unknown = msg("There is no field {name} here.", name=quoted(name))
            if not names:
                raise _bad(unknown, msg("It takes no values."))
            raise _bad(unknown, msg("It takes {names}.", names=listed(names)))
    values: dict[str, Value] = {}
    for field in fields:
        value = read_value(field, given.get(field.name))
        if value is not None:
            values[field.name] = value
    return values


def read_value(field: Field, raw: object) -> Value | None:
    """One checked value, or the field's default when `raw` is blank."""
    value = None if raw is None or raw == "" else _READERS[field.type](field, raw)
    if value is not None and value != "":
        return value
    if field.required:
        raise _bad(msg("{field} is needed.", field=_called(field)))
    return field.default


def _read_choice(field: Field, raw: object) -> str:
    # A program may well send 60 for "60".
    wanted = str(raw) if type(raw) is int else raw
    for option in field.choices:
        if option.value == wanted:
            return option.value
    legal = [option.value for option in field.choices]
    wrong = msg("{field} cannot be {value} now.", field=_called(field), value=quoted(raw))
    if len(legal) > 8:
        raise _bad(wrong, msg("Choose one of the {number} on offer.", number=len(legal)))
    raise _bad(wrong, msg("Choose {choices}.", choices=listed(legal, "or")))


def _read_text(field: Field, raw: object) -> str:
    if not isinstance(raw, str):
        raise _bad(msg("{field} must be text.", field=_called(field)))
    if field.max_length is not None and len(raw) > field.max_length:
        raise _bad(
            msg(
                "{field} is too long: {length} characters, past the limit of {limit}.",
                field=_called(field),
                length=len(raw),
                limit=field.max_length,
            )
        )
    clean = raw if raw.isprintable() else printable(raw)
    clean = clean.strip() if field.multiline else " ".join(clean.split())
    if field.name == "name" and clean and not clean.isascii():
        _check_name(field, clean)
    return clean


def _check_name(field: Field, name: str) -> None:
    if not shows(name):
        raise _bad(msg("{field} has nothing in it that can be seen.", field=_called(field)))
    if stray := stray_invisible(name):
        raise _bad(
            msg(
                "{field} has an invisible character in it ({code}). Type it out afresh.",
                field=_called(field),
                code="U+" + format(ord(stray), "04X"),
            )
        )


def _read_integer(field: Field, raw: object) -> int:
    assert field.min is not None and field.max is not None
    if type(raw) is not int or not field.min <= raw <= field.max:
        raise _bad(
            msg(
                "{field} must be a whole number from {low} to {high}.",
                field=_called(field),
                low=field.min,
                high=field.max,
            )
        )
    return raw


def _read_boolean(field: Field, raw: object) -> bool:
    if not isinstance(raw, bool):
        raise _bad(msg("{field} must be true or false.", field=_called(field)))
    return raw


def _called(field: Field) -> Text:
    """A person knows a field by its label, and a program by its name."""
    if not field.name or str(field.label).lower() == field.name:
        return field.label
    return msg("{label} ({name})", label=field.label, name=field.name)


def _bad(*complaint: Text) -> Refusal:
    return Refusal("bad_value", joined(*complaint))


_READERS: dict[str, Callable[[Field, object], Value]] = {
    "choice": _read_choice,
    "text": _read_text,
    "integer": _read_integer,
    "boolean": _read_boolean,
}
