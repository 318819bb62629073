"""The GM's sheets, and the files and tables that they refer to."""

from collections.abc import Iterable, Mapping
from random import Random

from msgspec.structs import asdict

from dreamtable.games.dreamscapes.dreams.generator import gate_hp, generate
from dreamtable.games.dreamscapes.dreams.parts import resident_pools
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.games.dreamscapes.model.heart import crisis_need
from dreamtable.games.dreamscapes.model.words import ATTRIBUTES, SAVES
from dreamtable.games.dreamscapes.printing.missions import plan_of, stakes
from dreamtable.games.dreamscapes.printing.playbooks import ATTRIBUTE_ROWS, SAVE_ROWS, oracle_table
from dreamtable.games.dreamscapes.schema.agents import Saves
from dreamtable.games.dreamscapes.schema.foes import Foe
from dreamtable.games.dreamscapes.schema.pack import Briefing, DreamscapesPack
from dreamtable.games.dreamscapes.schema.tables import Resident
from dreamtable.printing.typesetting import Sheet

_DICE = (4, 6, 8, 10, 12, 20, 100, 1000)
_CRISES_SHOWN = 3
_TARGETS = {
    "highest_rate": "the highest Heart Rate",
    "lowest_rate": "the lowest Heart Rate",
    "highest_hp": "the most HP",
    "lowest_hp": "the fewest HP",
    "attacker": "its last attacker",
    "random": "anyone, at random",
}
_FLEES = {
    "never": "",
    "hurt": "; flees once hurt",
    "half_hp": "; flees at half HP",
    "alone": "; flees if left alone",
}


def gm_sheets(pack: DreamscapesPack, options: Mapping[str, str]) -> list[Sheet]:
    """Five sheets of one side each. The foe files and the tables take as many as they need."""
    return [
        _procedure(pack),
        _saves(pack, options),
        _control(pack),
        _foes(pack),
        {"kind": "files", "name": "Foe files", "foes": [_file(pack, f) for f in _by_name(pack)]},
        _generator(pack),
        _tables(pack),
    ]


def in_order(pack: DreamscapesPack) -> list[Briefing]:
    """The briefings, earliest first."""
    return sorted(pack.briefings.values(), key=lambda briefing: briefing.stage)


def rollable(entries: Iterable[object]) -> dict[str, object]:
    """A list as a table for the smallest die that will serve, with each entry equally likely."""
    entries = list(entries)
    die = next(sides for sides in _DICE if sides >= len(entries))
    share = die // max(1, len(entries))
    rows = [((n * share + 1, (n + 1) * share), entry) for n, entry in enumerate(entries)]
    return {"die": die, "rows": rows, "top": share * len(entries)}


def _procedure(pack: DreamscapesPack) -> Sheet:
    return {
        "kind": "procedure",
        "name": "Procedure",
        "advice": pack.advice,
        "content_note": GAME.content_note,
        "briefings": [(briefing.title, briefing.when) for briefing in in_order(pack)],
    }


def _saves(pack: DreamscapesPack, options: Mapping[str, str]) -> Sheet:
    def needs(saves: Saves) -> list[int]:
        in_crisis = (crisis_need(pack.heart, saves.malfunction, n) for n in range(crises))
        return [*(getattr(saves, id) for id in SAVES), *in_crisis]

    crises = _CRISES_SHOWN if options["arrest"] == "save" else 0
    return {
        "kind": "saves",
        "name": "Saves and failures",
        "classes": [(role.name, needs(role.saves)) for role in pack.classes.values()],
        "crises": crises,
        "saves": SAVE_ROWS,
        "harm": min(pack.tiers.values(), key=lambda tier: tier.hp).damage,
        "attributes": ATTRIBUTE_ROWS,
        "conditions": rollable(pack.conditions.values()),
    }


def _control(pack: DreamscapesPack) -> Sheet:
    return {
        "kind": "control",
        "name": "Control",
        "lines": {name: rollable(lines) for name, lines in asdict(pack.control).items()},
        "oracle": oracle_table(),
        "answers": pack.oracle,
        "names": pack.names,
    }


def _foes(pack: DreamscapesPack) -> Sheet:
    foes = _by_name(pack)
    return {
        "kind": "foes",
        "name": "Foes",
        "tiers": [
            (tier, [(foe.name, foe.hostile) for foe in foes if foe.tier == id])
            for id, tier in pack.tiers.items()
        ],
    }


def _by_name(pack: DreamscapesPack) -> list[Foe]:
    return sorted(pack.foes.values(), key=lambda foe: foe.name.removeprefix("The ").casefold())


def _file(pack: DreamscapesPack, foe: Foe) -> dict[str, object]:
    fights = foe.behaviour
    return {
        **asdict(foe),
        "tier": pack.tiers[foe.tier],
        "way_past": (ATTRIBUTES[foe.way_past.attribute], foe.way_past.text),
        "behaviour": f"{fights.text} Goes for {_TARGETS[fights.targets]}{_FLEES[fights.flees]}.",
    }


def _generator(pack: DreamscapesPack) -> Sheet:
    plan = plan_of(generate(pack, Random(0)))  # Every rolled dream has the same one.
    return {"kind": "generator", "name": "Generator", "map": plan, "gate_hp": gate_hp(pack)}


def _tables(pack: DreamscapesPack) -> Sheet:
    def met(resident: Resident) -> tuple[str, int, str]:
        return pack.foes[resident.foe].name, resident.number, resident.doing

    tables, pools = pack.tables, resident_pools(pack)
    lists: dict[str, Iterable[object]] = {
        **{name: getattr(tables, name) for name in ("laws", "exits")},
        **{
            name: getattr(tables, name).values()
            for name in ("dreamers", "targets", "twists", "places", "clocks")
        },
        **{name: map(met, pool.values()) for name, pool in pools.items()},
        "distortions": ((each.text, stakes(pack, each)) for each in tables.distortions.values()),
    }
    rolled = {name: rollable(entries) for name, entries in lists.items()}
    return {"kind": "tables", "name": "Generator tables", "tables": rolled}
