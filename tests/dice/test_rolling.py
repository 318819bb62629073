from collections import Counter
from random import Random

import pytest

from dreamtable.core.dice.notation import parse
from dreamtable.core.refusal import Refusal


@pytest.mark.parametrize(
    ("dice", "faces", "told", "kept_sum"),
    [
        ("d20−2 dodge", "14", "dodge: 1d20 [14] - 2 = 12", 14),
        ("d20 reckless", "9, 18", "2d20kh1 [(9), 18] = 18", 18),
        ("d20 careful", "9 18", "2d20kl1 [9, (18)] = 9", 9),
        ("4d6dl1", "3 1 6 1", "4d6dl1 [3, (1), 6, 1] = 10", 10),
        ("5d6dh1dl2", "5 1 6 2 4", "5d6dh1dl2 [5, (1), (6), (2), 4] = 9", 9),
        ("2d6!", "6 6 2 3", "2d6! [6!, 6!, 2, 3] = 17", 17),
        ("2d6!kl2", "6 2 3", "2d6!kl2 [(6!), 2, 3] = 5", 5),
        ("10-d4*3+0*d6", "4 5", "10 - 1d4 [4] * 3 + 0 * 1d6 [5] = -2", 9),
    ],
)
def test_every_die_is_shown_and_only_kept_faces_count(dice, faces, told, kept_sum):
    roll = parse(dice).roll_typed(faces)
    assert (str(roll), roll.kept_sum) == (told, kept_sum)


@pytest.mark.parametrize(
    ("dice", "faces", "cause"),
    [
        ("d20", "21", "never 21"),
        ("d20", "0", "never 0"),
        ("d20", "-3", "not a die's face"),
        ("d20", "9" * 5000, "not a die's face"),
        ("d20", "9 18", "needs 1 face, but you typed 2"),
        ("d20 adv", "9", "needs 2 faces, but you typed 1"),
        ("d6!", "6", "each die that explodes"),
    ],
    ids=lambda text: text[:12],
)
def test_typed_faces_must_fit_the_dice(dice, faces, cause):
    with pytest.raises(Refusal, match=cause):
        parse(dice).roll_typed(faces)


def test_a_die_stops_after_twenty_explosions():
    roll = parse("d2!").roll_typed("2 " * 21)
    assert [die.exploded for die in roll.dice] == [True] * 20 + [False]


def test_a_seed_repeats_and_every_face_comes_up_evenly():
    faces = parse("1000d4").roll(Random(5)).faces
    assert faces == parse("1000d4").roll(Random(5)).faces != parse("1000d4").roll(Random(6)).faces
    counts = Counter(faces)
    assert sorted(counts) == [1, 2, 3, 4]
    assert all(200 < count < 300 for count in counts.values())
