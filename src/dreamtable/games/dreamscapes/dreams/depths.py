"""Rolling one level of the crawl that lies under every dream."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from dreamtable.games.dreamscapes.dreams import parts
from dreamtable.games.dreamscapes.dreams.deck import Deck, Entry
from dreamtable.games.dreamscapes.model.depths import DIE
from dreamtable.games.dreamscapes.schema.depths import Find, Gift
from dreamtable.games.dreamscapes.schema.missions import Place
from dreamtable.games.dreamscapes.schema.tables import Scene


class Level(NamedTuple):
    """A place with no links, and what can be found in it."""

    place: Place
    find: Find | None


def roll_level(
    deck: Deck, depth: int, strangeness: int, names: Mapping[str, str], idle: Collection[Gift] = ()
) -> Level:
    """Finds get better with depth alone, and none gives what would be `idle`, if any other will do.

    `names` fill any blanks in a resident or a hazard.
    """
    tables = deck.pack.tables.deeper
    where = _roll(deck, "deep-places", tables.places, strangeness, stray=True)
    detail = _roll(deck, "deep-details", tables.details, strangeness, stray=True)
    event = _roll(deck, "deep-events", tables.events, strangeness)
    assert where
    hazard = resident = None
    if event and event.brings == "distortion":
        hazard = parts.roll_hazard(deck)
    elif event and event.brings != "nothing" and event.brings != "distortion":
        resident = parts.roll_resident(deck, event.brings)
    text = parts.lines(each.text for each in (where, detail, event) if each)
    place = replace(parts.place_of(Scene(where.name, text, ()), resident, hazard), steady=True)
    finds = _window(deck, tables.finds, depth - 1)
    wanted = {id: find for id, find in finds.items() if find.gives not in idle}
    find = deck.draw("deep-finds", wanted or finds) if finds else None
    return Level(parts.filled(deck.pack, place, names), find)


def _window(deck: Deck, entries: Mapping[str, Entry], bonus: int) -> dict[str, Entry]:
    """The rows that a die plus `bonus` can give, kept on the table."""
    ids = list(deck.left(entries))
    first = max(0, min(bonus, len(ids) - DIE))
    return {id: entries[id] for id in ids[first : first + DIE]}


def _roll(
    deck: Deck, table: str, entries: Mapping[str, Entry], bonus: int, *, stray: bool = False
) -> Entry | None:
    """One of those rows. With `stray`, any new entry beats a repeat."""
    ids, rows = list(deck.left(entries)), _window(deck, entries, bonus)
    fresh = [id for id in ids if not deck.times(table, id)]
    if stray and fresh and not {*rows} & {*fresh}:
        middle = ids.index(next(iter(rows))) + DIE / 2
        nearest = min(fresh, key=lambda id: abs(ids.index(id) - middle))
        rows = {nearest: entries[nearest]}
    return deck.draw(table, rows) if rows else None
