"""Showing things and asking for a line, by plain printing: for pipes and simple terminals."""

import sys
from collections.abc import Callable
from threading import RLock

from rich.console import Console, RenderableType

from dreamtable.core.message import Text
from dreamtable.core.text import printable

Panel = Callable[[], RenderableType]

PROMPT = "> "
BACK = "<"
_WIDEST = 100
_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Back(Exception):
    """The player has left a question unanswered."""


class Keyboard:
    """`news` gives whatever has arrived from elsewhere, to be shown above the question.

    `typed` hears of each change to a line that is being typed, where that can be known.
    """

    back_key, edits = BACK, False

    def __init__(self) -> None:
        self.news: Callable[[], RenderableType | None] = lambda: None
        self.typed: Callable[[str], None] = lambda line: None
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._turn = RLock()
        self._panel: Panel | None = None
        self._shown = ""

    @property
    def typing(self) -> bool:
        """Whether a line is known to be half typed."""
        return False

    def ask(self, panel: Panel, draft: str = "") -> str:
        """Show a panel and read a line. It raises `Back`, `EOFError` or `KeyboardInterrupt`."""
        typed = self._read(panel, draft).strip()
        if typed == BACK:
            raise Back
        return typed

    def show(self, something: RenderableType) -> None:
        """Print something that stays."""
        self.write(self.render(something))

    def show_whole(self, text: Text) -> None:
        """Print a link or a path on one line, so that it can be copied."""
        self.write(printable(str(text)) + "\n")

    def show_news(self) -> None:
        """Print what has arrived."""
        with self._turn:
            if (news := self.news()) is not None:
                self.show(news)

    def wake(self) -> None:
        """From any thread: there is news, or the panel is out of date."""
        with self._turn:
            if self._panel:
                self._bring_up_to_date(self._panel)

    def clear(self) -> None:
        """Leave nothing on the screen, or above it, for the next player to read."""
        if self._console.is_dumb_terminal:
            self.write("\n" * 500)
        elif sys.stdout.isatty():
            self._console.clear()
            self.write("" if self._console.legacy_windows else _CLEAR_WITH_SCROLLBACK)

    def render(self, something: RenderableType) -> str:
        """What would be printed, with colours if the terminal wants them."""
        with self._console.capture() as captured:
            self._console.print(something, width=min(self._console.width - 1, _WIDEST))
        return "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines())

    def write(self, text: str) -> None:
        """Print exactly this."""
        sys.stdout.write(text)
        sys.stdout.flush()

    def _read(self, panel: Panel, draft: str) -> str:
        with self._turn:
            self._panel, self._shown = panel, ""
            self._bring_up_to_date(panel)
        try:
            line = sys.stdin.readline()
        finally:
            with self._turn:
                self._panel = None
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            self.show_whole(PROMPT + line.rstrip("\r\n"))
        return line

    def _bring_up_to_date(self, panel: Panel) -> None:
        self.show_news()
        if (drawn := self.render(panel())) != self._shown:
            self._shown = drawn
            self.write(drawn)
