"""Rolling one level of the crawl that lies under every dream."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from dreamtable.games.dreamscapes.dreams import parts
from dreamtable.games.dreamscapes.dreams.deck import Deck, Entry
from dreamtable.games.dreamscapes.model.depths import DIE
from dreamtable.games.dreamscapes.schema.depths import Find
from dreamtable.games.dreamscapes.schema.missions import Place
from dreamtable.games.dreamscapes.schema.tables import Scene


class Level(NamedTuple):
    """A place with no links, and what can be found in it."""

    place: Place
    find: Find | None


def roll_level(deck: Deck, depth: int, strangeness: int, names: Mapping[str, str]) -> Level:
    """Finds get better with depth alone. `names` fill any blanks in a resident or a hazard."""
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
    find = _roll(deck, "deep-finds", tables.finds, depth - 1)
    return Level(parts.filled(deck.pack, place, names), find)


def _roll(
    deck: Deck, table: str, entries: Mapping[str, Entry], bonus: int, *, stray: bool = False
) -> Entry | None:
    """A die plus `bonus`, kept on the table. With `stray`, any new entry beats a repeat."""
    ids = list(deck.left(entries))
    first = max(0, min(bonus, len(ids) - DIE))
    rows = ids[first : first + DIE]
    fresh = [id for id in ids if not deck.times(table, id)]
    if stray and fresh and not {*rows} & {*fresh}:
        rows = [min(fresh, key=lambda id: abs(ids.index(id) - first - DIE / 2))]
    return deck.draw(table, {id: entries[id] for id in rows}) if rows else None
