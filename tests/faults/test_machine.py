"""When the machine lets the server down: its disk, its folder, its port, its own life."""

import asyncio
import os
import resource
import socket

import aiohttp
import pytest

from dreamtable.store import database as storing
from tests.support.api import connected, running
from tests.support.data import FILE, database, refused, sql, until
from tests.support.process import Server

# Root may write anywhere, unless it gives up the right to.
UNPRIVILEGED = (
    ("setpriv", "--inh-caps=-all", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(storing, "BUSY_SECONDS", 0.05)


def let_files_grow(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


async def test_a_full_disk_refuses_moves_until_there_is_room(tmp_path):
    with Server(tmp_path) as server:
        async with connected(server.port) as api:
            ana, bo, _ = await api.table()
            let_files_grow(server, (server.data / f"{FILE}-wal").stat().st_size + 50_000)
            async with bo.live() as live:
                for n in range(100):
                    status, body = await ana.send("say", {"text": f"line {n}"}, id=str(n))
                    if status != 200:
                        break
                assert status == 503 and "full" in body["error"]["message"] and n > 0
                assert (await bo.lines())[-1] == f"line {n - 1}"
                making = {"game": "dreamscapes", "name": "Di"}
                assert (await api.call("POST", "/api/tables", making))[0] == 503
                let_files_grow(server, resource.RLIM_INFINITY)
                assert (await ana.send("say", {"text": f"line {n}"}, id=str(n)))[0] == 200
                await live.catch_up()
            server.kill()
            server.start()
            assert (await bo.lines())[3:] == [f"line {each}" for each in range(n + 1)]
            assert [line["text"] for line in live.journal] == await bo.lines()
    log = server.log.read_text()
    assert log.count("Moves are being refused") == log.count("being saved again") == 1


@pytest.mark.parametrize("what", [".", FILE])
async def test_a_read_only_folder_or_file_stops_the_start_and_loses_nothing(tmp_path, what):
    async with running(tmp_path) as api:
        ana, *_ = await api.table()
    (tmp_path / what).chmod(0o500)
    message = await refused("serve", "--port", 0, "--data", tmp_path, before=UNPRIVILEGED)
    assert str(tmp_path) in message
    assert any(cause in message for cause in ("read-only", "cannot be written", "denied"))
    (tmp_path / what).chmod(0o700)
    async with running(tmp_path) as ana.api:
        await ana.do("start")


async def test_a_locked_database_refuses_moves_until_it_is_let_go(tmp_path, impatient):
    async with running(tmp_path) as api:
        ana, *_ = await api.table()
        with database(tmp_path) as other:
            other.execute("BEGIN EXCLUSIVE")
            status, body = await ana.send("say", {"text": "hello"}, id="1")
            assert status == 503 and "Another program has locked" in body["error"]["message"]
            assert "hello" not in await ana.lines()
        assert (await ana.send("say", {"text": "hello"}, id="1"))[0] == 200
        assert (await ana.lines()).count("hello") == 1


async def test_a_stand_in_whose_move_was_not_saved_makes_it_later_unasked(tmp_path, caplog):
    async with running(tmp_path) as api:
        (ana,) = await api.table(names=["Ana"])
        await ana.do("add_stand_in")
        refuse = "WHEN NEW.seat != 's1' BEGIN SELECT RAISE(ABORT, 'no'); END"
        sql(tmp_path, f"CREATE TRIGGER fault BEFORE INSERT ON moves {refuse}")
        await ana.do("start")
        assert not await ana.offer("judge")
        sql(tmp_path, "DROP TRIGGER fault")
        await until(lambda: ana.offer("judge"))


async def test_a_corrupt_database_stops_the_start_and_is_left_as_it_is(tmp_path):
    async with running(tmp_path) as api:
        await api.table()
    spoilt = b"\xff" * 200 + (tmp_path / FILE).read_bytes()[200:]
    (tmp_path / FILE).write_bytes(spoilt)
    assert "damaged" in await refused("serve", "--port", 0, "--data", tmp_path)
    assert (tmp_path / FILE).read_bytes() == spoilt


async def test_a_second_server_on_the_folder_is_refused_and_the_first_plays_on(tmp_path):
    async with running(tmp_path) as api:
        ana, *_ = await api.table()
        assert "Another Dreamtable is using" in await refused("serve", "--data", tmp_path)
        await ana.do("start")


async def test_a_port_in_use_is_named_and_the_folder_is_let_go(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in await refused(
            "serve", "--port", port, "--data", tmp_path
        )
    async with running(tmp_path, port) as api:
        await api.table()


async def test_sigterm_in_mid_move_saves_it_and_exits_cleanly(tmp_path):
    async def has_stopped_listening():
        try:
            async with connected(server.port) as probe:
                await probe.ok("GET", "/healthz")
        except aiohttp.ClientError:
            return True

    with Server(tmp_path) as server:
        async with connected(server.port) as api:
            ana, *_ = await api.table()
            other, *_ = await api.table()
            async with other.live() as live:
                with database(server.data) as blocker:
                    # The lock holds both moves between being decided and being stored.
                    blocker.execute("BEGIN EXCLUSIVE")
                    by_http = asyncio.create_task(ana.send("say", {"text": "by HTTP"}))
                    await live.socket.send_json({"id": "1", "offer": "pause"})
                    for _ in range(3):
                        await other.look()
                    server.process.terminate()
                    await until(has_stopped_listening)
                assert (await by_http)[0] == 200
            assert await asyncio.to_thread(server.process.wait, 30) == 0
        server.start()
        async with connected(server.port) as ana.api, connected(server.port) as other.api:
            assert (await ana.lines()).count("by HTTP") == 1
            assert (await other.view())["paused"]
            assert (await other.send("pause", id="1"))[0] == 200
    assert "ERROR" not in server.log.read_text()
