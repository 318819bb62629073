"""One seat at the keyboard: show how things stand, take a move, and tell what came of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from threading import Lock

from rich.console import Group, RenderableType

from dreamtable.core.message import Text, joined, listed, msg
from dreamtable.core.offers import Offer
from dreamtable.core.refusal import Refusal
from dreamtable.library.seat import Seat
from dreamtable.library.snapshot import Look
from dreamtable.terminal import reading
from dreamtable.terminal.forms import REAL_DICE, fill
from dreamtable.terminal.headings import headed
from dreamtable.terminal.keyboard import Back, Keyboard
from dreamtable.terminal.layout import ALARM, QUIET, heading, story, styled
from dreamtable.terminal.menu import Key, Menu

RECAP = 16
"""Lines that are told again to someone who comes back."""


class Player:
    """A seat's own drafts and place in the story. Subclasses add keys of their own."""

    def __init__(self, keyboard: Keyboard, seat: Seat) -> None:
        self.keyboard, self.seat = keyboard, seat
        self.look = seat.look()
        self._unread = self.look.lines[-RECAP:]
        self._hearing = Lock()
        self._drafts: dict[str, dict[str, str]] = defaultdict(dict)
        self._complaint: Text = ""
        self._real_dice = False

    def take_turn(self) -> None:
        """Ask for one thing, and do it. It raises `EOFError` when the player quits."""
        self.keyboard.news = self._news
        try:
            chosen, rest = self._choose()
            if isinstance(chosen, Key):
                chosen.act()
            elif chosen:
                self.move(chosen, rest)
        except Back:
            pass
        except Refusal as refusal:
            self._complaint = refusal.text

    def move(self, offer: Offer, first: str) -> None:
        """Fill in an offer and send it."""
        values = fill(
            self.keyboard,
            self.look.view["game"],
            offer,
            first,
            self._drafts[offer.key],
            self._real_dice,
        )
        self.seat.do(offer, **values)
        del self._drafts[offer.key]
        self.catch_up()

    def catch_up(self) -> None:
        """Look at the table again."""
        self.hear(self.seat.look(self.look.cursor))

    def hear(self, look: Look) -> None:
        """Take in a look, from any thread. One that has been overtaken is dropped."""
        with self._hearing:
            if not look.continues:
                self._unread, self.look = look.lines[-RECAP:], look
            elif look.cursor >= self.look.cursor:
                self._unread += [line for line in look.lines if line.n > self.look.cursor]
                self.look = look

    def recap(self) -> None:
        """Catch up, and have at least a few lines to read."""
        self.catch_up()
        if len(self._unread) < RECAP:
            self._unread = self.seat.look().lines[-RECAP:]

    def offers(self) -> Sequence[Offer]:
        """The offers that make sense here."""
        return self.look.offers

    def keys(self) -> Iterator[Key]:
        """What the terminal itself can do."""
        show, seat = self.keyboard.show, self.seat
        yield Key("r", msg("Read the rules"), lambda: show(reading.rulebook(seat.rules())))
        yield Key("j", msg("Read the whole journal"), lambda: show(story(seat.journal)))
        yield Key("l", msg("Look up anything you know"), self._look_up)
        yield Key("e", msg("Export the story"), partial(reading.keep, self.keyboard, seat))
        if any(field.name == REAL_DICE for offer in self.offers() for field in offer.fields):
            label = msg("Let the table roll") if self._real_dice else msg("Type in real dice")
            yield Key("d", label, self._swap_dice)
        yield Key("q", msg("Quit"), _quit)

    def standing(self) -> Iterator[RenderableType]:
        """How things stand, above the menu."""
        view = self.look.view
        if described := self.look.describe():
            yield styled(described)
        if self.look.stage == "lobby":
            yield styled(
                msg("At the table: {names}.", names=listed(seat["name"] for seat in view["seats"])),
                QUIET,
            )
        if view["paused"]:
            yield styled(msg("The game is paused."), ALARM)
        elif view["question"]:
            asked = listed(view["names"][seat] for seat in view["question"]["asked"])
            yield styled(
                joined(view["question"]["text"], msg("{names} must agree.", names=asked)), "bold"
            )
        elif view["waiting_on"] and self.seat.id not in view["waiting_on"]:
            names = listed(view["names"][seat] for seat in view["waiting_on"])
            yield styled(msg("Waiting for {names}.", names=names), QUIET)

    def _choose(self) -> tuple[Key | Offer | None, str]:
        typed = self.keyboard.ask(partial(self._panel, False))
        while typed.casefold() in ("m", "more", "?", "help"):
            self._complaint = ""
            if not (typed := self.keyboard.ask(partial(self._panel, True))):
                raise Back
        self._complaint = ""
        return self._menu.read("q" if typed.casefold() in ("quit", "exit") else typed)

    def _panel(self, whole: bool) -> Group:
        view = self.look.view
        # The menu holds still while someone types, so that their number means what they saw.
        if not self.keyboard.typing:
            self._menu = Menu(self.look, self.offers(), list(self.keys()))
        who = view["names"].get(self.seat.id) or msg("watching")
        title = heading(joined(view["title"], who, between=" · "))
        if whole:
            back = styled(msg("Type a number or a letter · Enter goes back"), QUIET)
            return Group("", title, *self._menu.whole(), back)
        complaints = [styled(self._complaint, ALARM)] if self._complaint else []
        return Group("", title, *self.standing(), *self._menu.short(), *complaints)

    def _news(self) -> RenderableType | None:
        with self._hearing:
            lines, self._unread = self._unread, []
        return story(lines) if lines else None

    def _look_up(self) -> None:
        reading.browse(self.keyboard, msg("Look up"), headed(self.look.view))

    def _swap_dice(self) -> None:
        self._real_dice = not self._real_dice


def _quit() -> None:
    raise EOFError
