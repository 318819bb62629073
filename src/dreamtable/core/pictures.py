"""A picture and its text alternative, wherever one is used."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from dreamtable.core.passages import PROSE

Value = TypeVar("Value")

ALT_LENGTH = 300
LONGEST_SIDE = 1600
PICTURE_BYTES = 300_000
"""What any picture is shrunk to."""
FILE_BYTES = 20_000_000
"""The largest file that is taken for shrinking."""
PACK_PICTURE_BYTES = 4_500_000
KEEPSAKE_PICTURE_BYTES = 15_000_000

Alt = Annotated[str, Meta(min_length=1, max_length=ALT_LENGTH, extra=PROSE)]
Encoded = Annotated[str, Meta(max_length=PICTURE_BYTES * 4 // 3)]


class Picture(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`alt` says what it shows, for whoever cannot see it.

    In a pack file, `data` is the image in base64. A table keeps the image apart, under its `id`.
    """

    alt: Alt
    data: Encoded = ""
    id: Annotated[str, Meta(pattern=r"\A([0-9a-f]{32})?\Z")] = ""

    def __post_init__(self) -> None:
        if not self.data and not self.id:
            raise ValueError("a picture needs its `data`")


def picture_id(image: bytes) -> str:
    """The name that an image is kept and fetched under."""
    return sha256(image).hexdigest()[:32]


def with_pictures(value: Value, change: Callable[[Picture], Picture]) -> Value:
    """A pack, or any part of one, with each picture changed. What has none is not copied."""
    changed: Any = value
    if isinstance(value, Picture):
        changed = change(value)
    elif isinstance(value, Struct):
        parts = {name: getattr(value, name) for name in value.__struct_fields__}
        if (new := with_pictures(parts, change)) is not parts:
            changed = replace(value, **new)
    elif isinstance(value, dict):
        new = {key: with_pictures(part, change) for key, part in value.items()}
        if any(new[key] is not part for key, part in value.items()):
            changed = new
    elif isinstance(value, tuple | list):
        items = [with_pictures(part, change) for part in value]
        if any(item is not part for item, part in zip(items, value, strict=True)):
            changed = type(value)(items)
    result: Value = changed
    return result


def pictures_in(value: object) -> list[Picture]:
    """Every picture in a pack, a view or a line's data."""
    found: list[Picture] = []

    def note(picture: Picture) -> Picture:
        found.append(picture)
        return picture

    with_pictures(value, note)
    return found
