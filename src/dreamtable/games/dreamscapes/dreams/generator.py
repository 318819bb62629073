"""Roll a new mission from a pack's tables.

Every dream has one plan, with as many places as fit one page. Two roads lead from the start to a
guarded gate, and the target is just beyond it. The long road has a fight and the short one a
distortion. Both free clues lie where the roads are joined, and each road has one more clue to
each secret, so no route misses the story.
"""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple, TypeVar

from msgspec import ValidationError, json

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.schema.missions import (
    Clue,
    Epilogues,
    Exit,
    Mission,
    Place,
    Secret,
    Target,
)
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.schema.tables import (
    BLANK,
    PLACES_ROLLED,
    Leads,
    Quarry,
    Resident,
    Twist,
)

Entry = TypeVar("Entry")

_MISSION = json.Decoder(Mission)


class _Plan(NamedTuple):
    """Which place plays each part. The long road is `chat` then `brawl`."""

    start: str
    chat: str
    brawl: str
    short_cut: str
    gate: str
    lair: str


def generate(pack: DreamscapesPack, dice: Random) -> Mission:
    """A playable mission. The same pack and the same dice give the same one."""
    tables = pack.tables
    dreamer, waking = _pick(tables.dreamers, dice), _pick(tables.clocks, dice)
    quarry, twist = _pick(tables.targets, dice), _pick(tables.twists, dice)
    plan = _Plan(*dice.sample(list(tables.places), PLACES_ROLLED))
    cast = _cast(pack, plan, dice)
    draft = Mission(
        title=quarry.title,
        dreamer=f"{dreamer.text} {dreamer.stake}",
        orders=f"{quarry.charge} Find {{target}}, and use your stamp.",
        law=dice.choice(tables.laws),
        start=plan.start,
        target=Target(quarry.name[0].upper() + quarry.name[1:], plan.lair, quarry.text),
        exit=Exit(plan.lair, dice.choice(tables.exits)),
        places=_places(pack, plan, cast, dice),
        secrets=_secrets(pack, plan, cast, quarry, twist, dice),
        clock=waking.ticks,
        epilogues=Epilogues(
            f"{quarry.deleted} {twist.deleted}", f"{quarry.spared} {twist.spared}", waking.late
        ),
    )
    return _fill_in(draft, {"dreamer": dreamer.name, "target": quarry.name})


def _pick(table: Mapping[str, Entry], dice: Random) -> Entry:
    return dice.choice(list(table.values()))


def resident_pools(pack: DreamscapesPack) -> tuple[list[Resident], list[Resident], list[Resident]]:
    """The residents' table in three: the friendly, the easier foes and the harder."""

    def menace(resident: Resident) -> tuple[int, int]:
        return pack.tiers[pack.foes[resident.foe].tier].hp, resident.number

    everyone = pack.tables.residents.values()
    friendly = [each for each in everyone if not pack.foes[each.foe].hostile]
    hostile = sorted((each for each in everyone if pack.foes[each.foe].hostile), key=menace)
    middle = len(hostile) // 2
    return friendly, hostile[:middle], hostile[middle:]


def _cast(pack: DreamscapesPack, plan: _Plan, dice: Random) -> dict[str, Resident]:
    """Who is where: someone to talk to on each road, an easier foe, and a harder at the gate."""
    friendly, easier, harder = resident_pools(pack)
    dice.shuffle(friendly)
    cast = dict(zip((plan.chat, plan.short_cut), friendly, strict=False))
    for id, pool in ((plan.brawl, easier), (plan.gate, harder)):
        if pool:
            cast[id] = dice.choice(pool)
    return cast


def _places(
    pack: DreamscapesPack, plan: _Plan, cast: Mapping[str, Resident], dice: Random
) -> dict[str, Place]:
    onward = {
        plan.start: (plan.chat, plan.short_cut),
        plan.chat: (plan.brawl,),
        plan.brawl: (plan.gate,),
        plan.short_cut: (plan.gate,),
        plan.gate: (plan.lair,),
        plan.lair: (),
    }
    foes = {id: {resident.foe: resident.number} for id, resident in cast.items()}
    if plan.gate in cast and plan.brawl in cast:
        escort = cast[plan.brawl]
        foes[plan.gate].setdefault(escort.foe, _escort_size(pack, cast[plan.gate], escort))
    places = {}
    for id, links in onward.items():
        scene, resident = pack.tables.places[id], cast.get(id)
        places[id] = Place(
            name=scene.name,
            text=f"{scene.text} {resident.doing}" if resident else scene.text,
            note=scene.note,
            links=links,
            foes=foes.get(id, {}),
            hazard=_pick(pack.tables.distortions, dice) if id == plan.short_cut else None,
        )
    return places


def gate_hp(pack: DreamscapesPack) -> int:
    """What the foes at a gate should come to: about two of the toughest."""
    return 2 * max(tier.hp for tier in pack.tiers.values())


def _escort_size(pack: DreamscapesPack, guard: Resident, escort: Resident) -> int:
    """Enough of the easier foes to bring any gate up to strength."""
    guard_hp, escort_hp = (pack.tiers[pack.foes[each.foe].tier].hp for each in (guard, escort))
    wanted = gate_hp(pack) - guard_hp * guard.number
    return max(1, min(wanted // escort_hp, escort.number))


def _secrets(
    pack: DreamscapesPack,
    plan: _Plan,
    cast: Mapping[str, Resident],
    quarry: Quarry,
    twist: Twist,
    dice: Random,
) -> dict[str, Secret]:
    def found(id: str, leads: Leads) -> Clue:
        return Clue(id, f"{dice.choice(pack.tables.places[id].nooks)} you find {leads.found}")

    def heard(id: str, leads: Leads) -> Clue:
        speaker = pack.foes[cast[id].foe].name if id in cast else "A passer-by"
        return Clue(id, f"{speaker}, in confidence: “{leads.heard}”", "charisma")

    story = (
        found(plan.start, quarry.clues),
        heard(plan.chat, quarry.clues),
        Clue(plan.short_cut, quarry.clues.noticed, "intelligence"),
    )
    catch = (
        found(plan.gate, twist.clues),
        heard(plan.short_cut, twist.clues),
        Clue(plan.brawl, f"You hold the dream still. {twist.clues.noticed}", "willpower"),
    )
    return {
        "target": Secret("What is the story of {target}?", quarry.truth, story),
        "twist": Secret(twist.question, twist.truth, catch),
    }


def _fill_in(draft: Mission, names: Mapping[str, str]) -> Mission:
    """Put names in the blanks, then check the result as a written mission is checked."""
    escaped = {blank: json.encode(name).decode()[1:-1] for blank, name in names.items()}
    text = BLANK.sub(lambda found: escaped.get(found[1], found[0]), json.encode(draft).decode())
    try:
        return _MISSION.decode(text)
    except ValidationError as error:
        message = f"Some entries in this pack's tables are too long to be joined: {error}."
        raise Refusal("bad_pack", message) from None
