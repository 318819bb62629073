"""A table's images, which are kept apart from its packs and moves so that none stays in memory.

As with moves, a row is only ever overwritten with zeros: see `changes`.
"""

from base64 import b64decode
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from msgspec import json

from dreamtable.catalogue import game_named
from dreamtable.core.events import SeatId
from dreamtable.core.message import msg
from dreamtable.core.pictures import Picture, picture_id, with_pictures
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.store.changes import ADD_PICTURE, NO_PICTURE, Statement
from dreamtable.store.checksums import Damage


class Held(NamedTuple):
    """An image that `seat` showed, or brought `in_pack`."""

    seat: SeatId
    in_pack: bool
    id: str
    size: int


def add(table: int, seat: SeatId, image: bytes, in_pack: bool = False) -> Statement:
    """Keep an image."""
    return Statement(ADD_PICTURE, (table, seat, int(in_pack), picture_id(image), image))


def added_by(statements: Iterable[Statement]) -> list[Held]:
    """The images that these statements keep."""
    rows = (each.values for each in statements if each.sql == ADD_PICTURE)
    return [Held(seat, bool(in_pack), id, len(image)) for _, seat, in_pack, id, image in rows]


def sizes(held: Iterable[Held]) -> Counter[SeatId]:
    """Bytes by seat. An erased image takes its room until the file is compacted."""
    used: Counter[SeatId] = Counter()
    for each in held:
        used[each.seat] += each.size
    return used


def set_apart(game: str, body: bytes, held: Sequence[Held] = ()) -> tuple[bytes, list[bytes]]:
    """A pack's JSON with ids in place of its images, and those of them that are not `held`."""
    if b'{"alt":' not in body:
        return body, []
    known, images = {each.id for each in held if each.in_pack}, []

    def by_id(picture: Picture) -> Picture:
        image = b64decode(picture.data)
        id = picture_id(image) if image else picture.id
        if id not in known:
            if not image:
                text = msg("The picture {alt} has no `data`.", alt=quoted(picture.alt))
                raise Refusal("bad_pack", text)
            known.add(id)
            images.append(image)
        return Picture(picture.alt, id=id)

    pack = json.decode(body, type=game_named(game).pack_type)
    return json.encode(with_pictures(pack, by_id), enc_hook=str), images


def held_by(connection: Connection, table: int) -> list[Held]:
    """What a table holds, without the images themselves."""
    sql = "SELECT seat, in_pack, id, length(image) FROM pictures WHERE table_number = ?"
    return list(map(Held._make, connection.execute(sql, (table,))))


def read(connection: Connection, table: int, ids: Collection[str]) -> dict[str, bytes]:
    """Those of these images that the table has, undamaged."""
    sql = "SELECT CAST(image AS BLOB) FROM pictures WHERE table_number = ? AND id = ?"
    return {
        id: image
        for id in ids
        for (image,) in connection.execute(sql, (table, id))
        if picture_id(image) == id
    }


def copying(source: Connection, table: int, number: int) -> Iterator[Statement]:
    """A table's images for its copy under another number, until the first sign of `Damage`."""
    sql = (
        "SELECT seat, in_pack, id, CAST(image AS BLOB) FROM pictures "
        "WHERE table_number = ? AND id != ? ORDER BY rowid"
    )
    for seat, in_pack, id, image in source.execute(sql, (table, NO_PICTURE)):
        if picture_id(image) != id:
            raise Damage
        yield add(number, seat, image, bool(in_pack))
