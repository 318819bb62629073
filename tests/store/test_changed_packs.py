"""A table that has changed its pack, put back from a backup or an export."""

import pytest

from tests.support.api import Seat, running


def retitled(title):
    return (
        f'game = "dreamscapes"\nextends = "dreamscapes"\n[missions.mr-gravy]\ntitle = "{title}"\n'
    )


@pytest.mark.parametrize("how", ["backup", "export"])
async def test_every_pack_that_it_has_used_comes_too(api, data, operator, tmp_path, how):
    gm, ana = await api.table("dreamscapes", ("Gil", "Ana"))
    await ana.do("roll_up_agent")
    for kind, title in (("start", "Mr Custard"), ("next_mission", "Mr Mustard")):
        await api.ok("POST", f"{gm.path}/pack", {"pack_text": retitled(title)}, gm.token)
        await gm.do(kind, mission="mr-gravy")
        await gm.do("end_mission", ending="spared")
    before, file, there = await gm.look(), tmp_path / "file", tmp_path / "there"
    if how == "backup":
        await operator("backup", file, "--data", data)
        await operator("restore", file, "--data", there)
    else:
        await operator("tables", "export", gm.opened["table"], "--out", file, "--data", data)
        await operator("tables", "import", file, "--data", there)
    async with running(there) as other:
        moved = Seat(other, gm.opened, gm.opened)
        after = await moved.look()
        assert [after[part] for part in ("view", "offers", "journal")] == [
            before[part] for part in ("view", "offers", "journal")
        ]
        _, campaign = await moved.call("GET", "/campaign")
        assert [past["title"] for past in campaign["missions"]] == ["Mr Custard", "Mr Mustard"]
        await moved.do("next_mission", mission="mr-gravy")
        assert (await moved.view())["mission"]["title"] == "Mr Mustard"
        status, body = await moved.call("POST", "/pack", {"pack": "dreamscapes"})
        assert status == 200, body


async def test_a_pack_that_would_break_play_is_a_conflict(api):
    ana, *_ = await api.table()
    await ana.do("choose_apparition", apparition="the one you hurt")
    status, body = await ana.call("POST", "/pack", {"pack": "afterdamp"})
    assert (status, body["error"]["code"]) == (409, "pack_in_use")
