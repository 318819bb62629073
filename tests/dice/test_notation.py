from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreamtable.core.dice.notation import parse
from dreamtable.core.refusal import Refusal

READINGS = [
    ("d20", "1d20", ""),
    ("D20", "1d20", ""),
    ("1D20 + 4", "1d20 + 4", ""),
    ("1d20−2", "1d20 - 2", ""),
    ("1d20 – 2", "1d20 - 2", ""),
    ("２Ｄ６＋１", "2d6 + 1", ""),
    (" 4 d 6\u00a0KH 3\n", "4d6kh3", ""),
    ("d%", "1d100", ""),
    ("2d20k", "2d20kh1", ""),
    ("2d20 kl", "2d20kl1", ""),
    ("2d20 kh-1", "2d20kh1 - 1", ""),
    ("4d6dl", "4d6dl1", ""),
    ("5d6dl1dh1", "5d6dl1dh1", ""),
    ("4d6kh3!", "4d6!kh3", ""),
    ("(d4+1)×2", "(1d4 + 1) * 2", ""),
    ("3d6x10 gold", "3d6 * 10", "gold"),
    ("-d4+-2", "-1d4 + -2", ""),
    ("d20adv", "2d20kh1", ""),
    ("1d20+5 ADV", "2d20kh1 + 5", ""),
    ("d20 + d4 dis", "2d20kl1 + 1d4", ""),
    ("d20 + d4dis", "1d20 + 2d4kl1", ""),
    ("d20 adv + d20 dis", "2d20kh1 + 2d20kl1", ""),
    ("careful d20", "2d20kl1", ""),
    ("reckless+2", "2d20kh1 + 2", ""),
    ("d20 reckless leap", "2d20kh1", "leap"),
    ("1d20 dodge", "1d20", "dodge"),
    ("1d20 keep calm", "1d20", "keep calm"),
    ("2d20 Khan's wrath", "2d20", "Khan's wrath"),
    ("1d20 disarm", "1d20", "disarm"),
    ("1d20 adventure", "1d20", "adventure"),
    ("1d20 carefully", "1d20", "carefully"),
    ("1d20 x-ray", "1d20", "x-ray"),
    ("2d20 k-pop", "2d20", "k-pop"),
    ("2d20kh 2nd try", "2d20kh1", "2nd try"),
    ("d6+2 damage!", "1d6 + 2", "damage!"),
    ("d20 vs AC 15", "1d20", "vs AC 15"),
    ("d20 (stealth)", "1d20", "(stealth)"),
    ("d20 [fire]", "1d20", "fire"),
    ("d8#+1 Sword, {0}", "1d8", "+1 Sword, {0}"),
    ("d20 Милан 李", "1d20", "Милан 李"),
    ("d20 <b>Al</b>", "1d20", "<b>Al</b>"),
    ("d20 a\x1b[2Jb", "1d20", "a[2Jb"),
]


@pytest.mark.parametrize(("typed", "read", "label"), READINGS)
def test_dice_are_read_as_meant_and_echoed(typed, read, label):
    expression = parse(typed)
    assert (str(expression), expression.label) == (read, label)


@pytest.mark.parametrize(
    "marked",
    [
        "1d6+▸",
        "2d20kh▸min10",
        "1d20▸dodge",
        "1d20 ▸1d4",
        "1d20 ▸5",
        "4d6▸d1",
        "4d6 ▸r1",
        "4d6 ▸drop lowest",
        "4d6 ▸keep 3",
        "d6!▸!",
        "d6!▸>4",
        "d20 ▸>= 15",
        "d20▸/2",
        "d6▸.5",
        "d20 attack ▸+5",
        "d8 fire ▸2d6",
        "d20 stealth ▸adv",
        "d20 stealth with ▸disadvantage",
        "(d6+1▸",
        "d6▸)",
        "▸0d6",
        "d▸0",
        "2d▸",
        "2d6▸kh3",
        "2d6▸kh0",
        "2d6▸dl2",
        "2d6 ▸adv",
        "d20 adv ▸dis",
        "5 ▸adv",
        "▸dodge",
    ],
)
def test_what_cannot_be_honoured_is_refused_at_its_place(marked):
    with pytest.raises(Refusal) as refusal:
        parse(marked.replace("▸", ""))
    assert refusal.value.code == "bad_dice"
    assert refusal.value.message.endswith(f"character {marked.index('▸') + 1}: {marked}")


@pytest.mark.parametrize(
    ("typed", "limit"),
    [
        ("d1!", "limit of 20 explosions"),
        ("999999999d6", "limit of 1,000 dice"),
        ("600d6+401d6", "limit of 1,000 dice"),
        ("999d6+d20 adv", "limit of 1,000 dice"),
        ("d10001", "limit of 10,000 sides"),
        ("(" * 10_000 + "d6" + ")" * 10_000, "limit of 200"),
        ("(" * 11 + "d6" + ")" * 11, "limit of 10"),
        ("*".join(["d10000"] * 4), "limit of 1,000,000,000,000,000"),
    ],
    ids=lambda text: text[:24],
)
def test_endless_dice_are_refused_by_naming_the_limit(typed, limit):
    with pytest.raises(Refusal, match=limit):
        parse(typed)


def test_the_limits_themselves_are_allowed():
    assert len(parse("(" * 10 + "1000d10000" + ")" * 10).roll(Random(1)).faces) == 1000


PIECES = [
    *"dD%!k+-−*x()#[] 012",
    "kh",
    "kl",
    "dl",
    "dh",
    "d6",
    "4d6",
    "d20",
    "adv",
    "dis",
    "é",
    "{",
]


@settings(derandomize=True, max_examples=1500, deadline=None)
@given(st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_anything_is_refused_or_reads_back_as_the_same_dice(typed):
    with suppress(Refusal):
        parse(typed).roll(Random(0))
        echo = str(parse(typed))
        try:
            again = parse(echo)
        except Refusal as refusal:
            pytest.fail(f"{echo!r} is refused: {refusal}")
        assert (again.pools, again.sum, again.label) == (parse(typed).pools, parse(typed).sum, "")


SUMS = st.recursive(
    st.integers(0, 9).map(str) | st.just("d6"),
    lambda part: (
        st.tuples(part, st.sampled_from(["+", "-", "*", " - ", " * "]), part).map("".join)
        | part.map("({})".format)
        | part.map("(-{})".format)
    ),
    max_leaves=8,
).filter(lambda typed: typed.count("(") <= 10)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(SUMS)
def test_totals_follow_ordinary_arithmetic(typed):
    roll = parse(typed).roll(Random(typed))
    assert roll.total == eval(typed.replace("d6", "{}").format(*roll.faces))
