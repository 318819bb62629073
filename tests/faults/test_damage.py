"""One table that cannot be read, among others that can."""

from unittest.mock import ANY

import pytest

from tests.support.api import running
from tests.support.data import FILE, Operator, sql

SPOILT = "table_number = 2"
HARM = {
    "garbled move": (f"UPDATE moves SET events = x'5b7bff' WHERE {SPOILT} AND seq = 2", "damaged"),
    "garbled words": (f"UPDATE moves SET words = x'5b' WHERE {SPOILT} AND seq = 4", "damaged"),
    "missing move": (f"DELETE FROM moves WHERE {SPOILT} AND seq = 2", "damaged"),
    "no moves": (f"DELETE FROM moves WHERE {SPOILT}", "damaged"),
    "missing pack": ("UPDATE tables SET pack = 'gone' WHERE number = 2", "damaged"),
    "garbled cover": ("UPDATE tables SET format = 'x' WHERE number = 2", "damaged"),
    "newer format": ("UPDATE tables SET format = 99 WHERE number = 2", "newer_data"),
    "newer game": ("UPDATE tables SET game = 'a-third-game' WHERE number = 2", "newer_data"),
}


@pytest.mark.parametrize("harm", HARM)
async def test_a_table_that_cannot_be_read_harms_no_other(tmp_path, capsys, harm):
    statement, code = HARM[harm]
    browser = {"Cookie": f"dreamtable={'a' * 32}"}
    async with running(tmp_path) as api:
        well, *_ = await api.table()
        ill, *_ = await api.table()
        await ill.do("say", text="hello")
        for seat in (well, ill):
            joining = {"invite": seat.opened["invite"], "name": "Di", "remember": True}
            await api.ok("POST", f"{seat.path}/seats", joining, headers=browser)
    sql(tmp_path, statement)
    stored = sql(tmp_path, f"SELECT * FROM moves WHERE {SPOILT}")
    async with running(tmp_path) as api:
        well.api = ill.api = api
        for status, body in (await ill.call("GET"), await ill.send("say", {"text": "hello?"})):
            assert (status, body["error"]["code"]) == (409, code)
        await well.do("start")
        listed = await api.ok("GET", "/api/tables", headers=browser)
        assert [each["table"] for each in listed] == [well.opened["table"]]
    assert sql(tmp_path, f"SELECT * FROM moves WHERE {SPOILT}") == stored
    listed = await Operator(capsys)("tables", "--data", tmp_path)
    assert [each["fault"] for each in listed] == [None, code.removesuffix("_data")]


async def test_a_spoilt_page_of_the_file_harms_only_its_table_and_a_backup_mends_it(
    tmp_path, capsys
):
    data, operator = tmp_path / "data", Operator(capsys)
    async with running(data) as api:
        ill, *_ = await api.table()
        for n in range(40):
            await ill.do("say", text=f"<{n}>" + "x" * 500)
        well, *_ = await api.table()
        before = await ill.look()
        await operator("backup", tmp_path / "backup", "--data", data)
    stored = bytearray((data / FILE).read_bytes())
    page = stored.index(b"<20>") // 4096 * 4096
    stored[page : page + 4096] = b"\xff" * 4096
    (data / FILE).write_bytes(stored)
    async with running(data) as api:
        well.api = ill.api = api
        assert "damaged" in (await ill.call("GET"))[1]["error"]["message"]
        await well.do("start")
    assert "damaged" in await operator.refused("backup", tmp_path / "spoilt", "--data", data)
    fresh = tmp_path / "fresh"
    await operator(
        "tables", "export", well.opened["table"], "--out", tmp_path / "w", "--data", data
    )
    await operator("tables", "import", tmp_path / "w", "--data", fresh)
    await operator("tables", "import", tmp_path / "backup", ill.opened["table"], "--data", fresh)
    async with running(fresh) as api:
        well.api = ill.api = api
        assert await ill.look() == {**before, "epoch": ANY}
        assert (await well.view())["stage"] == "playing"
