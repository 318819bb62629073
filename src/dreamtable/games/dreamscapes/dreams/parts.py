"""Single parts of a dream, each rolled by itself. Their blanks are still to be filled in."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypeVar

from msgspec import Struct, ValidationError, json

from dreamtable.core.language import fill
from dreamtable.core.message import msg
from dreamtable.core.passages import mark
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.deck import Deck
from dreamtable.games.dreamscapes.dreams.topics import allowed
from dreamtable.games.dreamscapes.schema.missions import Hazard, Place
from dreamtable.games.dreamscapes.schema.moves import Move
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.schema.tables import (
    Dreamer,
    Quarry,
    Resident,
    Scene,
    Twist,
    Waking,
    WayEntry,
)

Filled = TypeVar("Filled", bound=Struct)
Company = Literal["friendly", "easier", "harder"]


def roll_dreamer(deck: Deck) -> Dreamer:
    """Whose dream it is."""
    return deck.entry("dreamers", deck.pack.tables.dreamers)


def roll_target(deck: Deck) -> Quarry:
    """What Control wants deleted."""
    return deck.entry("targets", deck.pack.tables.targets)


def roll_twist(deck: Deck) -> Twist:
    """What else is going on."""
    return deck.entry("twists", deck.pack.tables.twists)


def roll_clock(deck: Deck) -> Waking:
    """How the dream will end."""
    return deck.entry("clocks", deck.pack.tables.clocks)


def roll_scene(deck: Deck) -> Scene:
    """A place that anyone might dream."""
    return deck.entry("places", deck.pack.tables.places)


def roll_law(deck: Deck) -> tuple[str, Move | None]:
    """A law, and what invoking it does if the pack says."""
    tables = deck.pack.tables
    law = deck.line("laws", tables.laws)
    return law, next((each.move for each in tables.law_moves.values() if each.law == law), None)


def roll_exit(deck: Deck) -> str:
    """The way out."""
    return deck.line("exits", deck.pack.tables.exits)


def roll_hazard(deck: Deck) -> Hazard | None:
    """A distortion, if any is left."""
    left = deck.left(deck.pack.tables.distortions)
    return deck.draw("distortions", left) if left else None


def roll_resident(deck: Deck, company: Company) -> Resident | None:
    """A friendly resident, an easier foe or a harder one, if any is left."""
    pool = resident_pools(deck.pack, deck.ruled_out)[company]
    return deck.draw("residents", pool) if pool else None


def roll_way(deck: Deck) -> WayEntry:
    """A way that needs a class. See `usable_ways`."""
    return deck.draw("ways", usable_ways(deck))


def usable_ways(deck: Deck) -> dict[str, WayEntry]:
    """The ways that are left, for classes that the pack has."""
    left = deck.left(deck.pack.tables.ways).items()
    return {id: way for id, way in left if way.needs in deck.pack.classes}


def resident_pools(
    pack: DreamscapesPack, ruled_out: frozenset[str] = frozenset()
) -> dict[Company, dict[str, Resident]]:
    """The residents' table in three: the friendly, the easier foes and the harder."""
    foes = allowed(pack.foes, ruled_out)
    residents = allowed(pack.tables.residents, ruled_out).items()
    everyone = [(id, each) for id, each in residents if each.foe in foes]
    hostile = [(id, each) for id, each in everyone if foes[each.foe].hostile]
    hostile.sort(key=lambda item: (hp_of(pack, item[1]), item[1].number))
    middle = len(hostile) // 2
    return {
        "friendly": {id: each for id, each in everyone if not foes[each.foe].hostile},
        "easier": dict(hostile[:middle]),
        "harder": dict(hostile[middle:]),
    }


def hp_of(pack: DreamscapesPack, resident: Resident) -> int:
    """The HP of one of them."""
    return pack.foes[resident.foe].numbers(pack.tiers).hp


def place_of(scene: Scene, resident: Resident | None = None, hazard: Hazard | None = None) -> Place:
    """A place with no links yet."""
    return Place(
        name=scene.name,
        text=lines([scene.text, resident.doing if resident else ""]),
        note=scene.note,
        foes={resident.foe: resident.number} if resident else {},
        hazard=hazard,
        oddity=scene.oddity,
    )


def lines(passages: Iterable[str]) -> str:
    """Several passages as one. Each has a line to itself, by which its translation is found."""
    return "\n".join(filter(None, passages))


def filled(pack: DreamscapesPack, part: Filled, names: Mapping[str, str]) -> Filled:
    """A part with `dreamer` and `target` in its blanks, checked as a written one is checked."""
    escaped = {blank: json.encode(str(name)).decode()[1:-1] for blank, name in names.items()}
    text = fill(json.encode(part, enc_hook=str).decode(), escaped)
    try:
        return mark(json.decode(text, type=type(part)), pack)
    except ValidationError as error:
        message = msg(
            "Some entries in this pack's tables are too long to be joined: {cause}.",
            cause=str(error),
        )
        raise Refusal("bad_pack", message) from None
