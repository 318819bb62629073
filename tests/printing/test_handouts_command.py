"""`dreamtable handouts`."""

import json

import pytest

from dreamtable.cli import main
from tests.support.keepsakes import Pages, squeezed


@pytest.fixture
def printed(tmp_path):
    def run(*arguments):
        assert main(["handouts", *map(str, arguments), "--out", str(tmp_path / "kit.pdf")]) == 0
        return Pages((tmp_path / "kit.pdf").read_bytes())

    return run


def test_a_pack_options_and_players_all_show(printed, tmp_path):
    pack = tmp_path / "ours.toml"
    pack.write_text('title = "Our Ship"', "utf-8")
    chosen = ("--option", "candles=9,18,27", "--players", 2, "--paper", "letter")
    rules, oracles, _ = printed("tears-in-rain", "--pack", pack, *chosen)
    assert "OurShip" in rules and "At6beads" in oracles


def test_an_agent_file_and_a_seed_print_just_those(printed, tmp_path, capsys):
    main(["agent", "--seed", "3", "--json"])
    saved = capsys.readouterr().out
    (tmp_path / "agent.json").write_text(saved, "utf-8-sig", newline="\r\n")
    main(["dream", "--seed", "0", "--json"])
    mission = json.loads(capsys.readouterr().out)
    chosen = ("--agent", tmp_path / "agent.json", "--seed", 0)
    front, _, *dream = printed("dreamscapes", *chosen)
    assert squeezed(json.loads(saved)["name"]) in front and squeezed(mission["orders"]) in dream[0]
    assert all(squeezed(mission["title"]) in side for side in dream)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "no game"),
        ("dreamscapes --paper a5", "a5"),
        ("dreamscapes --option rest", "NAME=VALUE"),
        ("dreamscapes --option rest=never", "half or d20"),
        ("dreamscapes --agent missing.json", "missing.json"),
        ("dreamscapes --agent kit.pdf", "kit.pdf: That agent file"),
        ("dreamscapes --players 4", "--players does not apply"),
        ("tears-in-rain --seed 0", "--seed does not apply"),
        ("tears-in-rain --players 7", "2 to 6 players"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_the_old_file(
    arguments, cause, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kit.pdf").write_text("old")
    assert main(["handouts", *arguments.split(), "--out", "kit.pdf"]) == 2
    assert cause in capsys.readouterr().err
    assert (tmp_path / "kit.pdf").read_text() == "old"


def test_a_place_that_cannot_be_written_is_named(tmp_path, capsys):
    assert main(["handouts", "tears-in-rain", "--out", str(tmp_path / "no" / "kit.pdf")]) == 2
    assert "cannot be written" in capsys.readouterr().err
