"""Roll a new mission from a pack's tables.

Every dream has one plan, with as many places as fit one page. Two roads lead from the start to a
guarded gate, and the target is just beyond it. The long road has a fight and the short one a
distortion. Both free clues lie where the roads are joined, and each road has one more clue to
each secret, so no route misses the story.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from msgspec import ValidationError, json

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.topics import in_order, topics_in
from dreamtable.games.dreamscapes.dreams.topics import allowed, allowed_lines
from dreamtable.games.dreamscapes.schema.missions import (
    Clue,
    Epilogues,
    Exit,
    Hazard,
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
from dreamtable.games.dreamscapes.schema.values import Tagged

Entry = TypeVar("Entry", bound=Tagged)
Item = TypeVar("Item")

_MISSION = json.Decoder(Mission)


class _Plan(NamedTuple):
    """Which place plays each part. The long road is `chat` then `brawl`."""

    start: str
    chat: str
    brawl: str
    short_cut: str
    gate: str
    lair: str


def generate(
    pack: DreamscapesPack, dice: Random, ruled_out: frozenset[str] = frozenset()
) -> Mission:
    """A playable mission, clear of `ruled_out`. The same pack and dice give the same one."""

    def pick(table: Mapping[str, Entry]) -> Entry:
        return dice.choice(_enough(list(allowed(table, ruled_out).values())))

    tables = pack.tables
    dreamer, waking = pick(tables.dreamers), pick(tables.clocks)
    quarry, twist = pick(tables.targets), pick(tables.twists)
    places = _enough(list(allowed(tables.places, ruled_out)), PLACES_ROLLED)
    plan = _Plan(*dice.sample(places, PLACES_ROLLED))
    cast = _cast(pack, plan, dice, ruled_out)
    law = dice.choice(_enough(allowed_lines(tables.laws, ruled_out)))
    way_out = dice.choice(_enough(allowed_lines(tables.exits, ruled_out)))
    hazard = pick(tables.distortions) if allowed(tables.distortions, ruled_out) else None
    parts = (dreamer, waking, quarry, twist, *cast.values(), *(tables.places[id] for id in plan))
    draft = Mission(
        title=quarry.title,
        dreamer=f"{dreamer.text} {dreamer.stake}",
        orders=f"{quarry.charge} Find {{target}}, and use your stamp.",
        law=law,
        start=plan.start,
        target=Target(quarry.name[0].upper() + quarry.name[1:], plan.lair, quarry.text),
        exit=Exit(plan.lair, way_out),
        places=_places(pack, plan, cast, hazard),
        secrets=_secrets(pack, plan, cast, quarry, twist, dice),
        clock=waking.ticks,
        epilogues=Epilogues(
            f"{quarry.deleted} {twist.deleted}", f"{quarry.spared} {twist.spared}", waking.late
        ),
        topics=in_order({*topics_in(f"{law} {way_out}")}.union(*(each.topics for each in parts))),
    )
    return _fill_in(draft, {"dreamer": dreamer.name, "target": quarry.name})


def _enough(left: Sequence[Item], wanted: int = 1) -> Sequence[Item]:
    if len(left) < wanted:
        text = msg(
            "With what has been ruled out, this pack has too little left to make a new dream. "
            "The host can change the pack."
        )
        raise Refusal("ruled_out", text)
    return left


def resident_pools(
    pack: DreamscapesPack, ruled_out: frozenset[str] = frozenset()
) -> tuple[list[Resident], list[Resident], list[Resident]]:
    """The residents' table in three: the friendly, the easier foes and the harder."""

    def menace(resident: Resident) -> tuple[int, int]:
        return pack.tiers[pack.foes[resident.foe].tier].hp, resident.number

    foes = allowed(pack.foes, ruled_out)
    everyone = [
        each for each in allowed(pack.tables.residents, ruled_out).values() if each.foe in foes
    ]
    friendly = [each for each in everyone if not pack.foes[each.foe].hostile]
    hostile = sorted((each for each in everyone if pack.foes[each.foe].hostile), key=menace)
    middle = len(hostile) // 2
    return friendly, hostile[:middle], hostile[middle:]


def _cast(
    pack: DreamscapesPack, plan: _Plan, dice: Random, ruled_out: frozenset[str]
) -> dict[str, Resident]:
    """Who is where: someone to talk to on each road, an easier foe, and a harder at the gate."""
    friendly, easier, harder = resident_pools(pack, ruled_out)
    dice.shuffle(friendly)
    cast = dict(zip((plan.chat, plan.short_cut), friendly, strict=False))
    for id, pool in ((plan.brawl, easier), (plan.gate, harder)):
        if pool:
            cast[id] = dice.choice(pool)
    return cast


def _places(
    pack: DreamscapesPack, plan: _Plan, cast: Mapping[str, Resident], hazard: Hazard | None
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
            hazard=hazard if id == plan.short_cut else None,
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
    escaped = {blank: json.encode(str(name)).decode()[1:-1] for blank, name in names.items()}
    text = BLANK.sub(
        lambda found: escaped.get(found[1], found[0]), json.encode(draft, enc_hook=str).decode()
    )
    try:
        return _MISSION.decode(text)
    except ValidationError as error:
        message = msg(
            "Some entries in this pack's tables are too long to be joined: {cause}.",
            cause=str(error),
        )
        raise Refusal("bad_pack", message) from None
