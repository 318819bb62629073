"""Asking at a real terminal: the story scrolls up, and the question stays beneath it."""

from contextlib import suppress

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from rich.console import RenderableType

from dreamtable.terminal.keyboard import PROMPT, Back, Keyboard, Panel


class Editor(Keyboard):
    """A question is wiped once it is answered, so only the story is left behind."""

    back_key, edits = "Esc", True

    def __init__(self) -> None:
        super().__init__()
        keys = KeyBindings()
        keys.add("escape")(_go_back)
        # No history, or the up arrow would show one player what another had typed.
        self._session = PromptSession[str](
            self._message, history=DummyHistory(), key_bindings=keys, erase_when_done=True
        )
        self._session.app.timeoutlen = self._session.app.ttimeoutlen = 0.1
        self._session.default_buffer.on_text_changed += lambda line: self.typed(line.text)
        self._content: RenderableType = ""
        self._unprinted = ""
        self._drawn, self._size = ANSI(""), (0, 0)
        # A panel that was drawn in mid-line has held its menu back, and is drawn again after.
        self._stale = self._held = False

    @property
    def typing(self) -> bool:
        return self._session.app.is_running and bool(self._session.default_buffer.text)

    def wake(self) -> None:
        if loop := self._session.app.loop:
            # If that question has just been answered, the next one looks for news itself.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._refresh, context=self._session.app.context)

    def _read(self, panel: Panel, draft: str) -> str:
        self.show_news()
        self._panel, self._shown = panel, ""
        self._content, self._size = panel(), (0, 0)
        try:
            return self._session.prompt(default=draft, pre_run=self._refresh)
        finally:
            self._flush()

    def _refresh(self) -> None:
        app = self._session.app
        if app.is_done:
            return
        self._stale = True
        if (news := self.news()) is not None:
            self._print_above(self.render(news))
        app.invalidate()

    def _message(self) -> ANSI:
        if self._panel and (self._stale or (self._held and not self.typing)):
            self._content, self._size = self._panel(), (0, 0)
            self._stale, self._held = False, self.typing
        if self._size != (size := self._session.app.output.get_size()):
            self._size, drawn = size, self.render(self._content)
            if drawn.count("\n") < size.rows - 1:
                self._drawn = ANSI(drawn + PROMPT)
            else:
                self._drawn = ANSI(PROMPT)
                self._print_too_tall(drawn)
        return self._drawn

    def _print_too_tall(self, drawn: str) -> None:
        """What does not fit is printed for good, where it can be scrolled back to."""
        if drawn != self._shown:
            self._shown = drawn
            self._print_above(drawn)

    def _print_above(self, text: str) -> None:
        self._unprinted += text
        run_in_terminal(self._flush)

    def _flush(self) -> None:
        text, self._unprinted = self._unprinted, ""
        self.write(text)


def _go_back(event: KeyPressEvent) -> None:
    event.app.exit(exception=Back)
