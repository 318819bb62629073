"""The limit on the data folder as a whole."""

from dreamtable.server.limits import Limits
from tests.support.api import running
from tests.support.data import FILE

CAP = 600_000


async def test_a_full_folder_stops_new_tables_then_talk_and_never_safety(data, operator):
    making = {"game": "tears-in-rain", "name": "Di"}
    async with running(data, limits=Limits(data_bytes=CAP)) as api:
        ana, bo, _ = await api.table()
        kept, *_ = await api.table()
        await ana.do("start")
        for _ in range(CAP // 3000):
            status, body = await bo.send("say", {"text": "x" * 3000})
            if status != 200:
                break
        assert status == 413 and "600,000 bytes" in body["error"]["message"]
        status, body = await api.call("POST", "/api/tables", making)
        assert status == 413 and "no room for another table" in body["error"]["message"]
        await ana.do("pause")
        await bo.do("erase_words")
        assert (await ana.call("DELETE"))[0] == 200
    assert 0.9 * CAP < (data / FILE).stat().st_size < 1.2 * CAP
    await operator("tables", "compact", "--data", data)
    async with running(data, limits=Limits(data_bytes=CAP)) as kept.api:
        await kept.do("say", text="Room again.")
        await kept.api.table()
