import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import dreamtable
from dreamtable.cli import main
from tests.docs.pages import blocks, page
from tests.support.terminal import piped

ALONE = ("tears-in-rain", "--name", "Ana")


def saved(data):
    (folder,) = (data / "terminal" / "games").iterdir()
    return dreamtable.Table.resume(folder)


def test_tears_alone_to_slumber_over_two_sittings(tmp_path):
    first = piped(tmp_path, *ALONE, typed="judge positive\n" * 5 + "extinguish\n")
    assert (first.returncode, first.stderr) == (0, "")
    assert "\x1b" not in first.stdout
    second = piped(tmp_path, typed="\n" + "judge positive\n" * 4 + "e\nmd\n", cwd=tmp_path)
    assert "Carry on: Tears in Rain, with Ana" in second.stdout
    assert "The dream ends in slumber." in second.stdout
    assert "slumber" in (tmp_path / "tears-in-rain-1.md").read_text().lower()


def test_dreamscapes_alone_to_a_debrief_with_odds_on_its_rolls(tmp_path):
    typed = "roll_up_agent security\nstart\n\n" + "1\n" * 600
    done = piped(tmp_path, "dreamscapes", "--name", "Ana", "--seed", 1, typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Debrief." in done.stdout
    assert re.search(r"Careful +\d+% success · (\d+% crisis · )?\+\d+\.\d beats", done.stdout)


def test_three_at_one_keyboard_reach_an_ending(tmp_path):
    scene = "n\ny\nchoose_apparition 1\nframe_scene 1\njudge negative\n"
    candle = "n\ny\nextinguish\n"
    typed = "Ana, Bo, Cy\ny\nstart 1\n" + scene * 2 + candle + "p\nAna\ny\n" + scene[4:]
    typed += scene + candle + "p\nCy\ny\n" + scene[4:] + candle
    piped(tmp_path, "tears-in-rain", typed=typed)
    with saved(tmp_path) as table:
        assert table.host.view["ending"] == "death"


def test_the_gm_can_look_up_the_mission_and_real_dice_can_be_typed(tmp_path):
    typed = "y\nroll_up_agent security\nstart 1\nl\nonly you\nscreen\nmission\nsecrets\n"
    typed += "d\nroll_save 1\n17\n"
    done = piped(
        tmp_path, "dreamscapes", "--name", "Ana", "--name", "Bo", typed="y\np\n1\n" + typed
    )
    with saved(tmp_path) as table:
        secrets = table.host.view["private"]["screen"]["mission"]["secrets"]
        assert table.host.journal[-1].data["dice"] == [17]
    assert next(iter(secrets.values()))["truth"] in " ".join(done.stdout.split())


def test_slips_are_explained_and_change_nothing(tmp_path):
    slips = {
        "99": "“99” is not on offer",
        "hello there": "begin with say",
        "judge heroic": "does not pick one",
        "pause now": "takes nothing after it",
        "say " + "a" * 4001: "too long",
        "judge\n\n<": "cannot be left blank",
        "erase_words\n": "Go ahead?",
    }
    done = piped(tmp_path, *ALONE, typed="".join(f"{line}\n" for line in slips))
    assert [words for words in slips.values() if words not in " ".join(done.stdout.split())] == []
    with saved(tmp_path) as table:
        assert table.host.journal[-1].kind in ("card", "story")


def test_a_script_reads_the_same_whatever_its_line_ends_case_and_spacing(tmp_path):
    piped(tmp_path, "tears-in-rain", typed="\ufeffZoë\r JUDGE\xa0Neutral \r\n")
    with saved(tmp_path) as table:
        assert (table.host.name, table.host.view["beads_spent"]) == ("Zoë", 2)


def test_a_narrow_screen_and_long_names_hide_nothing(tmp_path):
    names = [part for letter in "AB" for part in ("--name", letter * 40)]
    typed = "y\nroll_up_agent 1\nstart 1\nwhisper psst\nroll_save\n"
    narrow = os.environ | {"COLUMNS": "40"}
    done = piped(tmp_path, "dreamscapes", *names, "--option", "gm=none", typed=typed, env=narrow)
    shown = [line for line in done.stdout.splitlines() if not line.startswith((">", "Saved."))]
    assert "  psst" in shown
    assert any("% success" in line for line in shown)
    assert max(map(len, shown)) < 40


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "no game “chess”"),
        ("dreamscapes --name Ana --option gm", "NAME=VALUE"),
        ("dreamscapes --name Ana --option gm=robot", "host or none"),
        ("tears-in-rain --name Ana --name ana", "already called"),
        ("tears-in-rain --name Ana --pack dreamscapes", "not for tears-in-rain"),
        ("tears-in-rain --name Ana --server localhost", "not a server's address"),
        ("http://127.0.0.1/", "not a link to a table"),
    ],
)
def test_bad_input_exits_2_and_saves_nothing(tmp_path, capsys, arguments, cause):
    assert main(["play", *arguments.split(), "--data", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err
    assert list(tmp_path.glob("terminal/*/*")) == []


def test_every_command_in_the_manual_runs(tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "DREAMTABLE_DATA": str(tmp_path)}
    script = "".join(blocks(page("terminal.md"), "sh"))
    printed = subprocess.check_output(["bash", "-ec", script], input="", text=True, env=environment)
    assert printed.count("Saved.") == len(list(tmp_path.glob("terminal/games/*"))) == 5
    assert "Ana: Good night" in printed
