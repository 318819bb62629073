"""The page's game, added to a copy of the package, which is changed in no other way."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import dreamtable
from tests.docs.pages import ROOT, blocks, page
from tests.support.browser import NAME, Devices, chromium, tap
from tests.support.process import Server

PAGE = page("adding-a-game.md")


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    package = (root := tmp_path_factory.mktemp("project")) / "src" / "dreamtable"
    shutil.copytree(Path(dreamtable.__file__).parent, package)
    for name, code in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL):
        assert not (package / name).exists()
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(code, encoding="utf-8")
    catalogue, line = package / "catalogue.py", blocks(PAGE, "python")[-1]
    catalogue.write_text(catalogue.read_text().replace("GAMES = {\n", "GAMES = {\n" + line))
    shutil.copytree(ROOT / "scripts", root / "scripts")
    shutil.copy(ROOT / "package.json", root)
    (root / "node_modules").symlink_to(ROOT / "node_modules")
    (root / ".venv").symlink_to(sys.prefix)
    subprocess.run(["node", root / "scripts" / "build_web.js"], check=True)
    return package


@pytest.fixture(autouse=True)
def child_processes_use_the_copy(copy, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))


def python(*arguments, typed=""):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], input=typed, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_library_example_runs(tmp_path):
    (tmp_path / "example.txt").write_text("\n".join(blocks(PAGE, "pycon")))
    assert "5 passed" in python("-m", "doctest", "-v", tmp_path / "example.txt")


def test_the_server_keeps_its_secrets_and_its_moves_through_a_restart(tmp_path):
    with Server(tmp_path) as server:
        ana = dreamtable.Server(server.url).new_table("pebbles", "Ana")
        bo, cy = (dreamtable.join(ana.invite, name) for name in ("Bo", "Cy"))
        ana.do("start")
        ana.do("hide", pebbles=2)
        told = bo.view
        ana.do("undo")
        ana.do("hide", pebbles=3)
        assert bo.view == told
        assert not bo.can("undo")
        server.kill()
        server.start()
        assert ana.view["private"] == {"pebbles": 3}
        with pytest.raises(dreamtable.Refusal, match="from 1 to 5"):
            bo.do("hide", pebbles=6)
        bo.do("hide", pebbles=1)
        ana.do("remove_seat", seat=bo.id)
        cy.do("hide", pebbles=1)
        assert (cy.stage, cy.view["winner"]) == ("ended", "Ana")
        assert b"Ana wins." in cy.export("md")


def test_the_terminal_plays_it_alone(tmp_path):
    shown = python("-m", "dreamtable", "play", "pebbles", "--data", tmp_path, typed="Ana\nhide 4\n")
    assert "Ana had 4." in shown
    assert " wins." in shown


def test_a_browser_plays_it(tmp_path):
    with Server(tmp_path, "--allow-host", NAME) as server, chromium() as browser:
        devices = Devices(browser, f"http://{NAME}:{server.port}/")
        ana = devices.host("Pebbles", "Ana")
        bo = devices.join(ana, "Bo")
        tap(ana, "Begin")
        for player, pebbles in ((ana, "3"), (bo, "2")):
            player.get_by_label("Pebbles").fill(pebbles)
            tap(player, "Close your fist")
        expect(ana.get_by_role("heading", name="Bo wins")).to_be_visible()
        devices.close()
    assert devices.faults == []
