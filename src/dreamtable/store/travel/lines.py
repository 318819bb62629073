"""The file's format: gzipped JSON, one object a line. Its tags and fields are a stored format.

It is not SQLite, as a backup is, because it comes from strangers: lines can be counted and
measured before any is parsed.
"""

from typing import Annotated

from msgspec import Meta, Raw, Struct

FORMAT = "dreamtable-campaign"
VERSION = 1

Seat = Annotated[str, Meta(pattern=r"\As[1-9][0-9]{0,5}\Z")]
Short = Annotated[str, Meta(max_length=64)]


class Cover(Struct, tag="cover"):
    """The first line. `seat` saved it, and `origin` salts the hashes of the `return_words`."""

    format: Short
    version: int
    table_format: int
    game: Short
    pack: Short
    origin: Annotated[str, Meta(pattern=r"\A[0-9a-f]{1,64}\Z")]
    seat: Seat
    return_words: dict[Seat, Annotated[bytes, Meta(max_length=64)]]


class Pack(Struct, tag="pack"):
    """A pack that the table has used, exactly as it is stored."""

    body: str


class Move(Struct, tag="move"):
    """`words` is null if it had none, or they were erased or left out."""

    seat: Seat | None
    at: Annotated[int, Meta(ge=0)]
    events: Raw
    words: list[str] | None


class Image(Struct, tag="image"):
    """A picture that `seat` showed, or brought `in_pack`."""

    seat: Seat
    in_pack: bool
    data: bytes


class Draft(Struct, tag="draft"):
    """A seat's work in the workshop."""

    seat: Seat
    body: str


Line = Pack | Move | Image | Draft
"""Any line after the cover. Packs come before moves."""
