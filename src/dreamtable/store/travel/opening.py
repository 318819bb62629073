"""Reading a table's file. Anyone could have written it, so nothing in it is taken on trust."""

import gzip
import zlib
from collections.abc import Iterator
from io import BytesIO
from time import process_time, time
from typing import Any, NamedTuple

from msgspec import json

from dreamtable.catalogue import GAMES
from dreamtable.core.events import Event, SeatId
from dreamtable.core.message import Text, joined, msg, number
from dreamtable.core.pictures import PICTURE_BYTES
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import printable
from dreamtable.packs.images import prepare
from dreamtable.store import changes, pictures, workshop
from dreamtable.store.changes import Statement
from dreamtable.store.checksums import new_move, pack_hash
from dreamtable.store.codec import codec_for
from dreamtable.store.rows import Key, MoveRow, TableRow
from dreamtable.store.schema import TABLE_FORMAT
from dreamtable.store.travel import lines
from dreamtable.store.travel.saving import engine_of
from dreamtable.table import events as happened
from dreamtable.table.engine import Engine
from dreamtable.table.pack_change import MAX_PACKS

_LINE_BYTES = 16_000_000
_MOVE_BYTES = _VIEW_BYTES = 4_000_000
_MOVE_SECONDS = 1
"""Of processor time. A real move takes a thousandth of it, and the server will replay each one."""
_MOST_IMAGES = 10_000
_MOVES_AT_ONCE = 100
_OPENING = b'{"type":"cover","format":"' + lines.FORMAT.encode()
_DAMAGED = msg("It has been cut short, damaged or altered. Save the table again.")


class Bounds(NamedTuple):
    """What this server allows one table. `table_bytes` is of moves and talk."""

    file_bytes: int
    table_bytes: int
    moves: int
    seats: int


class Arrival(NamedTuple):
    """A table that has been played through and found sound. It has no number yet."""

    cover: lines.Cover
    packs: dict[str, bytes]
    moves: list[MoveRow]
    images: list[lines.Image]
    drafts: dict[SeatId, bytes]
    keys: frozenset[Key]

    def statements(self, row: TableRow) -> Iterator[Statement]:
        """Store it, as this table."""
        number = row.number
        yield from changes.add_table(row, self.packs[row.pack])
        for hash, body in self.packs.items():
            yield from changes.add_pack(number, body) if hash != row.pack else ()
        yield from (changes.add_key(number, key) for key in self.keys)
        for at in range(0, len(self.moves), _MOVES_AT_ONCE):
            some = self.moves[at : at + _MOVES_AT_ONCE]
            yield changes.add_moves([move._replace(table_number=number) for move in some])
        yield from (pictures.add(number, e.seat, e.data, e.in_pack) for e in self.images)
        for seat, body in self.drafts.items():
            yield from workshop.rewriting(number, seat, b"", body)


def read_file(file: bytes, bounds: Bounds) -> Arrival:
    """The table in a file, or a refusal that says what is wrong with it. It is slow."""
    try:
        return _Reader(file, bounds).read()
    except Refusal as refusal:
        if refusal.code in ("bad_file", "too_large", "newer_data"):
            raise
        raise _bad(_DAMAGED) from None
    except Exception:
        # A made-up event can fail in any way at all.
        raise _bad(_DAMAGED) from None


class _Reader:
    def __init__(self, file: bytes, bounds: Bounds) -> None:
        self.bounds, self.stream = bounds, gzip.GzipFile(fileobj=BytesIO(file))
        self.cover = self._cover(file)
        self.packs: dict[str, bytes] = {}
        self.moves: list[MoveRow] = []
        self.table: Engine | None = None
        self.size = 0

    def read(self) -> Arrival:
        cover, drafts = self.cover, {}
        images: list[lines.Image] = []
        for line in self._lines():
            match line:
                case lines.Pack(body) if not self.moves and len(self.packs) < MAX_PACKS:
                    self.packs[pack_hash(body.encode())] = body.encode()
                case lines.Move():
                    self._replay(line)
                case lines.Image(data=data) if len(images) < _MOST_IMAGES and _is_prepared(data):
                    images.append(line)
                case lines.Draft(seat, body) if (
                    self.table and seat in self.table.membership.members
                ):
                    json.decode(body, type=tuple[list[str], dict[str, Any]])
                    drafts[seat] = body.encode()
                case _:
                    raise _bad(_DAMAGED)
        members = self._arrive()
        words = (Key(hash, seat, "words") for seat, hash in cover.return_words.items())
        keys = frozenset(key for key in words if key.seat in members)
        return Arrival(cover, self.packs, self.moves, images, drafts, keys)

    def _cover(self, file: bytes) -> lines.Cover:
        if file.startswith(b"SQLite format 3"):
            raise _bad(msg("It is an operator's backup. `dreamtable tables import` opens those."))
        try:
            first = self.stream.readline(_LINE_BYTES)
        except (gzip.BadGzipFile, zlib.error):
            first = b""
        if not first.startswith(_OPENING):
            raise _bad(msg("It is not a saved table. Choose a file made by “Save as a file”."))
        newer = msg("This table was saved by a newer Dreamtable. Upgrade to open it.")
        if json.decode(first)["version"] > lines.VERSION:
            raise Refusal("newer_data", newer)
        cover = json.decode(first, type=lines.Cover)
        if cover.table_format > TABLE_FORMAT or cover.game not in GAMES:
            raise Refusal("newer_data", newer)
        return cover

    def _lines(self) -> Iterator[lines.Line]:
        decoder = json.Decoder(lines.Line)
        most = self.bounds.table_bytes + 2 * self.bounds.file_bytes
        while line := self.stream.readline(_LINE_BYTES):
            if self.stream.tell() > most:
                raise _past(msg("It unpacks to more than {n} bytes.", n=number(most)))
            yield decoder.decode(line)

    def _replay(self, move: lines.Move) -> None:
        bounds, cover = self.bounds, self.cover
        if len(move.events) > _MOVE_BYTES:
            raise _bad(_DAMAGED)
        events = json.encode(_printable(json.decode(move.events)))
        words = json.encode(_printable(move.words)) if move.words else None
        self.size += len(events) + len(words or b"")
        if len(self.moves) >= bounds.moves:
            raise _past(msg("It has more than {n} moves.", n=number(bounds.moves)))
        if self.size > bounds.table_bytes:
            raise _past(msg("Its moves are more than {n} bytes.", n=number(bounds.table_bytes)))
        table = self.table = self.table or engine_of(cover.game, cover.pack, self.packs)
        began = process_time()
        table.adopt(table.advance(move.seat, codec_for(table.game).decode(events, words)))
        if process_time() - began > _MOVE_SECONDS:
            raise _bad(_DAMAGED)
        if max(len(table.membership.members), len(table.membership.sitting.seats)) > bounds.seats:
            raise _past(msg("It has more than {n} seats.", n=bounds.seats))
        self._keep(move.seat, move.at, events, words)

    def _keep(self, seat: SeatId | None, at: int, events: bytes, words: bytes | None) -> None:
        seq = len(self.moves) + 1
        self.moves.append(new_move(0, seq, seat, None, min(at, int(time())), events, words))

    def _arrive(self) -> tuple[SeatId, ...]:
        """Tell the table where it has come from, and see that every seat can be drawn."""
        table, seat = self.table, self.cover.seat
        if table is None or seat not in table.membership.moderators:
            raise _bad(_DAMAGED)
        events: list[Event] = [happened.Moved(self.cover.origin)]
        if seat != table.membership.owner:
            events.append(happened.HostChanged(seat, for_good=True))
        table.adopt(table.advance(None, events))
        self._keep(None, int(time()), *codec_for(table.game).encode(events))
        for reader in ("", *table.membership.members):
            views = table.views
            shown = (views.view(reader), views.of(reader).offers, table.journal.latest(reader))
            if len(json.encode(shown, enc_hook=str)) > _VIEW_BYTES:
                raise _bad(_DAMAGED)
        return table.membership.members


def _is_prepared(image: bytes) -> bool:
    """Whether it is just what this server would have made of a picture: small, with no metadata."""
    return len(image) <= PICTURE_BYTES and prepare(image, small=True) == image


def _printable(value: Any) -> Any:
    """With no control characters in any text, as if it had come through a form."""
    if isinstance(value, str):
        return value if value.isprintable() else printable(value)
    if isinstance(value, dict):
        return {_printable(key): _printable(each) for key, each in value.items()}
    return list(map(_printable, value)) if isinstance(value, list) else value


def _bad(cause: Text) -> Refusal:
    return Refusal("bad_file", joined(msg("That file cannot be opened."), cause))


def _past(cause: Text) -> Refusal:
    return Refusal("too_large", joined(msg("That table is past this server's limits."), cause))
