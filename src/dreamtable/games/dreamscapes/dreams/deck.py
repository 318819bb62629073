"""Drawing from a pack's tables, so that a table of players meets no repeat until it must."""

from collections import Counter
from collections.abc import Iterable, Mapping
from hashlib import sha256
from random import Random
from typing import TypeVar

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.topics import allowed, allowed_lines
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.schema.values import Tagged

Entry = TypeVar("Entry", bound=Tagged)
Item = TypeVar("Item")


class Deck:
    """A pack's tables, less what is `ruled_out`. Each draw is among the entries met least often.

    `drawn` lists what has come up, as `table:id`. Pass it as `met` to the next deck.
    """

    def __init__(
        self,
        pack: DreamscapesPack,
        dice: Random,
        ruled_out: frozenset[str] = frozenset(),
        met: Iterable[str] = (),
    ) -> None:
        self.pack, self.dice, self.ruled_out = pack, dice, ruled_out
        self.drawn: list[str] = []
        self._met = Counter(met)

    def left(self, entries: Mapping[str, Entry]) -> Mapping[str, Entry]:
        """The entries that have not been ruled out."""
        return allowed(entries, self.ruled_out)

    def entry(self, table: str, entries: Mapping[str, Entry]) -> Entry:
        """One entry that has not been ruled out."""
        return self.draw(table, self.left(entries))

    def line(self, table: str, lines: tuple[str, ...]) -> str:
        """One line that has not been ruled out. A line has no id, so it goes by a digest."""
        return self.draw(table, {digest(x): x for x in allowed_lines(lines, self.ruled_out)})

    def draw(self, table: str, items: Mapping[str, Item]) -> Item:
        """One of these. One that this deck has already drawn is the last resort."""
        if not items:
            raise too_little_left()
        wear = {id: (f"{table}:{id}" in self.drawn, self.times(table, id)) for id in items}
        least = min(wear.values())
        id = self.dice.choice([id for id in items if wear[id] == least])
        self.note(table, id)
        return items[id]

    def times(self, table: str, id: str) -> int:
        """How often an entry has come up."""
        return self._met[f"{table}:{id}"]

    def note(self, table: str, id: str) -> None:
        """Count an entry as met."""
        self.drawn.append(f"{table}:{id}")
        self._met[f"{table}:{id}"] += 1


def digest(text: str) -> str:
    """A short id for something that has none. It is stored, so it must never change."""
    return sha256(text.encode()).hexdigest()[:8]


def too_little_left() -> Refusal:
    """What the players are told when a table has nothing that they may meet."""
    text = msg(
        "With what has been ruled out, this pack has too little left to make a new dream. "
        "The host can change the pack."
    )
    return Refusal("ruled_out", text)
