import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from dreamtable.cli import main
from dreamtable.cli.commands import COMMANDS

COMMAND = [sys.executable, "-m", "dreamtable"]


def output_of(*arguments, **environment):
    done = subprocess.run(
        [*COMMAND, *arguments], capture_output=True, check=True, env=os.environ | environment
    )
    return done.stdout


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"dreamtable {version('dreamtable')}\n"


@pytest.mark.parametrize("name", [name for name, *_ in COMMANDS])
def test_every_command_is_listed_and_has_help(name, capsys):
    assert main([]) == 0
    assert f" {name} " in capsys.readouterr().out
    assert main([name, "--help"]) == 0
    assert f"Usage: dreamtable {name}" in capsys.readouterr().out


def test_completion_is_a_bash_script_that_knows_the_options(capsys):
    assert main(["completion", "bash"]) == 0
    script = capsys.readouterr().out
    assert "--heart-rate" in script
    subprocess.run(["bash", "-n"], input=script, text=True, check=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rol", 'Did you mean "roll"'),
        ("roll", "Say which dice"),
        ("roll 1d6+", "1d6+▸"),
        ("roll d20 luck --sed 3", "--sed"),
        ("roll d20 --seed x", "--seed"),
        ("odds heart --age 28", "--resting"),
        ("odds heart --age 28 --resting 70 --manner \x1b[2J", "--manner"),
        ("odds tears --pack no-such-pack.toml", "no-such-pack.toml"),
        ("odds dice 1000d1000", "too large"),
    ],
)
def test_bad_input_exits_2_with_one_message(arguments, cause, capsys):
    assert main(arguments.split()) == 2
    out, err = capsys.readouterr()
    assert not out
    assert cause in err
    assert err.removesuffix("\n").isprintable()


def test_a_seeded_roll_is_the_same_in_words_and_in_json(capsys):
    main(["roll", "4D6kh3", "−", "1", "strength", "--seed", "7"])
    words = capsys.readouterr().out
    main(["roll", "4d6kh3-1 strength", "--seed", "7", "--json"])
    roll = json.loads(capsys.readouterr().out)
    assert roll["total"] == sum(sorted(roll["dice"])[1:]) - 1
    assert (roll["expression"], roll["label"], len(roll["dice"])) == ("4d6kh3 - 1", "strength", 4)
    assert words == roll["text"] + "\n"


@pytest.mark.parametrize("command", [["roll"], ["odds", "dice"]])
def test_labels_stay_text(command, capsys):
    main([*command, "d4 # [bold]a[/x] :smile: \x1b[2J"])
    assert "[bold]a[/x] :smile: [2J" in capsys.readouterr().out


def test_no_color_is_honoured():
    cyan = b"\x1b[36"
    assert cyan in output_of("odds", "dice", "d4", FORCE_COLOR="1", NO_COLOR="", TERM="xterm")
    assert cyan not in output_of("odds", "dice", "d4", FORCE_COLOR="1", NO_COLOR="1", TERM="xterm")


def test_a_pipe_in_an_old_code_page_still_gets_the_answer():
    assert b"Mean 2.5" in output_of("odds", "dice", "d4 李", PYTHONIOENCODING="cp1252")


@pytest.mark.parametrize("arguments", ["roll d20", "odds dice 50d20 --json", "odds dice d6", "-h"])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_rolling_loads_no_game_and_nothing_heavy():
    code = "import sys; from dreamtable.cli import main; main(['roll', 'd20']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "dreamtable.core.dice.notation" in loaded
    assert not {"rich", "aiohttp", "dreamtable.games", "dreamtable.packs"} & set(loaded)
