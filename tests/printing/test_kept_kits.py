"""A kit is typeset once, and kept only where it may be."""

import asyncio
import gc
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dreamtable
from dreamtable.library import cache
from dreamtable.printing.kit import Kit
from dreamtable.server import kits
from dreamtable.server.routes import printing as print_routes
from dreamtable.server.workers import Workers
from tests.support.keepsakes import Pages, download, file_of

TEARS = "/api/games/tears-in-rain/handouts"


@pytest.fixture
def jobs(monkeypatch):
    """What the server's workers are asked to do, from a start with no kits."""
    asked, run = [], Workers.run

    async def noting(self, job, *arguments, **how):
        asked.append(arguments)
        return await run(self, job, *arguments, **how)

    monkeypatch.setattr(print_routes, "_kits", kits.Kits())
    monkeypatch.setattr(Workers, "run", noting)
    return asked


@pytest.fixture
def typeset(monkeypatch, tmp_path):
    """The kits that this process typesets, from a start with an empty folder."""
    made, pdf = [], Kit.pdf
    monkeypatch.setenv("DREAMTABLE_CACHE", str(tmp_path / "kept"))
    monkeypatch.setattr(Kit, "pdf", lambda kit, paper: made.append(kit) or pdf(kit, paper))
    return made


async def test_people_who_order_together_or_later_get_one_kit(api, jobs):
    replies = await asyncio.gather(*(download(api, TEARS) for _ in range(6)))
    asked = len(jobs)
    replies.append(await download(api, TEARS))
    assert len({pdf for pdf, _ in replies}) == 1 and len(jobs) == asked
    others = [await download(api, f"{TEARS}?{q}") for q in ("paper=letter", "language=es")]
    assert len({pdf for pdf, _ in [*replies, *others]}) == 3


async def test_tables_share_the_built_in_pages_but_a_player_never_gets_the_gms(api, jobs):
    briefings, _ = await download(api, "/api/games/dreamscapes/handouts?part=briefings")
    gm, ana = await api.table("dreamscapes", ("GM", "Ana"))
    assert await file_of(gm, "/handouts?part=briefings") == briefings and len(jobs) == 1
    assert (await ana.call("GET", "/handouts?part=briefings"))[0] == 400
    await ana.do("roll_up_agent")
    await gm.do("start", mission="mr-gravy")
    await gm.do("release_briefing", briefing="basement", to=ana.id)
    assert len(Pages(await file_of(ana, "/handouts?part=briefings"))) == 1
    await file_of(gm, "/handouts?part=missions")
    assert (await ana.call("GET", "/handouts?part=missions"))[0] == 403


@pytest.mark.parametrize("ending", ["erased", "deleted"])
async def test_a_tables_own_kit_is_kept_only_as_long_as_its_words(api, jobs, ending):
    gm, ana = await api.table("dreamscapes", ("GM", "Ana"))
    await ana.do("create_agent", name="Zoë Quill", resting="60", **{"class": "support"})
    await ana.do("write_gear", text="A brass key")
    pdf = await file_of(ana, "/handouts")
    await gm.do("say", text="Ready?")
    assert await file_of(ana, "/handouts") == pdf and len(jobs) == 1
    assert "ZoëQuill" in Pages(pdf)[0] and list(print_routes._kits) == [pdf]
    gc.disable()
    try:
        if ending == "erased":
            await ana.do("erase_words")
        else:
            assert (await gm.call("DELETE"))[0] == 200
        assert not list(print_routes._kits)
    finally:
        gc.enable()


async def test_the_kit_that_was_used_longest_ago_makes_room(api, jobs, monkeypatch):
    a4, _ = await download(api, TEARS)
    monkeypatch.setattr(kits, "MOST_BYTES", 2.5 * len(a4))
    for query in ("paper=letter", "paper=a4", "pack=afterdamp"):
        last, _ = await download(api, f"{TEARS}?{query}")
    assert set(print_routes._kits) == {a4, last}


def test_the_library_keeps_each_order_apart(typeset):
    orders = [{}, {"paper": "letter"}, {"pack": "afterdamp"}, {"players": 5}]
    orders.append({"options": {"candles": "9,18,27"}})
    first, again = ([dreamtable.handouts("tears-in-rain", **o) for o in orders] for _ in range(2))
    assert first == again and len(set(first)) == len(typeset) == len(orders)


def test_nothing_from_a_file_is_kept(typeset, tmp_path):
    (pack := tmp_path / "ours.toml").write_text('title = "Our Ship"')
    command = [sys.executable, "-m", "dreamtable", "agent", "--json"]
    (agent := tmp_path / "agent.json").write_bytes(subprocess.check_output(command))
    assert "OurShip" in Pages(dreamtable.handouts("tears-in-rain", pack=pack))[0]
    assert len(Pages(dreamtable.handouts("dreamscapes", agent=[str(agent)]))) == 2
    assert not (tmp_path / "kept").exists()


def test_a_file_that_was_cut_short_is_made_again(typeset, tmp_path):
    dreamtable.handouts("tears-in-rain")
    [file] = (tmp_path / "kept").iterdir()
    for length in (0, 32, file.stat().st_size - 1):
        os.truncate(file, length)
        assert len(Pages(dreamtable.handouts("tears-in-rain"))) == 3
    dreamtable.handouts("tears-in-rain")
    assert len(typeset) == 4


def test_a_folder_that_cannot_be_written_is_done_without(typeset, tmp_path):
    (tmp_path / "kept").write_text("a file")
    assert len(Pages(dreamtable.handouts("tears-in-rain"))) == 3


def test_the_folder_is_bounded_and_other_files_in_it_are_left(typeset, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    (tmp_path / "kept").mkdir()
    (other := tmp_path / "kept" / "mine.pdf").write_bytes(bytes(5000))
    for name in "abcdef":
        cache.cached(name, lambda: bytes(1000))
    assert other.exists() and len(list(other.parent.iterdir())) == 4


def test_a_changed_installation_prints_afresh(typeset, tmp_path):
    copy = shutil.copytree(Path(dreamtable.__file__).parent, tmp_path / "dreamtable")

    def printed():
        command = [sys.executable, "-m", "dreamtable", "handouts", "tears-in-rain", "--out=k.pdf"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        return "".join(Pages((tmp_path / "k.pdf").read_bytes()))

    assert "Thesecondbowl" in printed()
    words = copy / "games" / "tears" / "printing" / "handouts.py"
    words.write_text(words.read_text("utf-8").replace("The second bowl", "The other bowl"), "utf-8")
    assert "Theotherbowl" in printed()
