"""A table in this process, with no server."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self

from msgspec import json

from dreamtable import packs
from dreamtable.catalogue import game_named
from dreamtable.core.events import SeatId
from dreamtable.core.game import RuleSection, Stage
from dreamtable.core.message import Text, msg
from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import listing, quoted
from dreamtable.library.rolling import Seed, dice_from
from dreamtable.library.saves import ID, NUMBER, Save, finish, holds_a_save, no_save
from dreamtable.library.seat import Format, Paper, Seat
from dreamtable.library.snapshot import Look
from dreamtable.server.auth.keys import new_links
from dreamtable.store import changes, pictures
from dreamtable.store.checksums import pack_hash
from dreamtable.store.rows import TableRow
from dreamtable.store.schema import TABLE_FORMAT
from dreamtable.store.stored_table import StoredTable
from dreamtable.table.engine import Engine
from dreamtable.table.journal import WATCHER, Entry
from dreamtable.table.membership import HOST
from dreamtable.table.position import Advance
from dreamtable.table.untranslated import untranslated


class Table:
    """A game in this process: `Table("tears-in-rain", "Ana", "Bo", "Cy")`.

    Args:
        game: `tears-in-rain` or `dreamscapes`.
        host: The first player's name. In Dreamscapes that is the GM, unless `gm` is `none`.
        others: More players' names. `join` seats more later.
        options: Table options, such as `{"gm": "none"}`.
        pack: A built-in pack's name, or a pack file's path.
        seed: The same seed and the same moves give the same game.
        save: A new folder, where each move is on disk before `do` returns. See `resume`.
        memory: A file in which to keep whom the players have met, so that later games bring others.
    """

    memory: Path | None = None

    def __init__(
        self,
        game: str,
        host: str,
        *others: str,
        options: Mapping[str, Any] | None = None,
        pack: str | Path | None = None,
        seed: Seed = None,
        save: str | Path | None = None,
        memory: str | Path | None = None,
    ) -> None:
        self.memory = Path(memory) if memory else None
        game = game_named(game).id
        body = json.encode(
            packs.load_pack(pack, game)[1] if pack else packs.builtin(game), enc_hook=str
        )
        body, images = pictures.set_apart(game, body)
        row, saved = (
            TableRow(NUMBER, ID, game, pack_hash(body), TABLE_FORMAT, *new_links(ID)),
            Save(),
        )
        self._set(saved, StoredTable(saved, row, {row.pack: body}), seed)
        opening = self._table.open(host, options or {})
        added = (pictures.add(NUMBER, HOST, image, in_pack=True) for image in images)
        finish(self._stored.commit(opening, None, [*changes.add_table(row, body), *added]))
        for name in others:
            self.join(name)
        if save is not None:
            with ExitStack() as unless_saved:
                unless_saved.callback(saved.close)
                saved.begin(Path(save))
                unless_saved.pop_all()

    @classmethod
    def resume(cls, save: str | Path, *, seed: Seed = None) -> Self:
        """The game that was saved in this folder, where it left off, and still being saved."""
        if not holds_a_save(Path(save)):
            raise no_save(save)
        with ExitStack() as unless_open:
            table, saved = cls.__new__(cls), Save()
            unless_open.callback(saved.close)
            table._set(saved, finish(StoredTable.load(saved, saved.resume(Path(save)))), seed)
            table._play_stand_ins()
            unless_open.pop_all()
        return table

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        names = listing(self._table.membership.sitting.names.values())
        return f"<Table {self._table.game.id}, {self.stage}: {names}>"

    def __getitem__(self, name: str) -> Seat:
        """The seat of the person with this name, or this id."""
        names = self._table.membership.sitting.names
        for seat in self._table.membership.members:
            if name in (seat, names[seat]):
                return LocalSeat(self, seat)
        raise KeyError(f"Nobody at this table is called {quoted(name)}.")

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Every person's seat, in the order that they sat down. Stand-ins play by themselves."""
        return tuple(LocalSeat(self, seat) for seat in self._table.membership.members)

    @property
    def host(self) -> Seat:
        """The first seat, which starts the game."""
        return LocalSeat(self, self._table.membership.sitting.host)

    @property
    def watcher(self) -> Seat:
        """A seat that sees only what is public."""
        return LocalSeat(self, None)

    @property
    def to_move(self) -> tuple[Seat, ...]:
        """The people that play is waiting for."""
        self._catch_up()
        waited_on, people = self._table.views.waiting_on, self._table.membership.members
        return tuple(LocalSeat(self, seat) for seat in waited_on if seat in people)

    @property
    def stage(self) -> Stage:
        """`lobby`, `playing` or `ended`."""
        return self._table.views.table.stage

    @property
    def untranslated(self) -> Text:
        """A warning if the reader would meet the pack in another language, or else nothing."""
        return untranslated(self._table.membership.sitting.pack)

    def join(self, name: str) -> Seat:
        """Seat another person."""
        self._catch_up()
        seat = self._table.membership.next_seat
        self._play(self._table.join(name))
        return LocalSeat(self, seat)

    def close(self) -> None:
        """Let go of the save's folder, if there is one. Every move is in it already."""
        self._save.close()

    @property
    def _table(self) -> Engine:
        return self._stored.table

    def _set(self, save: Save, stored: StoredTable, seed: Seed) -> None:
        self._save, self._stored, self._dice = save, stored, dice_from(seed)
        self._stall: Refusal | None = None

    def _move(self, seat: SeatId, move: Move) -> None:
        self._catch_up()
        self._play(self._table.move(seat, move, self._dice))

    def _change_pack(self, seat: SeatId, pack: str | Path) -> None:
        self._catch_up()
        body = json.encode(packs.load_pack(pack, self._table.game.id)[1], enc_hook=str)
        if change := self._stored.changing_pack(seat, body):
            self._play(*change)

    def _play(self, advance: Advance, statements: Sequence[changes.Statement] = ()) -> None:
        if self._save.closed:
            raise Refusal("closed", msg("This table has been closed. Resume it to play on."))
        finish(self._stored.commit(advance, None, statements))
        self._reload_if_outdated()
        self._play_stand_ins()

    def _play_stand_ins(self) -> None:
        if self._table.membership.sitting.stand_ins:
            self._stall = finish(self._stored.play_stand_ins(self._dice, self._stored.commit))

    def _reload_if_outdated(self) -> None:
        if self._stored.outdated:
            self._stored = finish(self._stored.reloaded())

    def _catch_up(self) -> None:
        """After a write has failed, go on from what is stored, or say why that cannot be."""
        if self._stored.outdated and not self._save.closed:
            self._reload_if_outdated()
            self._stall = None
            self._play_stand_ins()
            if self._stall:
                raise self._stall


class LocalSeat(Seat):
    """A seat at a `Table`."""

    def __init__(self, table: Table, id: SeatId | None) -> None:
        self._at, self.id, self._reader = table, id, id or WATCHER
        self.memory = table.memory

    def __repr__(self) -> str:
        return f"<Seat {self.id}: {self.name}>" if self.id else "<Seat of a watcher>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LocalSeat) and (self._at, self.id) == (other._at, other.id)

    def __hash__(self) -> int:
        return hash((self._at, self.id))

    def look(self, after: int | None = None) -> Look:
        with suppress(Refusal):
            self._at._catch_up()
        journal, me = self._at._table.journal, self._reader
        return self._look(journal.latest(me) if after is None else journal.since(me, max(0, after)))

    def follow(
        self, after: int | None = None, *, timeout: float | None = None
    ) -> Generator[Look, None, None]:
        seen = None
        while seen != (seen := self._at._stored.moves):
            look = self.look(after)
            after = look.cursor
            yield look

    def rules(self) -> tuple[RuleSection, ...]:
        sitting = self._at._table.membership.sitting
        return self._at._table.game.rules(sitting.pack, sitting.options)

    def change_pack(self, pack: str | Path) -> None:
        self._at._change_pack(self._reader, pack)

    def picture(self, id: str) -> bytes:
        self._check_seated()
        return finish(self._at._stored.image_for(self._reader, id))

    def _show(self, image: bytes, alt: str, to: SeatId | None) -> None:
        self._at._catch_up()
        self._at._play(*self._at._stored.showing(self._reader, image, alt, to))

    def _export(self, format: Format, paper: Paper, public: bool) -> bytes:
        from dreamtable.printing import keepsakes  # Typst is slow to load.

        self._check_seated()
        look = (self._at.watcher if public else self).look(after=0)
        images = finish(self._at._stored.keepsake_images(WATCHER if public else self._reader))
        return keepsakes.export(look.view, look.lines, format, paper, images)

    def _send(self, move: Move) -> None:
        self._check_seated()
        self._at._move(self._reader, move)

    def _glance(self) -> Look:
        return self._look([])

    def _look(self, lines: list[Entry]) -> Look:
        self._check_seated()
        table, me = self._at._table, self._reader
        views = table.views
        return Look(views.view(me), views.of(me).offers, lines, table.journal.length(me))

    def _check_seated(self) -> None:
        if self.id and self.id not in self._at._table.membership.members:
            raise Refusal("bad_token", msg("This seat has left the table."))
