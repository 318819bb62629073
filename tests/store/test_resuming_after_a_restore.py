"""No client keeps lines that a restore has taken away."""

import pytest

import dreamtable
from dreamtable.store import backups
from tests.support.api import running
from tests.support.process import Server


@pytest.mark.parametrize("way", ["restore", "import"])
async def test_a_cursor_from_before_is_not_continued(data, operator, tmp_path, way):
    async with running(data) as api:
        ana, *_ = await api.table()
        await operator("backup", tmp_path / "backup", "--data", data)
        await ana.do("say", text="lost")
    if way == "restore":
        await operator("restore", tmp_path / "backup", "--replace", "--data", data)
    else:
        await operator("tables", "delete", ana.opened["table"], "--data", data)
        await operator("tables", "import", tmp_path / "backup", "--data", data)
    async with running(data) as ana.api:
        await ana.do("say", text="instead")
        for query in ("?after=4", "?after=4&epoch=0"):
            _, now = await ana.call("GET", query)
            assert not now["continues"] and now["journal"][3]["text"] == "instead"
        _, later = await ana.call("GET", f"?after=4&epoch={now['epoch']}")
        assert later["continues"] and later["journal"] == []


def test_the_library_starts_its_lines_again(tmp_path):
    with Server(tmp_path) as server:
        ana = dreamtable.Server(server.url).new_table("tears-in-rain", "Ana")
        backups.back_up(server.data, tmp_path / "backup")
        ana.say("lost")
        looks = ana.follow(timeout=20)
        held = next(looks)
        server.stop()
        assert not next(looks).connected
        backups.restore(tmp_path / "backup", server.data, replace=True)
        server.start()
        ana.say("instead")
        for look in (next(looks), ana.look(held.cursor)):
            assert not look.continues
            assert [line.text for line in look.lines] == ["Ana sits down.", "instead"]
        ana.say("next")
        look = next(looks)
        assert look.continues and [line.text for line in look.lines] == ["next"]
        looks.close()
