"""The journal: each reader has their own list, numbered with no gaps that could tell tales."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.core.message import Text
from dreamtable.core.pictures import Picture

WATCHER = ""
"""The reader who is nobody, and so sees only what is public."""

PAGE = 100


class Entry(Struct, omit_defaults=True, gc=False):
    """A line as a reader gets it. `n` is its place in that reader's journal, from 1.

    `seat` and `name` are the speaker of a spoken line. A `struck` line has been undone.
    By post, `at` is when it was written, in Unix seconds, and `character` whom the speaker played.
    """

    kind: str
    text: Text
    seat: SeatId | None = None
    name: Text | None = None
    private: bool = False
    struck: bool = False
    data: Any = None
    n: int = 0
    picture: Picture | None = None
    at: int = 0
    character: Text | None = None
    mended: bool = False


class Journal:
    """Every reader's lines. Readers share the entries, so one strike reaches them all."""

    def __init__(self) -> None:
        self._lines: dict[SeatId, list[Entry]] = {WATCHER: []}
        self._revised: dict[SeatId, int] = {}
        self._pictured: list[tuple[Entry, tuple[SeatId, ...] | None]] = []

    def admit(self, reader: SeatId) -> None:
        """A newcomer reads all that was public, and nothing that was whispered."""
        self._lines[reader] = list(self._lines[WATCHER])

    def dismiss(self, reader: SeatId) -> None:
        """Keep nothing more for someone who has gone. What was public is all that is left them."""
        del self._lines[reader]
        self._revised.pop(reader, None)

    def add(self, entry: Entry, to: tuple[SeatId, ...] | None) -> None:
        """Give a line to some readers, or to all."""
        if to is None:
            for lines in self._lines.values():
                lines.append(entry)
        else:
            for reader in self._lines.keys() & to:
                self._lines[reader].append(entry)
        if entry.picture:
            self._pictured.append((entry, to))

    def pictures(self, reader: SeatId) -> list[str]:
        """The ids of the pictures in this reader's lines, oldest first."""
        theirs = (entry for entry, to in self._pictured if to is None or reader in to)
        return list(dict.fromkeys(entry.picture.id for entry in theirs if entry.picture))

    def revise(self, to: tuple[SeatId, ...] | None) -> None:
        """Note that lines which these readers may already hold have changed."""
        for reader, lines in self._lines.items():
            if to is None or reader in to:
                self._revised[reader] = len(lines)

    def length(self, reader: SeatId) -> int:
        """The number of this reader's latest line."""
        return len(self._of(reader))

    def before(self, reader: SeatId, n: int, most: int = PAGE) -> list[Entry]:
        """Up to `most` lines, ending just before line `n`."""
        end = max(0, min(n - 1, self.length(reader)))
        return self._numbered(reader, max(0, end - most), end)

    def latest(self, reader: SeatId, most: int = PAGE) -> list[Entry]:
        """The last lines."""
        return self.before(reader, self.length(reader) + 1, most)

    def whole(self, reader: SeatId) -> list[Entry]:
        """Every line that this reader may see, once."""
        return self.since(reader, 0)

    def since(self, reader: SeatId, n: int) -> list[Entry]:
        """Every line after line `n`."""
        return self._numbered(reader, n, None)

    def unnumbered(self, reader: SeatId, n: int) -> list[Entry]:
        """The lines after line `n` as all their readers share them, with no `n`."""
        return self._of(reader)[n:]

    def follows(self, reader: SeatId, n: int) -> bool:
        """Whether someone who holds up to line `n` needs only a page or less of what is `since`."""
        end = self.length(reader)
        return max(end - PAGE, self._revised.get(reader, 0)) <= n <= end

    def _of(self, reader: SeatId) -> list[Entry]:
        return self._lines[reader if reader in self._lines else WATCHER]

    def _numbered(self, reader: SeatId, start: int, end: int | None) -> list[Entry]:
        lines = self._of(reader)[start:end]
        return [replace(entry, n=n) for n, entry in enumerate(lines, start + 1)]
