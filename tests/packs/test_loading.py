import msgspec
import pytest

from dreamtable.catalogue import GAMES
from dreamtable.core.refusal import Refusal
from dreamtable.packs import builtin, builtin_names, load_pack, read_pack
from dreamtable.packs.documents import MOST_BYTES
from dreamtable.packs.problems import MOST_PROBLEMS, BadPack

TEARS = 'game = "tears-in-rain"\n'
DREAMS = 'game = "dreamscapes"\n'


def pack_of(text):
    return read_pack(text, "my.toml")[1]


def problems_of(text, game=None):
    with pytest.raises(BadPack) as refused:
        read_pack(text, "my.toml", game)
    assert refused.value.message.startswith("my.toml: ")
    return [(problem.key, problem.cause) for problem in refused.value.problems]


@pytest.mark.parametrize("name", [name for game in GAMES for name in builtin_names(game)])
def test_a_built_in_pack_survives_being_stored(name):
    pack = builtin(name)
    assert msgspec.json.decode(msgspec.json.encode(pack, enc_hook=str), type=type(pack)) == pack


def test_a_games_own_pack_is_listed_first():
    assert builtin_names("tears-in-rain") == ("tears-in-rain", "afterdamp")


def test_a_pack_that_says_nothing_is_the_one_that_it_extends():
    assert pack_of(TEARS) == builtin("tears-in-rain")
    assert read_pack('extends = "afterdamp"', "x") == ("tears-in-rain", builtin("afterdamp"))
    assert read_pack("", "x", "dreamscapes") == ("dreamscapes", builtin("dreamscapes"))


def test_tables_merge_and_lists_are_replaced():
    base = builtin("tears-in-rain")
    pack = pack_of(TEARS + '[key_phrases]\nalpha = ["hello"]')
    assert pack.key_phrases.alpha == ("hello",)
    assert pack.key_phrases.beta == base.key_phrases.beta


def test_drop_and_add_change_a_list_and_spare_the_built_in():
    base = builtin("tears-in-rain")
    pack = pack_of(TEARS + 'drop.triggers = ["sunshine"]\nadd.triggers = ["map"]')
    assert pack.triggers == (*base.triggers[1:], "map")
    assert pack_of(TEARS) == base


def test_a_mission_can_be_dropped():
    first, *rest = builtin("dreamscapes").missions
    assert list(pack_of(DREAMS + f'drop.missions = ["{first}"]').missions) == rest


def test_dropping_a_whole_table_leaves_only_the_packs_own():
    pack = pack_of(TEARS + 'drop.stand_ins.places = true\nstand_ins.places.bed = ["A bed."]')
    assert pack.stand_ins.places == {"bed": ("A bed.",)}


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("", "game", "is missing"),
        ('game = "Tears in Rain"', "game", "Did you mean “tears-in-rain”?"),
        (DREAMS + 'extends = "afterdamp"', "extends", "is a pack for tears-in-rain"),
        (TEARS + 'titel = "x"', "titel", "Did you mean “title”?"),
        (TEARS + 'alpha = ["x"]', "alpha", "Did you mean “key_phrases.alpha”?"),
        (TEARS + '[narrations]\ntitle = "x"', "narrations.title", "belongs at the top"),
        (TEARS + 'triggers = ["map", "Map"]', "triggers", "“map” more than once"),
        (TEARS + 'add.key_phrases.beta = ["how long"]', "key_phrases.beta", "more than once"),
        (TEARS + 'triggers = ["map", " "]', "triggers[2]", "is empty"),
        (TEARS + f'triggers = ["{"x" * 81}"]', "triggers[1]", "past the limit of 80"),
        (TEARS + "triggers = []", "triggers", "needs at least 1"),
        (TEARS + "candles = [5, 10]", "candles", "has 2 entries, but needs 3"),
        (TEARS + "candles = [5, 6, 15]", "candles", "at least 3 beads"),
        (TEARS + 'drop.triggers = ["blod"]', "drop.triggers", "Did you mean “blood”?"),
        (TEARS + 'add.triggers = "map"', "add.triggers", "must be a list"),
        (TEARS + 'stand_ins.places.brids = ["x"]', "stand_ins.places.brids", "“birds”?"),
        (TEARS + 'stand_ins.any_place = ["{triger}"]', "stand_ins.any_place", "“trigger”?"),
        (TEARS + "title = “Snow”", "line 2", "straight double quotes"),
        (TEARS + 'triggers = ["a" "b"]', "line 2", "comma is missing"),
        (TEARS + "[add]\n[add]\n", "line 3", "already in the file"),
        (TEARS + 'triggers = ["a",', "at the end", "unfinished"),
        (DREAMS + 'heart.maximum_base = "190"', "heart.maximum_base", "a whole number"),
        (TEARS + "[stand_ins.anyone]", "stand_ins.anyone", "double brackets"),
        (DREAMS + "[[missions]]", "missions", "single brackets"),
        (DREAMS + 'heart.age = "lots"', "heart.age", "dice such as"),
        (DREAMS + "classes.securty.hp = 9", "classes.securty", "to change “security”?"),
        (DREAMS + 'foes.gull.tier = "elit"', "foes.gull.tier", "Did you mean “elite”?"),
        (DREAMS + 'foes.gull.behaviour.flees = "nevr"', "foes.gull.behaviour.flees", "“never”?"),
    ],
)
def test_a_mistake_is_named_by_key_and_cause(text, key, cause):
    [(found_key, found_cause)] = problems_of(text)
    assert found_key == key
    assert cause in found_cause


def test_mistakes_in_different_parts_are_listed_together():
    text = DREAMS + 'titel = "x"\nclasses.support.hp = 0\ndrop.foes = ["nobody"]\nheart.age = 3'
    keys = {key for key, _ in problems_of(text)}
    assert keys == {"titel", "classes.support.hp", "drop.foes", "heart.age"}


def test_the_list_of_mistakes_has_an_end():
    text = TEARS + "".join(f"key{number} = 1\n" for number in range(5000))
    assert len(problems_of(text)) == MOST_PROBLEMS


def test_a_pack_for_the_other_game_is_refused():
    assert problems_of(TEARS, "dreamscapes") == [
        ("game", "this is a pack for tears-in-rain, not for dreamscapes.")
    ]


def test_an_upload_cannot_name_a_file(tmp_path):
    other = tmp_path / "other.toml"
    other.write_text(TEARS)
    for name in (other, other.with_suffix(""), "../builtin/afterdamp", "afterdamp/game"):
        [(key, cause)] = problems_of(f"extends = '{name}'")
        assert key == "extends" and "no built-in pack" in cause
    assert read_pack(DREAMS, str(other))[0] == "dreamscapes"
    with pytest.raises(Refusal):
        builtin("../starters/dreamscapes")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * (MOST_BYTES + 1), "limit of 500 kB"),
        ("a = " + "[" * 100_000, "16 levels"),
        ("a = " + "[" * 20 + "]" * 20, "16 levels"),
        ("a = " + "{a = " * 50_000, "16 levels"),
        ("a" + ".a" * 200_000 + " = 1", "16 levels"),
        ("[a" + " . 'a'.\"a\"" * 40_000 + "]", "16 levels"),
        ("a = " + "9" * 5000, "too long"),
        ("a = 0x" + "f" * 50_000, "too long"),
    ],
    ids=range(8),
)
def test_input_past_a_limit_is_refused(text, cause):
    assert cause in problems_of(TEARS + text)[0][1]


def test_control_characters_reach_neither_the_pack_nor_a_message():
    assert pack_of(TEARS + r'title = "\u001b]0;Snow\u0007\u202e"').title == "]0;Snow"
    with pytest.raises(Refusal) as refused:
        read_pack(TEARS + r'"\u001b[2J" = 1', "\x1b[31m.toml")
    assert "\x1b" not in refused.value.message


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\xa0"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, tmp_path):
    text = TEARS + '# Mine\npremise = """\nZoë sleeps.\nSnow falls.\n"""\n'
    path = tmp_path / "my.toml"
    path.write_bytes(saved(text).encode())
    assert load_pack(path)[1].premise == "Zoë sleeps.\nSnow falls."


def test_a_file_that_cannot_be_read_is_refused(tmp_path):
    (tmp_path / "wide.toml").write_text(TEARS, "utf-16")
    for source, cause in [
        (tmp_path / "wide.toml", "Save it as UTF-8"),
        (tmp_path / "absent.toml", "cannot be read"),
        (tmp_path, "cannot be read"),
        ("afterdam", "Did you mean “afterdamp”"),
    ]:
        with pytest.raises(Refusal, match=cause):
            load_pack(source)


def test_every_use_of_a_dropped_foe_is_listed():
    keys = {key for key, _ in problems_of(DREAMS + 'drop.foes = ["gull"]')}
    assert {key.partition(".")[0] for key in keys} == {"missions", "tables"}


def test_an_accent_is_the_same_however_it_was_saved():
    pack = pack_of(TEARS + 'triggers = ["cafe\u0301", "map"]')
    assert list(pack.triggers) == ["caf\u00e9", "map"]
