"""The GM's sheets, and the foe files."""

from collections.abc import Mapping

from msgspec.structs import asdict

from dreamtable.core.message import Text, joined, msg
from dreamtable.games.dreamscapes.model.heart import crisis_need
from dreamtable.games.dreamscapes.model.words import SAVES
from dreamtable.games.dreamscapes.printing import entries, gm_words
from dreamtable.games.dreamscapes.printing.cards import (
    FOR_THE_GM,
    GM_STAMP,
    Group,
    Row,
    Run,
    aloud,
    bold,
    cards,
    rollable,
    row,
)
from dreamtable.games.dreamscapes.printing.depths import depth_sheets
from dreamtable.games.dreamscapes.printing.generator import generator_sheets
from dreamtable.games.dreamscapes.printing.playbooks import ATTRIBUTE_ROWS, SAVE_ROWS, oracle_table
from dreamtable.games.dreamscapes.rulebook_choices import choices
from dreamtable.games.dreamscapes.schema.agents import Saves
from dreamtable.games.dreamscapes.schema.foes import Foe
from dreamtable.games.dreamscapes.schema.pack import Briefing, DreamscapesPack
from dreamtable.printing.typesetting import Sheet

_CRISES_SHOWN = 3


def gm_sheets(pack: DreamscapesPack, options: Mapping[str, str]) -> list[Sheet]:
    """How to run the game, the foes, the generator and going deeper."""
    files = Run([_file(pack, foe) for foe in _by_name(pack)], hint=msg("Italics are read aloud."))
    return [
        _procedure(pack),
        _saves(pack, options),
        _choices(options),
        _control(pack),
        _foes(pack),
        cards(msg("Foe files"), files),
        *generator_sheets(pack),
        *depth_sheets(pack),
    ]


def in_order(pack: DreamscapesPack) -> list[Briefing]:
    """The briefings, earliest first."""
    return sorted(pack.briefings.values(), key=lambda briefing: briefing.stage)


def _sheet(kind: str, name: Text, say: Mapping[str, object]) -> Sheet:
    return {"kind": kind, "name": name, "kicker": FOR_THE_GM, "stamp": GM_STAMP, "say": say}


def _procedure(pack: DreamscapesPack) -> Sheet:
    return {
        **_sheet("procedure", msg("Procedure"), gm_words.PROCEDURE),
        "advice": pack.advice,
        "briefings": [(briefing.title, briefing.when) for briefing in in_order(pack)],
    }


def _saves(pack: DreamscapesPack, options: Mapping[str, str]) -> Sheet:
    def needs(saves: Saves) -> list[int]:
        in_crisis = (crisis_need(pack.heart, saves.malfunction, n) for n in range(crises))
        return [*(getattr(saves, id) for id in SAVES), *in_crisis]

    crises = _CRISES_SHOWN if options["arrest"] == "save" else 0
    conditions = rollable(pack.conditions.values())
    return {
        **_sheet("saves", msg("Saves and failures"), gm_words.SAVES),
        "classes": [(role.name, needs(role.saves)) for role in pack.classes.values()],
        "crises": [msg("Crisis {n}", n=n + 1) for n in range(crises)],
        "saves": SAVE_ROWS,
        "failures": gm_words.failures(min(pack.tiers.values(), key=lambda tier: tier.hp).damage),
        "attributes": ATTRIBUTE_ROWS,
        "conditions": conditions,
        "choose": msg("choose, or roll {die}", die=conditions["hint"]),
    }


def _choices(options: Mapping[str, str]) -> Sheet:
    section = choices(options)
    group = Group(msg("Our rulings"), [row(rule.text) for rule in section.rules])
    return cards(section.title, Run([group]))


def _control(pack: DreamscapesPack) -> Sheet:
    return {
        **_sheet("control", msg("Control"), gm_words.CONTROL),
        "lines": {name: rollable(lines) for name, lines in asdict(pack.control).items()},
        "oracle": oracle_table(),
        "answers": pack.oracle,
        "names": pack.names,
    }


def _foes(pack: DreamscapesPack) -> Sheet:
    foes = _by_name(pack)
    return {
        **_sheet("foes", msg("Foes"), gm_words.FOES),
        "tiers": [
            (tier, [(foe.name, foe.hostile) for foe in foes if foe.tier == id])
            for id, tier in pack.tiers.items()
        ],
    }


def _by_name(pack: DreamscapesPack) -> list[Foe]:
    return sorted(pack.foes.values(), key=lambda foe: foe.name.removeprefix("The ").casefold())


def _file(pack: DreamscapesPack, foe: Foe) -> Group:
    tier = foe.numbers(pack.tiers)
    rows = [
        row(bold(entries.fighting_numbers(tier))),
        row(aloud(foe.look), aloud(foe.tell), barred=True),
        Row([entries.handling(pack, foe)]),
    ]
    rank = joined(tier.name, None if foe.hostile else msg("peaceable"), between=", ")
    return Group(foe.name, [each for each in rows if any(each.lines)], rank, minor=True)
