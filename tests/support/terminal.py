"""`dreamtable play` as a real process: from a pipe, or on a terminal whose screen can be read."""

import os
import select
import subprocess
import sys
import termios
import time

import pyte

PLAY = [sys.executable, "-m", "dreamtable", "play"]


def piped(data, *arguments, typed="", **more):
    """The finished process."""
    command = [*PLAY, *map(str, arguments), "--data", str(data)]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=60, **more
    )


class Terminal:
    def __init__(self, data, *arguments, rows=40, columns=100, **environment):
        self.screen, self.raw = pyte.HistoryScreen(columns, rows, history=10_000), b""
        self.stream = pyte.ByteStream(self.screen)
        self.near, far = os.openpty()
        termios.tcsetwinsize(far, (rows, columns))
        self.screen.write_process_input = self.press
        unset = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES")
        usual = {name: value for name, value in os.environ.items() if name not in unset}
        self.process = subprocess.Popen(
            [*PLAY, *map(str, arguments), "--data", str(data)],
            stdin=far,
            stdout=far,
            stderr=far,
            env={**usual, "TERM": "xterm", "PYTHONUTF8": "1", **environment},
            start_new_session=True,
        )
        os.close(far)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait(30)
        os.close(self.near)

    @property
    def text(self):
        """All that someone could read, by scrolling back too."""
        columns = range(self.screen.columns)
        above = ["".join(row[at].data for at in columns) for row in self.screen.history.top]
        return "\n".join(line.rstrip() for line in [*above, *self.screen.display]).rstrip()

    def press(self, keys):
        os.write(self.near, keys.encode())

    def enter(self, line, then):
        self.press(line + "\r")
        self.see(then)

    def see(self, wanted):
        """Wait until these words are showing, with a prompt ready beneath them."""
        self.until(lambda: wanted in self.text and self.text.rpartition("\n")[2].startswith(">"))

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert self._read() and time.monotonic() < deadline, self.text

    def finish(self):
        """The exit status, once all of the output has been read."""
        deadline = time.monotonic() + 30
        while self._read():
            assert time.monotonic() < deadline, self.text
        return self.process.wait(30)

    def _read(self):
        if select.select([self.near], [], [], 0.1)[0]:
            try:
                data = os.read(self.near, 65536)
            except OSError:
                return False
            self.raw += data
            self.stream.feed(data)
            return bool(data)
        return True
