"""The printed kits: their sides, their words and their numbers, on both papers."""

from collections import Counter
from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from dreamtable.catalogue import game_named
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.model.dream_moves import effect_words
from dreamtable.games.dreamscapes.model.foe_rules import rule_words
from dreamtable.games.dreamscapes.model.recruiting import rolled_agent, stats_of
from dreamtable.games.dreamscapes.printing import handouts as dreamscapes
from dreamtable.games.dreamscapes.printing.cards import rollable
from dreamtable.games.dreamscapes.rulebook_choices import choices
from dreamtable.games.dreamscapes.schema.missions import Mission, Place, Target
from dreamtable.games.tears.printing import handouts as tears
from dreamtable.packs import builtin, builtin_names, read_pack
from dreamtable.printing.kit import Order
from dreamtable.table.rules import read_options
from tests.support.keepsakes import MARKUP, ODD_NAMES, Pages, squeezed

PACK, TEARS = builtin("dreamscapes"), builtin("tears-in-rain")
SIZES = {"a4": (595, 842), "letter": (612, 792)}
both_papers = pytest.mark.parametrize("paper", SIZES)


def order(game, pack=None, part=None, **options):
    pack = pack or builtin(game)
    return Order(pack, read_options(game_named(game), pack, options), part)


CHOICES = choices(order("dreamscapes").options)


def extended(game, toml):
    return read_pack(toml, "house.toml", game)[1]


@cache
def whole_pages(game, paper):
    return Pages((dreamscapes if game == "dreamscapes" else tears).kit(order(game)).pdf(paper))


def holds(page, *texts):
    return all(squeezed(str(text)) in page for text in texts)


def sides_of(pages, name):
    return [page for page in pages if page.endswith(squeezed(PACK.title + name))]


def rule_texts(game, pack, **options):
    sections = game_named(game).rules(pack, order(game, pack, **options).options)
    return [
        rule.text
        for each in sections
        if str(each.title) not in ("Classes", "Going deeper", str(CHOICES.title))
        for rule in each.rules
    ]


def agent(name="Ada", playbook="security", pack=PACK, **values):
    file = replace(rolled_agent(pack, Random(1), playbook), name=name, **values)
    return file, stats_of(pack, file)


def mission_texts(mission):
    yield from (mission.title, mission.dreamer, mission.orders, mission.law, *mission.clock)
    yield from (mission.target.text, mission.exit.text, *msgspec.structs.astuple(mission.epilogues))
    for place in mission.places.values():
        yield from (place.name, place.text, place.note, place.hazard.text if place.hazard else "")
    for secret in mission.secrets.values():
        yield from (secret.question, secret.truth, *(clue.text for clue in secret.clues))


@both_papers
def test_each_playbook_is_its_class_then_all_the_rules(paper):
    pages = whole_pages("dreamscapes", paper)[:8]
    for role, front, back in zip(PACK.classes.values(), pages[::2], pages[1::2], strict=True):
        assert holds(front, role.name, role.role, PACK.setting, *role.equipment)
        assert holds(front, *(each.text for each in (role.abilities | role.advances).values()))
        assert holds(front, f"TO HIT {role.to_hit}+", f"DEFENCE {role.defence}", f"HP {role.hp}")
        assert holds(front, "OPTIMUM FROM 81 82", "162 165 164 MAXIMUM 179 178")
        assert holds(back, *rule_texts("dreamscapes", PACK))
    assert holds(pages[2], "2d6 damage") and holds(pages[4], "d8+2 HP", "20 beats")


def test_players_pages_and_briefings_hold_no_gm_secret():
    printed = "".join(whole_pages("dreamscapes", "a4")[: 8 + len(PACK.briefings)])
    secrets = [briefing.when for briefing in PACK.briefings.values()] + list(PACK.advice)
    secrets += [foe.way_past.text for foe in PACK.foes.values()]
    secrets += [
        each.truth for mission in PACK.missions.values() for each in mission.secrets.values()
    ]
    assert not [secret for secret in secrets if holds(printed, secret)]
    assert all(holds("".join(whole_pages("dreamscapes", "a4")), secret) for secret in secrets)
    playbooks = "".join(whole_pages("dreamscapes", "a4")[:8])
    assert not [each for each in PACK.briefings.values() if holds(playbooks, each.text[:50])]


@both_papers
def test_each_briefing_and_gm_sheet_has_one_side(paper):
    pages = whole_pages("dreamscapes", paper)
    for page, briefing in zip(
        pages[8 : 8 + len(PACK.briefings)], PACK.briefings.values(), strict=True
    ):
        assert holds(page, briefing.title, briefing.stamp, briefing.text)
    for name in ("Procedure", "Saves and failures", "Control", "Foes", "Generator"):
        assert len(sides_of(pages, name)) == 1


def test_our_rulings_on_choices_have_a_side_of_their_own():
    [side] = sides_of(whole_pages("dreamscapes", "a4"), str(CHOICES.title))
    assert holds(side, *(rule.text for rule in CHOICES.rules))


def test_every_side_is_the_same_on_both_papers():
    assert list(whole_pages("dreamscapes", "a4")) == list(whole_pages("dreamscapes", "letter"))


def check_mission_sides(pack, mission, sides):
    """Each place is whole on one side, with all that its foes need, under the title and the law."""
    assert holds("".join(sides), *mission_texts(mission))
    assert all(holds(side, mission.title, mission.law) for side in sides)
    target = mission.target
    asked = [text for each in target.questions for text in (each.ask, each.answer)]
    assert holds(sides[0], *asked, target.third_way.epilogue, mission.law_move.text, *mission.clock)
    for id, place in mission.places.items():
        texts = [place.text, *(clue.text for _, _, clue in mission.clues_at(id))]
        texts += [way.text for _, way in mission.ways_at(id)]
        texts += [place.oddity.text, effect_words(place.oddity.effect)] if place.oddity else []
        for foe in map(pack.foes.get, place.foes):
            texts += [foe.want, foe.way_past.text, rule_words(pack, foe.rule) if foe.rule else ""]
        assert any(holds(side, *texts) for side in sides), place.name


@pytest.mark.parametrize("mission", PACK.missions.values(), ids=PACK.missions)
def test_each_side_of_a_mission_stands_alone(mission):
    check_mission_sides(PACK, mission, sides_of(whole_pages("dreamscapes", "a4"), mission.title))


def test_a_short_mission_has_one_side():
    hall = {"hall": Place("The Hall", "It is short.")}
    mission = Mission(
        title="Nap", dreamer="Al.", start="hall", target=Target("It", "hall"), places=hall
    )
    [page] = Pages(dreamscapes.kit(order("dreamscapes"), mission=mission).pdf("a4"))
    assert holds(page, "Al.", "It is short.")


def test_each_side_of_a_table_has_its_die_and_whole_entries():
    pages, tables = whole_pages("dreamscapes", "a4"), PACK.tables
    sides = sides_of(pages, "Targets")
    assert all(holds(side, "TARGETS d20") for side in sides)
    for target in tables.targets.values():
        texts = target.charge, target.lair.text, target.third_way.epilogue
        assert any(holds(side, *(x.format(dreamer="DREAMER") for x in texts)) for side in sides)
    sides, deeper = sides_of(pages, "Going deeper"), tables.deeper
    assert all(holds(side, "Roll a d6 each", "Control hauls them") for side in sides)
    for table in deeper.places, deeper.details, deeper.events, deeper.finds:
        assert any(holds(side, *(each.text for each in table.values())) for side in sides)


@both_papers
def test_every_echo_is_on_paper_with_what_brings_it_about(paper):
    printed = "".join(sides_of(whole_pages("dreamscapes", paper), "What comes back"))
    echoes = [each for mission in PACK.missions.values() for each in mission.echoes.values()]
    assert all(holds(printed, each.text, each.scene or "") for each in echoes)
    assert holds(printed, "Factor of Safety: spared / too late. Also leads to Room 4.")
    assert holds(printed, "Gone Away: saw The Yard. It becomes The Yard.")


def test_every_foe_and_table_entry_is_on_paper():
    printed = "".join(whole_pages("dreamscapes", "letter"))
    for foe in PACK.foes.values():
        assert holds(printed, foe.look, foe.tell, foe.want, foe.behaviour.text)
    tables = PACK.tables
    entries = [*tables.laws, *tables.exits, *(each.doing for each in tables.residents.values())]
    entries += [each.truth for each in (tables.targets | tables.twists).values()]
    entries += [each.text for each in (tables.places | tables.dreamers).values()]
    for entry in entries:
        assert holds(printed, entry.format(dreamer="DREAMER", target="TARGET"))


@both_papers
def test_a_rolled_mission_is_all_on_paper(paper):
    mission = generate(PACK, Random(4048))
    pages = Pages(dreamscapes.kit(order("dreamscapes"), mission=mission).pdf(paper))
    check_mission_sides(PACK, mission, pages)


@pytest.mark.parametrize(("entries", "die", "last"), [(4, 4, 4), (7, 8, 7), (22, 100, 88)])
def test_a_table_takes_the_smallest_die_and_favours_no_entry(entries, die, last):
    table = rollable(range(entries))
    faces = [(face, n) for (low, high), n in table["rows"] for face in range(low, high + 1)]
    assert (table["die"], table["top"]) == (die, last)
    assert [face for face, _ in faces] == list(range(1, last + 1))
    assert len(set(Counter(n for _, n in faces).values())) == 1


@both_papers
def test_a_filled_playbook_has_two_sides_whatever_the_name(paper):
    names = [*ODD_NAMES, "W" * 40, "李" * 40, "Wilhelmina Featherstonehaugh-Cholmondely"]
    classes = list(PACK.classes)
    agents = [
        agent(name, classes[n % 4], advances=tuple(PACK.classes[classes[n % 4]].advances))
        for n, name in enumerate(names)
    ]
    pages = Pages(dreamscapes.kit(order("dreamscapes", gm="none"), agents).pdf(paper))
    assert len(pages) == 2 * len(names)
    for name, front in zip(names, pages[::2], strict=True):
        assert holds(front, f"NAME {name} AGE")
    assert holds(pages[0], "TO HIT 6+", "DEFENCE 14", "d10", "HP 20")


def test_a_filled_playbook_shows_the_agents_own_bands():
    front, _ = Pages(dreamscapes.kit(order("dreamscapes"), [agent(age=28)]).pdf("a4"))
    assert holds(front, "AGE 28", "optimum 88–144, maximum 172")


@both_papers
def test_house_rules_show_on_paper(paper):
    pack = extended("dreamscapes", "heart.maximum_base = 210\nclasses.security.hp = 23")
    options = {"gm": "none", "rest": "d20", "arrest": "instant", "spare_die": "counts"}
    pages = Pages(dreamscapes.kit(order("dreamscapes", pack, "players", **options)).pdf(paper))
    assert len(pages) == 8
    assert holds(pages[0], "HP 23", "MAXIMUM 189 188") and "CRISES" not in pages[0]
    assert holds(pages[1], "210 − age", "YES, BUT", *rule_texts("dreamscapes", pack, **options))


@both_papers
@pytest.mark.parametrize("name", builtin_names("tears-in-rain"))
def test_tears_is_one_sheet_and_its_cards(name, paper):
    pack = builtin(name)
    rules, oracles, cards = Pages(tears.kit(order("tears-in-rain", pack)).pdf(paper))
    assert holds(rules, pack.title, pack.credit, *rule_texts("tears-in-rain", pack))
    phrases = sum(msgspec.structs.astuple(pack.key_phrases), ())
    assert holds(oracles, *pack.apparitions, *pack.triggers, *phrases, *pack.narrations.candles)
    assert holds(oracles, pack.narrations.death, pack.narrations.slumber, "25 26 27")
    assert holds(cards, f"The {pack.dreamer}") and cards.count("Yourapparition") == 3


@both_papers
def test_tears_follows_the_options_and_the_number_of_players(paper):
    ordered = order("tears-in-rain", candles="6,12,18", key_phrases="deepening")
    rules, oracles, *cards = Pages(tears.kit(ordered, 6).pdf(paper))
    assert holds(rules, "6, 12 and 18 beads", "Key phrases deepen")
    assert holds(oracles, "At 12 beads", "At 24 beads", "At 36 beads", "53 54")
    assert len(cards) == 2


@both_papers
@pytest.mark.parametrize("game", ["tears-in-rain", "dreamscapes"])
def test_the_paper_is_right_and_no_body_text_is_under_nine_points(game, paper):
    whole = whole_pages(game, paper)
    assert all(whole), "a side is blank"
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in whole.pages} == {
        SIZES[paper]
    }
    # Oswald is kept for headings, captions and figures.
    assert min(size for font, size in whole.sizes if "Oswald" not in font) == 9


def test_markup_in_a_pack_stays_text():
    typst, markdown, html = MARKUP
    pack = replace(TEARS, title="#set page", premise=typst, credit=html, triggers=(markdown,))
    rules, oracles, _ = Pages(tears.kit(order("tears-in-rain", pack)).pdf("a4"))
    assert holds(rules, "#set page", typst, html) and holds(oracles, markdown)
    briefing = replace(PACK.briefings["mugs"], title=markdown, stamp="<b>Al</b>", text=typst)
    pack = replace(PACK, briefings={"odd": briefing})
    [page] = Pages(dreamscapes.kit(order("dreamscapes", pack, "briefings")).pdf("a4"))
    assert holds(page, markdown, "<b>Al</b>", typst)


LONG = "word " * 390
PARTS = {"Security playbook": "players", "“Mugs”": "briefings", "Mr Gravy": "missions"}
TOO_MUCH = [
    (tears, f"triggers = {[LONG[:60] + str(n) for n in range(200)]}", "The oracles"),
    (tears, f"premise = '{LONG}'\ncredit = '{LONG}'\ndreamer = '{LONG[:70]}'", "The rules"),
    (
        dreamscapes,
        f"[classes.security]\nrole = '{LONG}'\nequipment = {[LONG] * 2}",
        "Security playbook",
    ),
    (dreamscapes, "briefings.mugs.text = '''" + "line\n" * 90 + "'''", "“Mugs”"),
    (
        dreamscapes,
        f"[missions.mr-gravy]\nlaw = '{LONG}'\norders = '{LONG}'\ndreamer = '{LONG}'",
        "Mr Gravy",
    ),
]


@pytest.mark.parametrize(("printer", "toml", "sheet"), TOO_MUCH, ids=[each[2] for each in TOO_MUCH])
def test_what_will_not_fit_is_refused_by_name(printer, toml, sheet):
    game = "dreamscapes" if printer is dreamscapes else "tears-in-rain"
    with pytest.raises(Refusal) as refused:
        printer.kit(order(game, extended(game, toml), PARTS.get(sheet))).pdf("letter")
    assert refused.value.code == "does_not_fit"
    assert sheet in refused.value.message and "Letter" in refused.value.message


def test_a_pack_with_many_foes_still_prints():
    foes = {f"foe-{n}": replace(PACK.foes["gull"], name=f"Gull {n}") for n in range(60)}
    pack = replace(PACK, foes=PACK.foes | foes)
    kit = dreamscapes.kit(order("dreamscapes", pack, "sheets"))
    sheets = [sheet for sheet in kit.sheets if str(sheet["name"]) in ("Foes", "Foe files")]
    printed = "".join(Pages(replace(kit, sheets=sheets).pdf("letter")))
    assert printed.count(squeezed(PACK.foes["gull"].want)) == 61
