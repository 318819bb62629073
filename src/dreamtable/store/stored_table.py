"""A table together with its stored copy: how both the server and the library keep one."""

import logging
from base64 import b64encode
from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from time import time
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from msgspec import json

from dreamtable.catalogue import game_named
from dreamtable.core.events import SeatId
from dreamtable.core.message import msg
from dreamtable.core.pictures import (
    KEEPSAKE_PICTURE_BYTES,
    Picture,
    picture_id,
    pictures_in,
    with_pictures,
)
from dreamtable.core.refusal import Refusal
from dreamtable.packs.loading import marked
from dreamtable.store import changes, pictures
from dreamtable.store.changes import Statement
from dreamtable.store.checksums import Damage, check_move, check_packs, new_move, pack_hash
from dreamtable.store.codec import codec_for
from dreamtable.store.database import Database
from dreamtable.store.receipts import Receipts
from dreamtable.store.rows import MoveRow, TableRow
from dreamtable.store.schema import TABLE_FORMAT, check_readable
from dreamtable.store.usage import Usage
from dreamtable.table.engine import STAND_IN_MOVES, Engine
from dreamtable.table.events import Erased, Mended, PictureWithdrawn
from dreamtable.table.pack_change import check_host
from dreamtable.table.pictures import showing, standing
from dreamtable.table.position import Advance, Record

log = logging.getLogger(__name__)
Result = TypeVar("Result")

READ_AT_ONCE = 256
REPLAY_AT_ONCE = 32


class Storage(Protocol):
    """A database as the server has it, or as the library does. Failure is a `Refusal`."""

    def write(self, move: MoveRow | None, statements: Sequence[Statement] = ()) -> Awaitable[None]:
        """Store a move and its statements together."""

    async def read(self, query: Callable[[Database], Result]) -> Result:
        """Ask the database something."""

    async def pause(self) -> None:
        """Let other tables play, in the middle of a long job."""


@lru_cache(maxsize=32)
def read_stored_pack(game: str, body: bytes) -> Any:
    """A pack from its JSON. Tables with the same pack share one copy."""
    return marked(json.decode(body, type=game_named(game).pack_type), game)


class PackChange(NamedTuple):
    """An advance to commit, with the statements that keep its pack or its picture."""

    advance: Advance
    statements: Sequence[Statement]


class StoredTable:
    """Nothing is adopted until it is stored.

    `moves` is how many records are stored, and `size` how many bytes they hold. `packs` has
    every pack that the table has used, by hash. While it is `outdated`, what is in memory may
    not be what is stored: take `reloaded` before the next move.
    """

    def __init__(self, store: Storage, row: TableRow, packs: dict[str, bytes]) -> None:
        self.store, self.row = store, row
        self.packs = {hash: read_stored_pack(row.game, body) for hash, body in packs.items()}
        self.table = Engine(game_named(row.game), self.packs[row.pack])
        self.table.packs = self.packs
        self.receipts = Receipts()
        self.moves = self.size = 0
        self.usage = Usage()
        self.pictures: list[pictures.Held] = []
        self.outdated = False
        self._authors: set[SeatId | None] = set()
        self._codec = codec_for(self.table.game)

    @classmethod
    async def load(cls, store: Storage, row: TableRow) -> Self:
        """Check a table and replay it, a little at a time."""
        try:
            check_readable(row)
            packs = await store.read(lambda db: db.packs(row))
            check_packs(packs)
            stored = cls(store, row, packs)
            stored.pictures = await store.read(
                lambda db: pictures.held_by(db.connection, row.number)
            )
            await stored._replay_all()
            for seat in stored.table.membership.members:
                stored.table.views.view(seat)
        except Refusal:
            raise
        except Exception as error:
            # The kind only: the error's own text could quote a secret.
            log.error("Table %s is damaged (%s)", row.id, type(error).__name__)
            text = msg("This table's data is damaged. It can be restored from a backup.")
            raise Refusal("damaged", text) from error
        return stored

    async def reloaded(self) -> Self:
        """The table as it is stored now."""
        return await self.load(self.store, self.row)

    async def commit(
        self, advance: Advance, receipt: bytes | None = None, statements: Sequence[Statement] = ()
    ) -> None:
        """Store a record, with any statements that go with it, and then adopt it."""
        record, row = advance.record, self.row
        events, words = self._codec.encode(record.events)
        move = new_move(
            row.number, self.moves + 1, record.seat, receipt, int(time()), events, words
        )
        erasing = self._erasing(advance) if advance.revises else ()
        if advance.revises:
            erased = (event.seat for event in record.events if isinstance(event, Erased))
            drafts = (changes.erase_drafts(row.number, seat) for seat in erased)
            statements = [*statements, *erasing, *drafts]
        if row.format != TABLE_FORMAT:
            row = row._replace(format=TABLE_FORMAT)
            statements = [*statements, changes.set_format(row)]
        # A write that fails, or is interrupted, may have reached the disk all the same.
        self.outdated = True
        await self.store.write(move, statements)
        self.table.adopt(advance, move.at)
        if statements:
            self.pictures += pictures.added_by(statements)
        self._count(move)
        # Erased words stay in memory until the table is read again without them.
        self.row, self.outdated = row, bool(erasing)

    def changing_pack(self, seat: SeatId, body: bytes) -> PackChange | None:
        """The move to the pack with this JSON; None if the table has it now."""
        body, images = pictures.set_apart(self.row.game, body, self.pictures)
        hash, pack = pack_hash(body), read_stored_pack(self.row.game, body)
        if pack == self.table.membership.sitting.pack:
            check_host(self.table.position, seat)
            return None
        advance = self.table.change_pack(seat, pack, hash)
        keeping = () if hash in self.packs else changes.add_pack(self.row.number, body)
        added = (pictures.add(self.row.number, seat, image, in_pack=True) for image in images)
        return PackChange(advance, [*keeping, *added])

    def showing(self, seat: SeatId, image: bytes, alt: str, to: SeatId | None) -> PackChange:
        """The move that shows a prepared image, to everyone or to one seat."""
        id = picture_id(image)
        advance = self.table.advance(seat, [showing(self.table.membership, seat, id, alt, to)])
        held = pictures.Held(seat, False, id, len(image)) in self.pictures
        return PackChange(advance, () if held else [pictures.add(self.row.number, seat, image)])

    async def image_for(self, reader: SeatId, id: str) -> bytes:
        """An image that is in this reader's journal or view. Any other might as well not exist."""
        shown = id in self.table.journal.pictures(reader) or any(
            picture.id == id for picture in pictures_in(self.table.views.view(reader))
        )
        if shown and (found := await self.images([id])):
            return found[id]
        raise Refusal("unknown_picture", msg("You have not been shown that picture."))

    async def images(self, ids: Sequence[str]) -> dict[str, bytes]:
        """Those of these images that the table has, whoever may see them."""
        if not ids:
            return {}
        return await self.store.read(lambda db: pictures.read(db.connection, self.row.number, ids))

    async def keepsake_images(self, reader: SeatId) -> dict[str, bytes]:
        """The images in this reader's journal, from the first, as far as a keepsake has room."""
        ids, sizes = self.table.journal.pictures(reader), {e.id: e.size for e in self.pictures}
        totals = accumulate(sizes.get(id, 0) for id in ids)
        return await self.images(ids[: sum(total <= KEEPSAKE_PICTURE_BYTES for total in totals)])

    async def with_images(self, part: Result) -> Result:
        """A pack, or part of one, with the images of this table's packs put back as `data`."""
        ours = {each.id for each in self.pictures if each.in_pack}
        if not ours:
            return part
        found = await self.images([*ours.intersection(each.id for each in pictures_in(part))])
        data = {id: b64encode(image).decode() for id, image in found.items()}
        return with_pictures(
            part, lambda each: Picture(each.alt, data[each.id]) if each.id in data else each
        )

    async def play_stand_ins(
        self, dice: Random, commit: Callable[[Advance], Awaitable[None]]
    ) -> Refusal | None:
        """Let stand-ins make their moves. A failure spoils nobody else's.

        Gives the reason if a move could not be stored, and so is worth trying again.
        """
        try:
            for _ in range(STAND_IN_MOVES):
                if (advance := self.table.stand_in_move(dice)) is None:
                    break
                await commit(advance)
        except Refusal as refusal:
            if refusal.code == "storage":
                return refusal
            log.warning("A stand-in at %s could not move: %s", self.row.id, refusal.code)
        except Exception:
            log.exception("Fault in a stand-in at %s", self.row.id)
        return None

    def _erasing(self, advance: Advance) -> list[Statement]:
        events, membership, number = advance.record.events, advance.membership, self.row.number
        seats = [event.seat for event in events if isinstance(event, Erased)]
        words = [changes.erase_words(self.row.number, s) for s in seats if s in self._authors]
        mended = (seq for e in events if isinstance(e, Mended) for seq in (e.move, e.before) if seq)
        words += [changes.erase_move_words(number, seq) for seq in mended]
        shown = [changes.erase_pictures(number, s) for s in seats if s in self._authors]
        taken = (membership.pictures[e.number] for e in events if isinstance(e, PictureWithdrawn))
        gone = {(each.seat, str(each.id)) for each in taken}
        gone -= {(each.seat, each.id) for _, each in standing(membership)}
        return [*words, *shown, *(changes.erase_pictures(number, *each) for each in gone)]

    async def _replay_all(self) -> None:
        number, mended = self.row.number, None
        while moves := await self.store.read(lambda db: db.moves(number, self.moves, READ_AT_ONCE)):
            for move in moves:
                check_move(move, self.moves + 1)
                if (words := move.words) and not words[0]:
                    mended = await self._mended_words() if mended is None else mended
                    words = mended.get(move.seq, words)
                events = self._codec.decode(move.events, words)
                self.table.replay(Record(move.seat, events), move.at)
                self._count(move)
                if move.seq % REPLAY_AT_ONCE == 0:
                    await self.store.pause()
        if not self.moves:
            raise Damage

    async def _mended_words(self) -> dict[int, bytes]:
        """For each move whose words were deleted by mending, those that stand in their place."""
        number, tag = self.row.number, str(Mended.__struct_config__.tag)
        moves = await self.store.read(lambda db: db.moves_tagged(number, tag))
        unerased = (move for move in moves if move.words and move.words[0])
        return {
            event.move: self._codec.words_of(event)
            for move in unerased
            for event in self._codec.decode(move.events, move.words)
            if isinstance(event, Mended)
        }

    def _count(self, move: MoveRow) -> None:
        self.moves = move.seq
        self.usage.count(move)
        self.size += len(move.events)
        if move.words:
            self.size += len(move.words)
            if move.words[0]:
                self._authors.add(move.seat)
        if move.receipt:
            self.receipts.add(move.receipt, anonymous=move.seat is None)
