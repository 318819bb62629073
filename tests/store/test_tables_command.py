"""`dreamtable tables`, beside a running server."""

from random import Random
from unittest.mock import ANY

import pytest

from tests.support.api import running
from tests.support.data import FILE, every_byte, sql, until


def id_of(seat):
    return seat.opened["table"]


async def test_the_list_names_each_tables_people_and_no_secret(api, data, operator):
    ana, bo, cy = await api.table()
    await api.table("dreamscapes", ["李"])
    await bo.do("rename", name="Zoë")
    await cy.do("leave")
    first, second = await operator("tables", "list", "--data", data)
    assert (first["table"], first["moves"]) == (id_of(ana), 5)
    assert (first["people"], second["game"]) == ({"s1": "Ana", "s2": "Zoë"}, "dreamscapes")
    _, shown, _ = await operator.said("tables", "--data", data)
    assert "Ana and Zoë" in shown and ana.opened["code"] not in shown


async def test_deleting_reaches_a_table_that_is_in_play(api, data, operator):
    ana, bo = await api.table(names=["DOOMED", "Bo"])
    kept, *_ = await api.table()
    assert "no table" in await operator.refused("tables", "delete", id_of(ana), "x", "--data", data)
    async with bo.live() as live:
        await operator("tables", "delete", id_of(ana), "--data", data)
        assert (await ana.send("say", {"text": "DOOMED too late"}))[0] in (404, 503)
        assert (await live.next())["error"]["code"] == "unknown_table"
    assert b"DOOMED" not in await every_byte(data)
    assert (await ana.call("GET"))[0] == 404
    await kept.do("start")


async def test_a_table_moves_to_another_running_server_with_its_secrets(
    api, data, operator, tmp_path
):
    there, file = tmp_path / "there", tmp_path / "moving"
    ana, bo, _ = await api.table()
    stays, *_ = await api.table(names=["STAYING"])
    await bo.do("choose_apparition", apparition="the one you hurt")
    await bo.send("say", {"text": "once"}, id="1")
    before = await bo.look()
    async with running(there) as other:
        await other.table("dreamscapes")
        await operator("tables", "export", id_of(ana), "--out", file, "--remove", "--data", data)
        assert b"STAYING" not in file.read_bytes()
        assert (await operator("tables", "import", file, "--data", there))["imported"] == [
            id_of(ana)
        ]
        assert "here already" in await operator.refused("tables", "import", file, "--data", there)

        async def has_left():
            return (await ana.call("GET"))[0] == 404

        await until(has_left)
        bo.api = other
        assert (await bo.send("say", {"text": "once"}, id="1"))[0] == 200
        assert await bo.look() == {**before, "epoch": ANY}
        await other.table()
        links = await operator("tables", "links", id_of(ana), "--data", there)
        moved = await bo.claim(links["Bo"].partition("#seat=")[2])
        assert (await moved.view())["private"]["card"] == "the one you hurt"
    await stays.do("add_stand_in")


async def test_a_table_that_cannot_be_written_out_is_not_removed(api, data, operator, tmp_path):
    ana, *_ = await api.table()
    moving = ("tables", "export", id_of(ana), "--remove", "--out", tmp_path / "no" / "file")
    assert "Cannot write" in await operator.refused(*moving, "--data", data)
    await ana.do("start")


async def test_a_lost_host_key_is_replaced_while_the_table_plays(api, data, operator, monkeypatch):
    ana, bo, _ = await api.table()
    monkeypatch.setenv("DREAMTABLE_DATA", str(data))
    monkeypatch.setenv("DREAMTABLE_BASE_URL", "https://example.org/games")
    found = await operator("tables", "recover", id_of(ana))
    assert found["link"] == f"https://example.org/games/t/{id_of(ana)}#seat={found['host_key']}"
    assert (await api.call("DELETE", ana.path, token=ana.opened["host_key"]))[0] == 401
    assert (await ana.call("POST", "/claims", {"key": ana.opened["host_key"]}))[0] == 403
    await (await ana.claim(found["host_key"])).do("start")
    assert "Ana's seat has been opened on another device." in await bo.lines()


async def test_nothing_expires_until_the_operator_says_yes(data, operator):
    async with running(data) as api:
        old, *_ = await api.table()
        recent, *_ = await api.table()
    sql(data, "UPDATE moves SET at = at - 86400 * 400 WHERE table_number = 1 OR seq = 1")
    async with running(data) as old.api:
        expiring = ("tables", "expire", "--idle-days", 365, "--data", data)
        assert await operator(*expiring) == {"idle": [id_of(old)]}
        await old.look()
        assert await operator(*expiring, "--yes") == {"deleted": [id_of(old)]}
    assert [each["table"] for each in await operator("tables", "--data", data)] == [id_of(recent)]


async def test_compacting_gives_back_the_space_of_deleted_tables(data, operator):
    async with running(data) as api:
        gone, *_ = await api.table()
        kept, *_ = await api.table()
        for n in range(50):
            await gone.send("say", {"text": Random(n).randbytes(2000).hex()})
        await gone.call("DELETE")
        before = await kept.look()
        assert "Another Dreamtable" in await operator.refused("tables", "compact", "--data", data)
    size = (data / FILE).stat().st_size
    freed = (await operator("tables", "compact", "--data", data))["bytes_freed"]
    assert freed == size - (data / FILE).stat().st_size > 50 * 4000
    async with running(data) as kept.api:
        assert await kept.look() == before
        await kept.do("start")


@pytest.mark.parametrize(
    ("days_ago", "idle"),
    [
        ({"1": [1, 1, 9000]}, []),
        ({"1": [400, 400, 9000]}, []),
        ({"1": [1, 1, 1], "2": [9000, 9000, 9000]}, []),
        ({"1": [500, 500, 9000], "2": [400, 1, 1]}, [0]),
        ({"1": [400, 400, -9000], "2": [400, 400, 400]}, [1]),
    ],
)
async def test_a_wrong_clock_expires_no_table_that_may_be_in_play(data, operator, days_ago, idle):
    async with running(data) as api:
        ids = [id_of((await api.table())[0]) for _ in days_ago]
    for table, moves in days_ago.items():
        for seq, days in enumerate(moves, 1):
            aging = "UPDATE moves SET at = at - 86400 * ? WHERE table_number = ? AND seq = ?"
            sql(data, aging, days, table, seq)
    expired = await operator("tables", "expire", "--idle-days", 365, "--yes", "--data", data)
    assert expired == {"deleted": [ids[n] for n in idle]}
