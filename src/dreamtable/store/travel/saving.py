"""Writing a table's file, with nobody's private words in it but theirs who agreed."""

import gzip
from collections.abc import Iterator
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from msgspec import Raw, json

from dreamtable.catalogue import game_named
from dreamtable.core.events import SeatId
from dreamtable.core.message import msg, number
from dreamtable.core.pictures import picture_id
from dreamtable.core.refusal import Refusal
from dreamtable.store import pictures, workshop
from dreamtable.store.checksums import Damage, check_move, check_packs
from dreamtable.store.codec import Codec, codec_for
from dreamtable.store.database import FILE, Database
from dreamtable.store.rows import MoveRow, TableRow
from dreamtable.store.schema import TABLE_FORMAT
from dreamtable.store.stored_table import read_stored_pack
from dreamtable.store.travel import lines
from dreamtable.table.engine import Engine
from dreamtable.table.events import SaveAllowed
from dreamtable.table.position import Advance

_ALLOWED = f'"type":"{SaveAllowed.__struct_config__.tag}"'.encode()


class Leave(NamedTuple):
    """Who agreed that `seat` may save the table, and the move and the time at which they had."""

    seat: SeatId
    agreed: tuple[SeatId, ...]
    seq: int
    at: int


class Contents(NamedTuple):
    """All that is stored of a table, up to the move that allowed it to be saved."""

    row: TableRow
    leave: Leave
    origin: str
    return_words: dict[SeatId, bytes]
    packs: dict[str, bytes]
    moves: list[MoveRow]
    images: list[lines.Image]
    drafts: dict[SeatId, bytes]


def latest_leave(database: Database, row: TableRow) -> Leave | None:
    """The last time that the table agreed to be saved."""
    sql = "SELECT seq FROM moves WHERE table_number = ? AND instr(events, ?) ORDER BY seq DESC"
    found = database.connection.execute(f"{sql} LIMIT 1", (row.number, _ALLOWED)).fetchall()
    if not found:
        return None
    (move,) = database.moves(row.number, found[0][0] - 1, 1)
    # Not the game's one codec: that belongs to another thread.
    events = Codec(game_named(row.game)).decode(move.events, move.words)
    allowed = [event for event in events if isinstance(event, SaveAllowed)]
    return Leave(allowed[-1].seat, allowed[-1].agreed, move.seq, move.at) if allowed else None


def _read_contents(database: Database, row: TableRow, leave: Leave, origin: str) -> Contents:
    """Only the drafts of those who agreed are read."""
    connection, keys = database.connection, database.keys(row.number)
    held = pictures.held_by(connection, row.number)
    images = pictures.read(connection, row.number, {each.id for each in held})
    return Contents(
        row,
        leave,
        origin,
        {key.seat: key.hash for key in keys if key.kind == "words"},
        database.packs(row),
        database.moves(row.number, 0, leave.seq),
        [lines.Image(e.seat, bool(e.in_pack), images[e.id]) for e in held if e.id in images],
        {seat: workshop.read(connection, row.number, seat) for seat in leave.agreed},
    )


def write_file(folder: Path, row: TableRow, leave: Leave, origin: str, most: int) -> bytes:
    """The file, unless it would be past `most` bytes. It replays the table, so it is slow."""
    with closing(Database(folder / FILE)) as database:
        contents = _read_contents(database, row, leave, origin)
    made = BytesIO()
    with gzip.GzipFile(fileobj=made, mode="wb", compresslevel=6, mtime=0) as file:
        try:
            for line in _lines(contents):
                file.write(json.encode(line) + b"\n")
                if made.tell() > most:
                    raise _too_large(most)
        except Damage:
            text = msg("This table's data is damaged. It can be restored from a backup.")
            raise Refusal("damaged", text) from None
    return made.getvalue()


def _lines(contents: Contents) -> Iterator[lines.Cover | lines.Line]:
    row, leave = contents.row, contents.leave
    check_packs(contents.packs)
    yield lines.Cover(
        lines.FORMAT,
        lines.VERSION,
        TABLE_FORMAT,
        row.game,
        row.pack,
        contents.origin,
        leave.seat,
        contents.return_words,
    )
    yield from (lines.Pack(body.decode()) for body in contents.packs.values())
    table, codec = engine_of(row.game, row.pack, contents.packs), codec_for(game_named(row.game))
    unmet = {picture_id(image.data) for image in contents.images if not image.in_pack}
    for seq, move in enumerate(contents.moves, 1):
        check_move(move, seq)
        advance = table.advance(move.seat, codec.decode(move.events, move.words))
        table.adopt(advance)
        words = None
        if move.words and move.words[0] and _may_travel(advance, leave.agreed):
            words = json.decode(move.words, type=list[str])
            # A picture that was shown on the spot is named among its move's words.
            unmet.difference_update(words)
        yield lines.Move(move.seat, move.at, Raw(move.events), words)
    for image in contents.images:
        if image.in_pack or picture_id(image.data) not in unmet:
            yield image
    yield from (lines.Draft(seat, body.decode()) for seat, body in contents.drafts.items() if body)


def engine_of(game: str, first: str, packs: dict[str, bytes]) -> Engine:
    """An empty table that knows these packs, by their hashes."""
    known = {hash: read_stored_pack(game, body) for hash, body in packs.items()}
    table = Engine(game_named(game), known[first])
    table.packs = known
    return table


def _may_travel(advance: Advance, agreed: tuple[SeatId, ...]) -> bool:
    """A move's words may, if they were said to the whole table or only among those who agreed."""
    stand_ins = advance.membership.sitting.stand_ins
    audiences = [to for _, to in advance.told]
    privy = {seat for to in audiences for seat in to or ()}
    if advance.record.seat and (privy or not audiences):
        privy.add(advance.record.seat)
    return all(seat in agreed or seat in stand_ins for seat in privy)


def _too_large(most: int) -> Refusal:
    text = msg(
        "This table is past the {most} bytes that a saved file may hold. The server's operator "
        "can move it with `dreamtable tables export`.",
        most=number(most),
    )
    return Refusal("too_large", text)
