import pytest

from dreamtable.packs import builtin, read_pack
from dreamtable.packs.importing import import_sheets
from dreamtable.packs.problems import BadPack
from dreamtable.packs.writing import as_toml

CLEAN = 'triggers,gamma\nmap,"no, it isn\'t"\ncafé,\n'
FOE_HEADINGS = "name,tier,look,want,tell,way past,attribute,behaviour,targets,hostile\n"
TUNER = "Piano Tuner,Elite,Forks.,A note.,Winces.,Hum.,Willpower,Tightens.,Highest rate,No\n"


def pack_from(*texts, **options):
    imported = import_sheets([("my.csv", text) for text in texts], **options)
    return read_pack(as_toml(imported.document), "my.toml")[1]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffTriggers;Gamma\r\nmap;no, it isn't\r\n;\r\ncafé;\r\n;\r\n",
        'sep=;\ntriggers;gamma\nmap;"no, it isn\'t"\ncafé',
        "TRIGGER\tγ\rmap\tno, it isn't\rcafé\r",
        "Triggers,\n,\n" + CLEAN,
        "Our oracles; version 2\n\n" + CLEAN,
        ',d6,triggers,key_phrases.gamma,Notes,,\n,1, map , "no, it isn\'t",x,,\n,2,café,,,,',
        'triggers,gamma\nmap,"no,\nit isn\'t"\ntriggers,gamma\ncafé\x00,',
        "```csv\n" + CLEAN + "```\n",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text):
    pack = pack_from(text)
    assert pack.triggers == ("map", "café")
    assert pack.key_phrases.gamma == ("no, it isn't",)
    assert pack.apparitions == builtin("tears-in-rain").apparitions


def test_one_column_keeps_its_commas_quoted_or_not():
    pack = pack_from('Delta\nclatter, ring\n"open it, close it"\nwait; go\n')
    assert pack.key_phrases.delta == ("clatter, ring", "open it, close it", "wait; go")


def test_lists_can_join_the_inherited_ones_from_several_files():
    pack = pack_from("triggers\nmap", "triggers\nroad", add=True, extends="afterdamp")
    assert pack.triggers == (*builtin("afterdamp").triggers, "map", "road")


def test_what_was_passed_over_is_reported():
    report = "\n".join(import_sheets([("my.csv", "Ours\ntriggers,beta,notes\nmap,,x")]).report)
    assert "row 1, “Ours”" in report and "column “notes”" in report and "beta" in report


def test_foes_join_the_inherited_ones():
    foes = pack_from(FOE_HEADINGS + TUNER + TUNER.replace("Piano Tuner", "李")).foes
    tuner = foes["piano-tuner"]
    assert (tuner.tier, tuner.hostile, tuner.behaviour.targets) == ("elite", False, "highest_rate")
    assert [foe.name for foe in foes.values()][-2:] == ["Piano Tuner", "李"]
    assert len(foes) == len(builtin("dreamscapes").foes) + 2


def test_a_row_with_an_inherited_name_changes_that_foe():
    gull = pack_from("name,tier\nComplaints Gull,boss").foes["gull"]
    assert (gull.tier, gull.look) == ("boss", builtin("dreamscapes").foes["gull"].look)


def test_a_foe_needs_no_way_past():
    tuner = pack_from(FOE_HEADINGS + TUNER.replace("Hum.", "")).foes["piano-tuner"]
    assert (tuner.tell, tuner.way_past.text) == ("Winces.", "")


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("", "", "is empty"),
        ("triggers\n", "", "nothing under"),
        ("map\nroad", "", "no row of headings"),
        ("trigers\nmap", "", "Did you mean “triggers”?"),
        ("triggers,gama\nmap,x", "column “gama”", "Did you mean “gamma”?"),
        ("trigger,triggers\na,b", "column “triggers”", "twice"),
        ("triggers,name\na,b", "", "mixes"),
        ("triggers,gamma\nmap,no, it isn't", "row 2", "“it isn't” is under no heading"),
        ('triggers,gamma\na,b\nc,"no\nd,e', "row 3", "not closed"),
        ("triggers\nmap\n\n" + "x" * 81, "row 4, triggers", "limit of 80"),
        ("triggers\nmap\nMap", "triggers", "more than once"),
        (FOE_HEADINGS + TUNER.replace("Elite", "elit"), "row 2, tier", "“elite”?"),
        (FOE_HEADINGS + TUNER.replace("Hum.", "m" * 5000), "row 2, way past", "limit of"),
        (FOE_HEADINGS + TUNER.replace("Willpower", "wilpower"), "row 2, attribute", "“willpower”?"),
        (FOE_HEADINGS + TUNER + TUNER, "row 3", "there already"),
        (FOE_HEADINGS + TUNER.replace("Piano Tuner", ""), "row 2", "has no name"),
    ],
)
def test_a_mistake_is_named_by_its_place_in_the_sheet(text, key, cause):
    with pytest.raises(BadPack) as refused:
        pack_from(text)
    [problem] = refused.value.problems
    assert problem.key == key
    assert cause in problem.cause
