"""What the log and the files must never tell."""

import asyncio
import logging
from contextlib import suppress

from dreamtable.server.logs import Discreet
from dreamtable.table.engine import Engine
from tests.support.api import connected, running
from tests.support.data import every_byte, sql
from tests.support.process import Server


async def test_no_credential_or_word_reaches_the_log_and_no_key_the_files(tmp_path):
    env = {"DREAMTABLE_CREATE_KEY": "open-sesame"}
    with Server(tmp_path, "--log-level", "debug", env=env) as server:
        async with connected(server.port) as api:
            cookie, seed = "c00k1e" * 5 + "ab", "s33d" * 5
            making = {"create_key": "open-sesame", "id": seed}
            ana, bo = await api.table(names=["Anastasia", "Bo"], **making)
            _, link = await bo.call("POST", "/links", {})
            claim, browser = {**link, "remember": True}, {"Cookie": f"dreamtable={cookie}"}
            await api.ok("POST", f"{bo.path}/claims", claim, headers=browser)
            await bo.do("whisper", to=ana.id, text="between us")
            watch = (await ana.look())["links"]["watch"]
            upgrade = (
                f"Authorization: Bearer {bo.token}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}=="
            )
            for line, header in (
                (f"GET /?token={ana.token} x", "Accept: *"),
                ("GET /", f"Authorization: Bearer {ana.token}\x01"),
                ("GET /", f"Authorization Bearer {ana.token}"),
                ("GET /", f"Cookie: dreamtable={cookie}; {'x' * 9000}"),
                ("GET /api/tables", f"Cookie: {cookie},(=1; dreamtable={cookie}"),
                (f"GET {bo.path}/live", f"{upgrade}\r\nSec-WebSocket-Protocol: {bo.token}"),
                (f"GET /api/tables/{ana.opened['host_key']}", "Accept: *"),
            ):
                reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
                writer.write(f"{line} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
                assert (await reader.readline()).startswith(b"HTTP/1.")
                writer.close()
                with suppress(ConnectionError):
                    await writer.wait_closed()
    log, files = server.log.read_text(), await every_byte(server.data)
    keys = (ana.token, bo.token, ana.opened["host_key"], link["key"], cookie, seed, "open-sesame")
    assert f"Table {ana.opened['table']} made" in log and "ERROR" not in log
    for secret in (
        *keys,
        ana.opened["invite"],
        ana.opened["code"],
        watch,
        "between us",
        "Anastasia",
    ):
        assert secret not in log
    assert not [key for key in keys if key.encode() in files]


async def test_a_fault_is_logged_with_its_place_but_not_what_was_sent(api, caplog, monkeypatch):
    def fail(self, seat, move, *_):
        raise KeyError(f"{seat} sent {move}")

    _, bo, _ = await api.table()
    caplog.handler.setFormatter(Discreet())
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "move", fail)
        assert (await bo.send("set_boundary", {"text": "drowning"}))[0] == 500
    logging.getLogger("aiohttp.server").error("Bad header %r", bo.token)
    assert "in fail" in caplog.text and "KeyError\n" in caplog.text and "Bad header" in caplog.text
    assert not [each for each in ("s2 sent", "drowning", bo.token) if each in caplog.text]
    await bo.do("pause")


async def test_anonymous_moves_are_stored_and_shown_alike_whoever_makes_them(tmp_path, caplog):
    caplog.set_level("DEBUG", "dreamtable")
    traces = []
    for mover in (1, 2):
        async with running(tmp_path / str(mover)) as api:
            seats = await api.table()
            async with seats[0].live() as onlooker:
                caplog.clear()
                for offer, values in (
                    ("pause", {}),
                    ("set_boundary", {"text": "drowning"}),
                    ("remove_entry", {"entry": "triggers:blood"}),
                    ("resume.1", {}),
                ):
                    assert (await seats[mover].send(offer, values, id=offer))[0] == 200
                await onlooker.catch_up()
                assert not caplog.text
        stored = sql(tmp_path / str(mover), "SELECT seq, seat, events, words FROM moves")
        traces.append((stored, onlooker.frames[1:]))
    assert traces[0] == traces[1]


async def test_an_anonymous_receipt_cannot_be_worked_out_from_a_seat_and_a_guessed_id(
    api, tmp_path
):
    for _ in range(2):
        _, bo, _ = await api.table()
        await bo.send("say", {"text": "hello"}, id="1")
        await bo.send("pause", id="2")
    assert sql(
        tmp_path, "SELECT count(DISTINCT receipt) FROM moves WHERE seq > 3 GROUP BY seq"
    ) == [(1,), (2,)]
