"""Roll a new mission from a pack's tables.

Every dream has one plan. Two roads lead from the start to a guarded gate, and the target is just
beyond it. One road has a fight and the other a distortion. Both free clues lie where the roads
are joined, and each road has one more clue to each secret, so no route misses the story.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from msgspec import ValidationError, json
from msgspec.structs import replace

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.pack import DreamscapesPack
from dreamtable.games.dreamscapes.schema.missions import (
    Clue,
    Epilogues,
    Exit,
    Mission,
    Place,
    Secret,
    Target,
)
from dreamtable.games.dreamscapes.schema.tables import BLANK, MOST_PLACES, Leads, Resident

Entry = TypeVar("Entry")

_MISSION = json.Decoder(Mission)


def generate(pack: DreamscapesPack, dice: Random) -> Mission:
    """A playable mission. The same pack and the same dice give the same one."""
    tables = pack.tables
    dreamer, waking = _pick(tables.dreamers, dice), _pick(tables.clocks, dice)
    quarry, twist = _pick(tables.targets, dice), _pick(tables.twists, dice)
    ids = dice.sample(list(tables.places), dice.randint(MOST_PLACES - 1, MOST_PLACES))
    start, *between, gate, lair = ids
    rough, strange = between[:2], between[2:]
    places = _lay_out(pack, ids, ([start, *rough, gate, lair], [start, *strange, gate]))
    _populate(pack, places, (rough[0], strange[0]), (rough[-1], gate), dice)
    places[strange[-1]] = replace(places[strange[-1]], hazard=_pick(tables.distortions, dice))

    def found(id: str, leads: Leads) -> Clue:
        return Clue(id, f"{dice.choice(tables.places[id].nooks)} you find {leads.found}")

    def heard(id: str, leads: Leads) -> Clue:
        speaker = next((pack.foes[foe].name for foe in places[id].foes), "A passer-by")
        return Clue(id, f"{speaker}, in confidence: “{leads.heard}”", "charisma")

    story = (
        found(start, quarry.clues),
        heard(rough[0], quarry.clues),
        Clue(strange[-1], quarry.clues.noticed, "intelligence"),
    )
    catch = (
        found(gate, twist.clues),
        heard(strange[0], twist.clues),
        Clue(rough[-1], f"You make the dream hold still. {twist.clues.noticed}", "willpower"),
    )
    draft = Mission(
        title=quarry.title,
        dreamer=dreamer.text,
        orders=f"{quarry.charge} {dreamer.stake} We put it down to {{target}}. Take your stamps.",
        law=dice.choice(tables.laws),
        start=start,
        target=Target(quarry.name[0].upper() + quarry.name[1:], lair, quarry.text),
        exit=Exit(lair, dice.choice(tables.exits)),
        places=places,
        secrets={
            "target": Secret("What is the story of {target}?", quarry.truth, story),
            "twist": Secret(twist.question, twist.truth, catch),
        },
        clock=waking.ticks,
        epilogues=Epilogues(
            f"{quarry.deleted} {twist.deleted}", f"{quarry.spared} {twist.spared}", waking.late
        ),
    )
    return _fill_in(draft, {"dreamer": dreamer.name, "target": quarry.name})


def _pick(table: Mapping[str, Entry], dice: Random) -> Entry:
    return dice.choice(list(table.values()))


def _lay_out(
    pack: DreamscapesPack, ids: Sequence[str], roads: Sequence[Sequence[str]]
) -> dict[str, Place]:
    places = {}
    for id in ids:
        scene = pack.tables.places[id]
        links = tuple(road[road.index(id) + 1] for road in roads if id in road[:-1])
        places[id] = Place(scene.name, scene.text, scene.note, links)
    return places


def _populate(
    pack: DreamscapesPack,
    places: dict[str, Place],
    chats: Sequence[str],
    fights: Sequence[str],
    dice: Random,
) -> None:
    """Put a resident at each of `chats`, and an easier then a harder foe at the two `fights`."""

    def menace(resident: Resident) -> tuple[int, int]:
        return pack.tiers[pack.foes[resident.foe].tier].hp, resident.number

    everyone = pack.tables.residents.values()
    friendly = [resident for resident in everyone if not pack.foes[resident.foe].hostile]
    hostile = sorted((each for each in everyone if pack.foes[each.foe].hostile), key=menace)
    middle = len(hostile) // 2
    talkers = dice.sample(friendly, min(len(chats), len(friendly)))
    cast = list(zip(chats, talkers, strict=False))
    for id, pool in zip(fights, (hostile[:middle], hostile[middle:]), strict=True):
        if pool:
            cast.append((id, dice.choice(pool)))
    for id, resident in cast:
        text = f"{places[id].text} {resident.doing}"
        places[id] = replace(places[id], text=text, foes={resident.foe: resident.number})


def _fill_in(draft: Mission, names: Mapping[str, str]) -> Mission:
    """Put names in the blanks, then check the result as a written mission is checked."""
    escaped = {blank: json.encode(name).decode()[1:-1] for blank, name in names.items()}
    text = BLANK.sub(lambda found: escaped.get(found[1], found[0]), json.encode(draft).decode())
    try:
        return _MISSION.decode(text)
    except ValidationError as error:
        message = f"Some entries in this pack's tables are too long to be joined: {error}."
        raise Refusal("bad_pack", message) from None
