"""Whatever the readers are given, they return a sound pack or refuse in printable words."""

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import printable
from dreamtable.packs import read_pack
from dreamtable.packs.importing import import_sheets
from dreamtable.packs.loading import builtin_document
from dreamtable.packs.writing import as_toml, starter

SEEDED = settings(derandomize=True, deadline=None, max_examples=250, database=None)
GAMES = st.sampled_from(["tears-in-rain", "dreamscapes"])

WORDS = st.text(max_size=8) | st.sampled_from(["gull", "blood", "d6", "{phrase}", "{", "\x1b[2J"])
VALUES = st.recursive(
    WORDS | st.integers(-2, 400) | st.booleans() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
TOML_SCRAPS = st.sampled_from([*"[]{}=.,#'\"\\\n\r\x00\ud800", '"""', "[add]", "[drop]", "game"])
CSV_SCRAPS = st.sampled_from(
    [*',,;\t"\n\n\r\x00\x1b', "triggers", "alpha", "name", "id", "tier", "Raincoat", "boss", "#"]
)
HEADINGS = st.sampled_from(["", "triggers\n", "alpha,beta\n", "name,tier\n", "id;hostile\n"])


def assert_sound_or_refused(read):
    try:
        pack = read()
    except Refusal as refusal:
        assert refusal.message == printable(refusal.message)
        assert 0 < len(refusal.message) < 20_000
    else:
        assert msgspec.json.decode(msgspec.json.encode(pack, enc_hook=str), type=type(pack)) == pack


@st.composite
def changes(draw):
    """Any value at all, at a key that a pack really has, set or added or dropped."""
    game = draw(GAMES)
    table, steps = builtin_document(game), []
    while isinstance(table, dict) and table and (not steps or draw(st.integers(0, 4))):
        steps.append(draw(st.sampled_from(sorted(table))))
        table = table[steps[-1]]
    value = draw(VALUES | st.just(table))
    for step in reversed(draw(st.sampled_from([[], ["add"], ["drop"]])) + steps):
        value = {step: value}
    return {"game": game, **value}


@SEEDED
@given(changes())
def test_any_value_at_any_key(document):
    assert_sound_or_refused(lambda: read_pack(as_toml(document), "my.toml")[1])


@SEEDED
@given(st.dictionaries(st.sampled_from(["game", "extends", "add", "drop"]), VALUES), GAMES)
def test_any_value_for_the_loaders_own_keys(document, game):
    assert_sound_or_refused(lambda: read_pack(as_toml(document), "my.toml", game)[1])


@SEEDED
@given(GAMES, st.integers(0, 3000), st.integers(0, 9), st.lists(TOML_SCRAPS | WORDS, max_size=5))
def test_a_damaged_file(game, place, lost, scraps):
    text = starter(game)
    damaged = text[:place] + "".join(scraps) + text[place + lost :]
    assert_sound_or_refused(lambda: read_pack(damaged, "my.toml")[1])


@SEEDED
@given(HEADINGS, st.lists(CSV_SCRAPS | WORDS, max_size=20), st.booleans())
def test_any_sheet(headings, scraps, add):
    def read():
        imported = import_sheets([("my.csv", headings + "".join(scraps))], add=add)
        # What the importer accepts, the loader must.
        try:
            return read_pack(as_toml(imported.document), "my.toml")[1]
        except Refusal as refusal:
            raise AssertionError(refusal) from None

    assert_sound_or_refused(read)
