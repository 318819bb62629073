"""A table in this process, with no server."""

from collections.abc import Generator, Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from dreamtable import packs
from dreamtable.catalogue import game_named
from dreamtable.core.events import SeatId
from dreamtable.core.game import AnyGame, RuleSection, Stage
from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import listing, quoted
from dreamtable.library.rolling import Seed, dice_from
from dreamtable.library.saves import Save, holds_a_save
from dreamtable.library.seat import Format, Paper, Seat
from dreamtable.library.snapshot import Look
from dreamtable.store.codec import codec_for
from dreamtable.table import engine
from dreamtable.table.events import Erased
from dreamtable.table.journal import WATCHER, Entry
from dreamtable.table.position import Advance, Record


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
    """

    def __init__(
        self,
        game: str,
        host: str,
        *others: str,
        options: Mapping[str, Any] | None = None,
        pack: str | Path | None = None,
        seed: Seed = None,
        save: str | Path | None = None,
    ) -> None:
        rules = game_named(game)
        content = packs.load_pack(pack, game)[1] if pack else packs.builtin(game)
        self._set(rules, content, [], seed)
        self._commit(self._table.open(host, options or {}))
        for name in others:
            self.join(name)
        if save is not None:
            with ExitStack() as unless_saved:
                saved = Save(Path(save))
                unless_saved.callback(saved.close)
                saved.begin(rules, content, self._records)
                unless_saved.pop_all()
            self._save: Save | None = saved

    @classmethod
    def resume(cls, save: str | Path, *, seed: Seed = None) -> Self:
        """The game that was saved in this folder, where it left off, and still being saved."""
        if not holds_a_save(Path(save)):
            raise Refusal("no_save", f"There is no saved game in {save}.")
        with ExitStack() as unless_open:
            table, saved = cls.__new__(cls), Save(Path(save))
            unless_open.callback(saved.close)
            with saved.reading():
                table._set(*saved.read(), seed)
            table._save = saved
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
        waited_on, people = self._table.views.waiting_on, self._table.membership.members
        return tuple(LocalSeat(self, seat) for seat in waited_on if seat in people)

    @property
    def stage(self) -> Stage:
        """`lobby`, `playing` or `ended`."""
        return self._table.views.table.stage

    def join(self, name: str) -> Seat:
        """Seat another person."""
        seat = self._table.membership.next_seat
        self._commit(self._table.join(name))
        self._play_stand_ins()
        return LocalSeat(self, seat)

    def close(self) -> None:
        """Let go of the save's folder, if there is one. Every move is in it already."""
        if self._save:
            self._save.close()
            self._closed = True

    def _set(self, game: AnyGame, pack: Any, records: Iterable[Record], seed: Seed) -> None:
        self._dice, self._save, self._closed = dice_from(seed), None, False
        self._replay(game, pack, records)

    def _replay(self, game: AnyGame, pack: Any, records: Iterable[Record]) -> None:
        self._table, self._records = engine.Engine(game, pack), list(records)
        for record in self._records:
            self._table.replay(record)

    def _move(self, seat: SeatId, move: Move) -> None:
        self._commit(self._table.move(seat, move, self._dice))
        self._play_stand_ins()

    def _play_stand_ins(self) -> None:
        for _ in range(engine.STAND_IN_MOVES):
            if (advance := self._table.stand_in_move(self._dice)) is None:
                return
            self._commit(advance)

    def _commit(self, advance: Advance) -> None:
        if self._closed:
            raise Refusal("closed", "This table has been closed. Resume it to play on.")
        record, game = advance.record, self._table.game
        erasing = record.seat if advance.revises and _erases(record) else None
        if self._save:
            self._save.add(game, record, erasing)
        self._records.append(record)
        self._table.adopt(advance)
        if erasing:
            kept = (_wordless(game, old) if old.seat == erasing else old for old in self._records)
            self._replay(game, self._table.membership.sitting.pack, kept)


class LocalSeat(Seat):
    """A seat at a `Table`."""

    def __init__(self, table: Table, id: SeatId | None) -> None:
        self._at, self.id, self._reader = table, id, id or WATCHER

    def __repr__(self) -> str:
        return f"<Seat {self.id}: {self.name}>" if self.id else "<Seat of a watcher>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LocalSeat) and (self._at, self.id) == (other._at, other.id)

    def __hash__(self) -> int:
        return hash((self._at, self.id))

    def look(self, after: int | None = None) -> Look:
        journal, me = self._at._table.journal, self._reader
        return self._look(journal.latest(me) if after is None else journal.since(me, max(0, after)))

    def follow(
        self, after: int | None = None, *, timeout: float | None = None
    ) -> Generator[Look, None, None]:
        seen = None
        while seen != (seen := len(self._at._records)):
            look = self.look(after)
            after = look.cursor
            yield look

    def rules(self) -> tuple[RuleSection, ...]:
        sitting = self._at._table.membership.sitting
        return self._at._table.game.rules(sitting.pack, sitting.options)

    def _export(self, format: Format, paper: Paper) -> bytes:
        from dreamtable.printing import keepsakes  # Typst is slow to load.

        look = self.look(after=0)
        return keepsakes.export(look.view, look.lines, format, paper)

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
            raise Refusal("bad_token", "This seat has left the table.")


def _erases(record: Record) -> bool:
    return any(isinstance(event, Erased) for event in record.events)


def _wordless(game: AnyGame, record: Record) -> Record:
    codec = codec_for(game)
    return Record(record.seat, codec.decode(codec.encode(record.events)[0], None))
