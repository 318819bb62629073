"""Roll a new mission from a pack's tables.

The road runs through the dreamer's own places to the target's, and other places are joined on as
`maps` says. Both free clues lie where every route must pass, so no route misses the story. The
clues that take a roll lie off the road where they can, so that a dead end is worth the walk.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from dreamtable.core.language import fill
from dreamtable.core.topics import in_order, topics_in
from dreamtable.games.dreamscapes.dreams import parts
from dreamtable.games.dreamscapes.dreams.deck import Deck, digest, too_little_left
from dreamtable.games.dreamscapes.dreams.maps import LAIR, ROAD, START, Plan, roll_plan
from dreamtable.games.dreamscapes.schema.missions import (
    Clue,
    Epilogues,
    Exit,
    Mission,
    Place,
    Secret,
    Target,
    Way,
)
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.schema.tables import (
    PLACES_ROLLED,
    Dreamer,
    Leads,
    Quarry,
    Resident,
    Scene,
    WayEntry,
)

_TRIES_AT_A_NEW_SHAPE = 30
_STRAIN = 17


def generate(
    pack: DreamscapesPack, dice: Random, ruled_out: frozenset[str] = frozenset()
) -> Mission:
    """A playable mission, clear of `ruled_out`. The same pack and dice give the same one."""
    return roll_mission(Deck(pack, dice, ruled_out))


def roll_mission(deck: Deck) -> Mission:
    """As `generate`, from a deck that may know what a table has already met."""
    phrases = deck.pack.tables.phrases
    dreamer, waking = parts.roll_dreamer(deck), parts.roll_clock(deck)
    quarry, twist = parts.roll_target(deck), parts.roll_twist(deck)
    (law, law_move), way_out = parts.roll_law(deck), parts.roll_exit(deck)
    site = _Site(deck, _scenes(deck, dreamer, quarry))
    story = site.clues(quarry.clues, START, 0)
    catch = site.clues(twist.clues, site.plan.guard_post(), 1)
    tagged = (
        dreamer,
        waking,
        quarry,
        twist,
        *site.scenes,
        *site.cast.values(),
        *site.ways.values(),
    )
    draft = Mission(
        title=quarry.title,
        dreamer=parts.lines([dreamer.text, dreamer.stake]),
        dreamer_picture=dreamer.picture,
        orders=parts.lines([quarry.charge, phrases.orders]),
        law=law,
        law_move=law_move,
        strain=_STRAIN,
        start=site.ids[START],
        target=Target(
            quarry.heading or quarry.name[0].upper() + quarry.name[1:],
            site.ids[LAIR],
            quarry.text,
            (*quarry.questions, *twist.questions),
            quarry.third_way,
        ),
        exit=Exit(site.ids[deck.dice.choice([LAIR, *site.plan.dead_ends()])], way_out),
        places=site.places(),
        secrets={
            "target": Secret(phrases.story, quarry.truth, story),
            "twist": Secret(twist.question, twist.truth, catch),
        },
        clock=waking.ticks,
        epilogues=Epilogues(
            parts.lines([quarry.deleted, twist.deleted]),
            parts.lines([quarry.spared, twist.spared]),
            waking.late,
        ),
        topics=in_order({*topics_in(f"{law} {way_out}")}.union(*(each.topics for each in tagged))),
    )
    return parts.filled(deck.pack, draft, {"dreamer": dreamer.name, "target": quarry.name})


def gate_hp(pack: DreamscapesPack) -> int:
    """What the foes at the guard's post should come to: about two of the toughest."""
    return 2 * max(tier.hp for tier in pack.tiers.values())


def _scenes(deck: Deck, dreamer: Dreamer, quarry: Quarry) -> list[Scene]:
    """The places in a plan's order. Anyone's places stand in for those that a pack lacks."""
    own = list(deck.left(dreamer.places).values())
    road = deck.dice.sample(own, min(LAIR, len(own)))
    lair = list(deck.left({"": quarry.lair} if quarry.lair else {}).values())
    most = len(road) + len(lair) + len(deck.left(deck.pack.tables.places))
    if most < PLACES_ROLLED:
        raise too_little_left()
    size = min(most, PLACES_ROLLED + deck.dice.randrange(2))
    road += [parts.roll_scene(deck) for _ in range(ROAD - len(lair) - len(road))] + lair
    return road + [parts.roll_scene(deck) for _ in range(size - ROAD)]


def _fresh_plan(deck: Deck, size: int) -> Plan:
    with_ways = bool(parts.usable_ways(deck))
    for _ in range(_TRIES_AT_A_NEW_SHAPE):
        plan = roll_plan(deck.dice, size, with_ways=with_ways)
        if not deck.times("maps", shape := digest(plan.outline())):
            break
    deck.note("maps", shape)
    return plan


def _ids(scenes: Iterable[Scene]) -> list[str]:
    """Players see a place's id with its name, so it must say no more than the name does."""
    ids: list[str] = []
    for scene in scenes:
        id = "-".join(re.findall("[a-z0-9]+", scene.name.lower().replace("'", "")))[:30] or "place"
        while id in ids:
            id += "x"
        ids.append(id)
    return ids


class _Site:
    """A map, with a place at each number, and who and what is in it."""

    def __init__(self, deck: Deck, scenes: Sequence[Scene]) -> None:
        self.deck, self.scenes, self.ids = deck, scenes, _ids(scenes)
        plan = self.plan = _fresh_plan(deck, len(scenes))
        self.ways: Mapping[tuple[int, int], WayEntry] = {
            pair: parts.roll_way(deck) for pair in sorted(plan.ways)
        }
        self.ambushes = plan.ambushes(deck.dice)
        posts: dict[int, parts.Company] = {plan.guard_post(): "harder"}
        posts |= dict.fromkeys(self.ambushes, "easier")
        quiet = [n for n in range(1, plan.size) if n not in (*posts, *plan.locked(), LAIR)]
        deck.dice.shuffle(quiet)
        # The target's free clue is at the start, so its gossip is the first to be put elsewhere.
        self.chats = [*quiet, START, START][:2] if quiet else [LAIR, START]
        for n in quiet[:1] + self.chats[1:]:
            posts[n] = "friendly"
        rolled = {n: parts.roll_resident(deck, company) for n, company in posts.items()}
        self.cast = {n: resident for n, resident in rolled.items() if resident}
        self.hazard_at = next((n for n in (*quiet[2:], *quiet[1:], *quiet)), LAIR)
        self._searched: list[int] = []

    def clues(self, leads: Leads, free: int, which: int) -> tuple[Clue, ...]:
        """One secret's three clues. The first secret's takes Intelligence, the next Willpower."""
        pack, dice, chat = self.deck.pack, self.deck.dice, self.chats[which]
        phrases, resident = pack.tables.phrases, self.cast.get(chat)
        friendly = resident and not pack.foes[resident.foe].hostile
        speaker = pack.foes[resident.foe].name if resident and friendly else phrases.passer_by
        prizes = (*self.plan.locked(), *self.plan.dead_ends())
        spare = [n for n in range(self.plan.size) if n not in (free, chat, *self._searched)]
        hidden = min(spare, key=lambda n: (n not in prizes, n in self.chats, n < ROAD))
        self._searched.append(hidden)
        found = {"nook": dice.choice(self.scenes[free].nooks), "clue": leads.found}
        heard = {"speaker": speaker, "clue": leads.heard}
        noticed = fill(phrases.held, {"clue": leads.noticed}) if which else leads.noticed
        return (
            Clue(self.ids[free], fill(phrases.found, found)),
            Clue(self.ids[chat], fill(phrases.heard, heard), "charisma"),
            Clue(self.ids[hidden], noticed, "willpower" if which else "intelligence"),
        )

    def places(self) -> dict[str, Place]:
        """Outwards from the start, in an order that does not show which way the target lies."""
        plan, ids, hazard = self.plan, self.ids, parts.roll_hazard(self.deck)
        order = [START]
        for here in order:
            onward = [n for n in plan.near(here) if n not in order]
            order += self.deck.dice.sample(onward, len(onward))
        places = {}
        for n in (*order, *plan.locked()):
            own_hazard = hazard if n == self.hazard_at else None
            place = parts.place_of(self.scenes[n], self.cast.get(n), own_hazard)
            places[ids[n]] = replace(
                place,
                links=tuple(ids[b] for a, b in sorted(plan.links) if a == n),
                ways=tuple(
                    Way(ids[b], way.needs, way.sign, way.text)
                    for (a, b), way in self.ways.items()
                    if a == n
                ),
                foes=place.foes | (self._escort() if n == plan.guard_post() else {}),
                steady=n in plan.locked(),
            )
        return places

    def _escort(self) -> dict[str, int]:
        """Enough of the easier foes to bring any guard up to strength."""
        pack, guard = self.deck.pack, self.cast.get(self.plan.guard_post())
        escort: Resident | None = self.cast.get(self.ambushes[0])
        if not guard or not escort or escort.foe == guard.foe:
            return {}
        wanted = gate_hp(pack) - parts.hp_of(pack, guard) * guard.number
        return {escort.foe: max(1, min(wanted // parts.hp_of(pack, escort), escort.number))}
