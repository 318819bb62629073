import json
from fractions import Fraction

import pytest

from dreamtable import odds
from dreamtable.cli import main
from dreamtable.cli.bars import as_rows, percent

ATTACK = "--age 28 --heart-rate 70 --need 11"


@pytest.fixture
def ask(capsys):
    def run(question, *more):
        assert main(["odds", *question.split(), *more]) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("question", "shown", "keys"),
    [
        ("dice 2d6", "16.67%", "mean distribution"),
        (
            "heart --age 28 --resting 70",
            "10.4127",
            "mean_rolls_to_crisis mean_rolls_in_optimum distribution",
        ),
        ("ages --resting 60", "96–164", "ages"),
        (f"roll {ATTACK} --defence 18 --manner careful", "22.75%", "success crisis mean_beats"),
        (f"defences {ATTACK}", "47.25%", "manners"),
        ("duel --foe minion", "Minion", "win dropped arrest"),
        ("tears", "7.66%", "slumber death_by_scene"),
    ],
)
def test_each_question_is_answered_both_ways_with_its_policy(ask, question, shown, keys):
    answer, words = json.loads(ask(question, "--json")), ask(question)
    assert set(keys.split()) <= set(answer)
    assert shown in words
    assert answer["policy"] in " ".join(words.split())


def test_json_chances_are_exact_strings(ask):
    assert json.loads(ask("tears --json"))["slumber"] == "1507/19683"
    assert json.loads(ask("dice d2-2 --json"))["distribution"] == {"-1": "1/2", "0": "1/2"}


def test_a_pack_file_changes_the_answer(ask, tmp_path):
    pack = tmp_path / "longer.toml"
    pack.write_text('extends = "tears-in-rain"\ncandles = [9, 18, 27]\n')
    assert json.loads(ask("tears --json --pack", str(pack)))["death"] == "1/19683"


@pytest.mark.parametrize("dice", ["d20", "d%", "50d20", "d6!", "d30*d30*1000", "d200+d2*100000"])
def test_bars_fit_a_screen_and_leave_nothing_out(dice):
    rows = as_rows(odds.dice(dice).distribution)
    assert len(rows) <= 62
    assert sum(rows.values()) == 1


def test_only_certainty_is_shown_as_certain():
    tiny = Fraction(1, 10**9)
    shown = [percent(Fraction(chance)) for chance in (0, tiny, 1 - tiny, 1)]
    assert shown == ["0%", "<0.01%", ">99.99%", "100%"]
