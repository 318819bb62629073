from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d

from dreamtable import odds
from dreamtable.core.dice.notation import parse
from dreamtable.core.refusal import Refusal
from tests.support.icepool_models import chances, exploding_pool

MODELS = {
    "7": lambda: d(1) * 7,
    "d%": lambda: d(100),
    "30d20": lambda: 30 @ d(20),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "12d10kl5": lambda: d(10).lowest(12, 5),
    "9d8dl2dh4": lambda: d(8).pool(9)[2:5].sum(),
    "9d8dl4dh2": lambda: d(8).pool(9)[4:7].sum(),
    "d20+5 dis": lambda: d(20).lowest(2) + 5,
    "(2d4-5)*(d6-3)*2-d8": lambda: (2 @ d(4) - 5) * (d(6) - 3) * 2 - d(8),
    "3d6!-d4!": lambda: 3 @ d(6).explode(depth=20) - d(4).explode(depth=20),
    "2d4!kh2": lambda: exploding_pool(2, 4, lambda faces: faces[-2:]),
    "3d2!kl2": lambda: exploding_pool(3, 2, lambda faces: faces[:2]),
    "2d3!dl1": lambda: exploding_pool(2, 3, lambda faces: faces[1:]),
    "2d3!dh1": lambda: exploding_pool(2, 3, lambda faces: faces[:-1]),
}


@pytest.mark.parametrize("dice", MODELS)
def test_fractions_are_icepools(dice):
    model, answer = MODELS[dice](), odds.dice(dice)
    assert list(answer.distribution.items()) == list(chances(model).items())
    assert answer.mean == model.mean()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(3, 4), st.integers(1, 5), st.sampled_from(["kh2", "kl", "dh", "dl2", "dl1dh1"]))
def test_odds_count_what_the_roller_does_with_every_set_of_faces(count, sides, keep):
    dice = f"{count}d{sides}{keep}"
    throws = product(map(str, range(1, sides + 1)), repeat=count)
    totals = Counter(parse(dice).roll_typed(" ".join(faces)).total for faces in throws)
    expected = {total: Fraction(ways, sides**count) for total, ways in totals.items()}
    assert odds.dice(dice).distribution == expected


def test_seeded_exploding_rolls_agree():
    dice, rolls = Random(3), 20_000
    totals = Counter(parse("3d4!dl1").roll(dice).total for _ in range(rolls))
    distribution = odds.dice("3d4!dl1").distribution
    assert set(totals) <= set(distribution)
    for total in range(2, 20):
        chance = distribution[total]
        assert abs(totals[total] / rolls - chance) < 4 * sqrt(chance / rolls)


def test_exploding_dice_say_where_they_stop():
    answer = odds.dice("d6!")
    assert "at most 20 times" in answer.policy
    assert "explodes" not in odds.dice("d6").policy
    assert sum(answer.distribution.values()) == 1
    assert 0 < Fraction(21, 5) - answer.mean < Fraction(1, 10**15)


@pytest.mark.parametrize(
    "dice",
    [
        "1000d1000",
        "100d100kh50",
        "(100d100)*(100d100)",
        "1000d6!",
        "40d10000!kh20",
        "d10000*d10000",
    ],
)
def test_a_question_too_large_is_refused_with_ones_that_are_not(dice):
    with pytest.raises(Refusal, match="100d20, 40d20kh20, 10d6! and d100\\*d100") as refusal:
        odds.dice(dice)
    assert refusal.value.code == "too_large"


@pytest.mark.parametrize("dice", ["100d20", "40d20kh20", "10d6!", "d100*d100", "2d10000kh1"])
def test_large_questions_are_answered_whole(dice):
    assert sum(odds.dice(dice, seconds=0.5).distribution.values()) == 1
