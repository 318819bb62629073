import pytest
from msgspec import ValidationError, convert, json

from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.schema.values import throw_of
from dreamtable.packs import builtin

PACK = builtin("dreamscapes")
MISSION = "missions.mr-gravy"


def changed(key, value):
    document = table = json.decode(json.encode(PACK, enc_hook=str))
    *path, last = (int(step) if step.isdigit() else step for step in key.split("."))
    for step in path:
        table = table[step]
    table[last] = value
    return convert(document, DreamscapesPack)


def test_a_stored_pack_opens_whole_and_in_order():
    stored = json.encode(PACK, enc_hook=str)
    reopened = json.decode(stored, type=DreamscapesPack)
    assert reopened == PACK
    assert json.encode(reopened, enc_hook=str) == stored


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("foes.gull.tier", "minon", "`foes.gull.tier` names “minon”.*Did you mean “minion”"),
        ("foes.gull.wants", "Chips", "unknown field `wants`"),
        ("tiers.boss.damage", "d6\n", "damage"),
        ("tiers.boss.damage", "1000d6", "damage"),
        ("heart.maximum_base", 100, "`maximum_base` is too low"),
        ("heart.resting", [65], "`classes.security.ready_made.tranter.resting`"),
        ("classes.support.ready_made.lam.age", 50, "is 50, but `heart.age` gives 21 to 36"),
        ("classes.support.uses", 0, "`abilities.heal` spends a use"),
        ("classes.support.abilities.heal.dice", None, "needs `dice`"),
        ("classes.support.advances.seen-worse.save", None, "needs `save`"),
        ("classes.surveillance.advances.wiretap.ability", "walls", "no such optional ability"),
        (f"{MISSION}.start", "attic", "`start` names “attic”"),
        (f"{MISSION}.target.place", "attic", "`target.place`"),
        (f"{MISSION}.exit.place", "attic", "`exit.place`"),
        (f"{MISSION}.places.lake.links", ["attic"], "`places.lake.links`"),
        (f"{MISSION}.places.range.links", [], "from `start` to `places.corridor`"),
        (f"{MISSION}.places.lake.foes", {"swan": 1}, f"`{MISSION}.places.lake.foes`"),
        (f"{MISSION}.places.range.hazard.condition", "damp", "no such condition"),
        (f"{MISSION}.places.range.hazard.condition", None, "a hazard needs `harm`"),
        (f"{MISSION}.secrets.career.clues.0.place", "attic", "`secrets.career.clues`"),
        ("tables.residents.dog.foe", "cat", "`tables.residents.dog.foe`"),
        ("tables.distortions.teeth.condition", "damp", "`tables.distortions.teeth.condition`"),
        ("tables.targets.tune.charge", "{dreamr} hums.", "targets.tune.*Did you mean “dreamer”"),
        ("tables.laws", ["{Target} floats."], "laws` names “Target”"),
    ],
)
def test_a_mistake_is_named(key, value, said):
    with pytest.raises(ValidationError, match=said):
        changed(key, value)


def test_a_mission_needs_only_what_play_cannot_do_without():
    bare = {
        "title": "Hotel",
        "dreamer": "A porter.",
        "start": "lobby",
        "target": {"name": "The Bell", "place": "roof"},
        "places": {"lobby": {"name": "Lobby", "links": ["roof"]}, "roof": {"name": "Roof"}},
    }
    pack = changed("missions.hotel", bare)
    assert pack.missions["hotel"].exit.place == "roof"
    assert json.decode(json.encode(pack, enc_hook=str), type=DreamscapesPack) == pack


def test_a_foe_needs_only_a_name():
    assert changed("foes.porter", {"name": "Porter"}).foes["porter"].tier == "minion"


def test_links_run_both_ways():
    mission = PACK.missions["mr-gravy"]
    assert mission.neighbours("banquet") == ("range", "under-table")
    assert mission.distances()["under-table"] == 4


@pytest.mark.parametrize(
    ("dice", "numbers"), [("d6", (1, 6, 0)), ("2d6", (2, 6, 0)), ("3d6+18", (3, 6, 18))]
)
def test_dice_are_read(dice, numbers):
    assert throw_of(dice) == numbers
