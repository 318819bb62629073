import json
import re
from pathlib import Path

import pytest

from dreamtable.catalogue import GAMES
from dreamtable.cli import main
from dreamtable.packs import builtin, load_pack, read_pack
from dreamtable.packs.importing import import_sheets

MANUAL = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("game", GAMES)
def test_a_starter_is_sound_and_so_is_each_of_its_examples(game, capsys):
    assert main(["pack", "new", game, "--out", "my.toml"]) == 0
    assert main(["pack", "check", "my.toml", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["game"] == game
    text = Path("my.toml").read_text("utf-8")
    uncommented = re.sub(r"(?m)^#(?=\S|  \{)", "", text)
    assert read_pack(uncommented, "my.toml") != read_pack(text, "my.toml")


def test_a_starter_can_extend_another_built_in():
    assert main(["pack", "new", "afterdamp", "my.toml"]) == 0
    assert load_pack("my.toml")[1].dreamer == "collier"


@pytest.mark.parametrize("command", [["new", "dreamscapes"], ["import", "my.csv"]])
def test_a_file_is_replaced_only_by_force(command, capsys):
    Path("my.csv").write_text("triggers\nmap")
    Path("my.toml").write_text("a week's work")
    assert main(["pack", *command, "--out", "my.toml"]) == 2
    assert "--force" in capsys.readouterr().err
    assert Path("my.toml").read_text() == "a week's work"
    assert main(["pack", *command, "--out", "my.toml", "--force"]) == 0
    assert main(["pack", "check", "my.toml"]) == 0


def test_not_even_force_replaces_the_sheet_being_imported():
    Path("my.csv").write_text("triggers\nmap")
    assert main(["pack", "import", "my.csv", "--out", "my.csv", "--force"]) == 2
    assert Path("my.csv").read_text() == "triggers\nmap"


def test_check_lists_problems_for_people_and_programs(capsys):
    Path("my.toml").write_text('game = "tears-in-rain"\ntitel = "x"')
    assert main(["pack", "check", "my.toml", "--json"]) == 2
    out, err = capsys.readouterr()
    cause = "is not a key here. Did you mean “title”?"
    problems = [{"key": "titel", "cause": cause}]
    assert json.loads(out) == {"ok": False, "file": "my.toml", "problems": problems}
    assert err == f"dreamtable: my.toml: titel: {cause}\n"


def test_another_encoding_is_named_and_never_guessed(capsys):
    Path("my.csv").write_text("triggers\ncafé", "cp1252")
    assert main(["pack", "import", "my.csv"]) == 2
    assert "--encoding cp1252" in capsys.readouterr().err
    assert main(["pack", "import", "my.csv", "--encoding", "cp1252"]) == 0
    assert read_pack(capsys.readouterr().out, "my.toml")[1].triggers == ("café",)


@pytest.mark.parametrize("key", ["", "heart", "classes.security.saves", "foes.gull"])
def test_what_show_prints_can_be_pasted_into_a_pack(key, capsys):
    assert main(["pack", "show", "dreamscapes", key]) == 0
    shown = capsys.readouterr().out
    assert key in shown
    assert read_pack(shown, "my.toml", "dreamscapes")[1] == builtin("dreamscapes")


def test_every_example_in_the_manual_is_sound():
    packs = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    sheets = re.findall(r"```csv\n(.*?)```", MANUAL, re.DOTALL)
    assert {read_pack(text, "packs.md")[0] for text in packs} == set(GAMES)
    assert {import_sheets([("packs.md", text)]).document["game"] for text in sheets} == set(GAMES)
