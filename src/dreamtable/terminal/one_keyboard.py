"""A local game, with the keyboard passed from hand to hand."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.console import Group

from dreamtable.core.fields import Choice
from dreamtable.core.message import msg, msg_as
from dreamtable.core.offers import Offer
from dreamtable.library.local import Table
from dreamtable.library.seat import Seat
from dreamtable.table.seat_offers import NAME
from dreamtable.terminal.forms import YES, ask, pick, yes_or_no
from dreamtable.terminal.keyboard import Back, Keyboard
from dreamtable.terminal.layout import QUIET, heading, story, styled
from dreamtable.terminal.menu import Key
from dreamtable.terminal.player import RECAP, Player

_FOR_A_SERVER = ("reissue_seat", "change_links", "lock", "unlock")


class Circle:
    """The people at one keyboard. Between two of them the screen shows only what is public."""

    def __init__(self, keyboard: Keyboard, table: Table) -> None:
        self.keyboard, self.table = keyboard, table
        self.holder = table.host
        self._players: dict[Seat, _Holder] = {}

    def play(self) -> None:
        """Until someone quits."""
        try:
            if self.others():
                self.pass_to(next(iter(self.table.to_move), self.holder))
            while True:
                self._player(self.holder).take_turn()
        finally:
            if self.others():
                self.keyboard.clear()

    def others(self) -> list[Seat]:
        """Everyone but the holder, starting from their left."""
        seats = list(self.table.seats)
        at = seats.index(self.holder) if self.holder in seats else -1
        return seats[at + 1 :] + seats[: max(at, 0)]

    def wanted(self) -> Seat | None:
        """Who should have the keyboard next, unless that is its holder."""
        view = self.table.watcher.view
        if view["paused"]:
            return None
        circle = [self.holder, *self.others()]
        needed = view["question"]["asked"] if view["question"] else view["waiting_on"]
        ready = [seat for seat in circle if seat.id in needed] or [s for s in circle if s.due]
        return ready[0] if ready and ready[0] != self.holder else None

    def pass_to(self, seat: Seat) -> None:
        """Wipe the screen, and wait until the next player says that they alone can see it."""
        self.keyboard.news = lambda: None
        self.keyboard.clear()
        public, name = self.table.watcher.look(), seat.name
        self.keyboard.show(story(public.lines[-RECAP:]))
        panel = Group(
            "",
            heading(msg("Pass the keyboard to {name}", name=name)),
            styled(
                msg(
                    "{name}: when only you can see the screen, type {yes} and press Enter.",
                    name=name,
                    yes=YES,
                )
            ),
            styled(msg("q quits"), QUIET),
        )
        # Not Enter alone: one press too many would show a secret to the wrong person.
        while not yes_or_no(typed := self._ask(panel)):
            if typed == "q":
                raise EOFError
        self.keyboard.clear()
        self.holder = seat
        self._player(seat).recap()

    def pass_to_anyone(self) -> None:
        """Ask who is to have the keyboard."""
        choices = [Choice(str(seat.id), str(seat.name)) for seat in self.others()]
        self.pass_to(
            self.table[
                pick(
                    self.keyboard,
                    msg("Pass the keyboard"),
                    msg_as("who gets the keyboard", "To"),
                    choices,
                )
            ]
        )

    def seat_another(self) -> None:
        """Someone else sits down."""
        self.table.join(str(ask(self.keyboard, msg("Add a player"), NAME)))
        self._player(self.holder).catch_up()

    def _ask(self, panel: Group) -> str:
        try:
            return self.keyboard.ask(lambda: panel).casefold()
        except Back:
            return ""

    def _player(self, seat: Seat) -> "_Holder":
        if seat not in self._players:
            self._players[seat] = _Holder(self, seat)
        return self._players[seat]


class _Holder(Player):
    def __init__(self, circle: Circle, seat: Seat) -> None:
        super().__init__(circle.keyboard, seat)
        self._circle = circle

    def catch_up(self) -> None:
        if self.seat in self._circle.table.seats:
            super().catch_up()
        else:
            self._circle.pass_to(self._circle.table.host)

    def offers(self) -> Sequence[Offer]:
        return [offer for offer in self.look.offers if offer.kind not in _FOR_A_SERVER]

    def keys(self) -> Iterator[Key]:
        circle = self._circle
        if wanted := circle.wanted():
            label = msg("Pass the keyboard to {name}", name=wanted.name)
            yield Key("n", label, partial(circle.pass_to, wanted), pressing=True)
        if circle.others():
            yield Key("p", msg("Pass the keyboard to anyone"), circle.pass_to_anyone)
        yield Key("a", msg("Add a player"), circle.seat_another)
        yield from super().keys()
