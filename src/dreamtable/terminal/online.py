"""A seat at a hosted table, which hears of everyone else's moves as they are made."""

from collections.abc import Iterator
from contextlib import closing
from threading import Thread

from rich.console import RenderableType

from dreamtable.core.fields import Choice
from dreamtable.core.message import joined, listed, msg, plural
from dreamtable.core.offers import Offer
from dreamtable.core.post import by_post
from dreamtable.core.refusal import Refusal
from dreamtable.library.hosted import HostedSeat
from dreamtable.terminal.forms import confirm, pick
from dreamtable.terminal.keyboard import Keyboard
from dreamtable.terminal.layout import ALARM, QUIET, styled
from dreamtable.terminal.menu import Key
from dreamtable.terminal.player import Player

_ELSEWHERE = msg("Open a seat on another device")
_FOR_EVERYONE = ("say", "over")


class Online(Player):
    """A second thread follows the table, and wakes the keyboard."""

    seat: HostedSeat

    def __init__(self, keyboard: Keyboard, seat: HostedSeat) -> None:
        super().__init__(keyboard, seat)
        self._connected = True
        self._sent_away: Refusal | None = None
        self._making = ""
        keyboard.typed = self._typed

    def play(self) -> None:
        """Until the player quits, or the seat is theirs no more."""
        Thread(target=self._follow, name="dreamtable-follow", daemon=True).start()
        try:
            while self._sent_away is None:
                self.take_turn()
            raise self._sent_away
        finally:
            self.seat.hang_up()

    def move(self, offer: Offer, first: str) -> None:
        if not self._connected:
            self.keyboard.show(
                styled(msg("Your move will be sent once the server is back."), QUIET)
            )
        self._making = offer.kind
        try:
            super().move(offer, first)
        finally:
            self._making = ""

    def offers(self) -> tuple[Offer, ...]:
        return () if self._sent_away else self.look.offers

    def keys(self) -> Iterator[Key]:
        if self.seat.id:
            yield Key("i", msg("Show the invite"), self.show_invite)
            yield Key("s", _ELSEWHERE, self._show_seat_link)
            yield Key("k", msg("Get new return words"), self._replace_return_words)
        yield Key("w", msg("Wait for your turn"), self._wait)
        yield from super().keys()

    def standing(self) -> Iterator[RenderableType]:
        yield from super().standing()
        if writing := [self.look.view["names"][seat] for seat in self.look.writing]:
            sign = plural(
                "{names} is writing…", "{names} are writing…", len(writing), names=listed(writing)
            )
            yield styled(sign, QUIET)
        if self._sent_away:
            yield styled(joined(self._sent_away.text, msg("Press Enter.")), ALARM)
        elif not self._connected:
            yield styled(msg("The connection has dropped. Reconnecting…"), ALARM)

    def show_invite(self) -> None:
        """The ways in for other people."""
        self.keyboard.show_whole(msg("Invite: {link}", link=self.seat.invite))
        self.keyboard.show_whole(msg("Or say this code: {code}", code=self.seat.code))
        self.keyboard.show_whole(msg("For watchers: {link}", link=self.seat.watch_link))

    def show_return_words(self, replace: bool = False) -> None:
        """The way back to this seat. Words that it has already cannot be shown again."""
        if words := self.seat.return_words(replace=replace):
            self.keyboard.show_whole(
                msg("Keep these return words. They open your seat anywhere: {words}", words=words)
            )

    def _typed(self, line: str) -> None:
        word, space, _ = line.partition(" ")
        kind = self._making or (space and word.casefold())
        if kind in _FOR_EVERYONE and by_post(self.look.view["options"]):
            self.seat.show_writing()

    def _replace_return_words(self) -> None:
        if confirm(self.keyboard, msg("Get new return words"), msg("The old ones stop working.")):
            self.show_return_words(replace=True)

    def _show_seat_link(self) -> None:
        view, seat = self.look.view, str(self.seat.id)
        if seat in (view["host"], view["owner"]) and view["reissued"]:
            seats = dict.fromkeys([*view["reissued"], seat])
            choices = [Choice(each, view["names"][each]) for each in seats]
            seat = pick(self.keyboard, _ELSEWHERE, msg("Whose"), choices)
        self.keyboard.show_whole(
            msg("This link opens the seat once: {link}", link=self.seat.seat_link(seat))
        )

    def _wait(self) -> None:
        """For scripts, which would otherwise type their next move too soon."""
        with closing(self.seat.follow(self.look.cursor)) as looks:
            for look in looks:
                self.hear(look)
                self.keyboard.show_news()
                if self.seat.id in look.view["waiting_on"] or look.stage == "ended":
                    return

    def _follow(self) -> None:
        try:
            for look in self.seat.follow(self.look.cursor):
                self._connected = look.connected
                self.hear(look)
                self.keyboard.wake()
        except Refusal as refusal:
            self._sent_away = refusal
            self.keyboard.wake()
