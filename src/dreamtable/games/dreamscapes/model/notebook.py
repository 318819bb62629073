"""A GM's notes, in pages, so that writing one does not copy all the others."""

from itertools import chain

from msgspec import Struct

_PAGE = 256


class Notebook(Struct, frozen=True, gc=False):
    """Notes by their numbers, which count from 1 and are never used again."""

    pages: tuple[dict[int, str], ...] = ()
    written: int = 0

    @property
    def numbers(self) -> tuple[int, ...]:
        """The numbers of the notes that are left, oldest first."""
        return tuple(chain.from_iterable(self.pages)) if self.pages else ()

    @property
    def texts(self) -> tuple[str, ...]:
        """What they say, in the same order."""
        return tuple(chain.from_iterable(map(dict.values, self.pages))) if self.pages else ()

    def has(self, number: int) -> bool:
        """Whether this note has been written, and not deleted."""
        return 0 < number <= self.written and number in self.pages[(number - 1) // _PAGE]

    def with_note(self, number: int, text: str | None) -> "Notebook":
        """With the next note written, or an earlier one changed, or deleted if `text` is None."""
        at = (number - 1) // _PAGE
        page = dict(self.pages[at]) if at < len(self.pages) else {}
        if text is None:
            del page[number]
        else:
            page[number] = text
        return Notebook((*self.pages[:at], page, *self.pages[at + 1 :]), max(self.written, number))


BLANK = Notebook()
