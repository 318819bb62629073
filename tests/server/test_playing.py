"""Playing over HTTP and the socket, across restarts."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.api import play_scene, running


async def at_the_verdict(api, *efforts):
    seats = await api.table()
    await seats[0].do("start")
    for effort in efforts:
        await play_scene(seats, effort)
    apparition = seats[(len(efforts) + 1) % 3]
    if not efforts:
        await apparition.do("choose_apparition")
    await apparition.do("frame_scene")
    return seats, apparition, (await apparition.offer("judge"))["id"]


async def test_everyone_carries_on_after_a_restart_at_nine_beads(tmp_path):
    async with running(tmp_path) as api:
        seats, _, _ = await at_the_verdict(api, "negative", "negative", "negative")
        before = [await seat.look() for seat in seats]
    async with running(tmp_path) as api:
        for seat in seats:
            seat.api = api
        assert [await seat.look() for seat in seats] == before
        await play_scene(seats, "negative")
        await play_scene(seats, "negative")
        view = await seats[0].view()
    assert (view["ending"], view["beads_spent"], view["candles_lit"]) == ("death", 15, 0)


async def test_a_double_tap_on_three_beads_counts_once(api):
    seats, judge, offer = await at_the_verdict(api, "negative", "negative", "negative")
    taps = await asyncio.gather(*(judge.send(offer, {"effort": "negative"}) for _ in range(2)))
    assert sorted(status for status, _ in taps) == [200, 409]
    assert (await seats[0].view())["beads_spent"] == 12


async def test_a_command_id_is_remembered_across_restarts(tmp_path):
    async with running(tmp_path) as api:
        _, judge, offer = await at_the_verdict(api)
        assert (await judge.send(offer, {"effort": "awful"}, id="one"))[0] == 400
        assert (await judge.send(offer, {"effort": "neutral"}, id="one"))[0] == 200
    async with running(tmp_path) as judge.api:
        assert (await judge.send(offer, {"effort": "neutral"}, id="one"))[0] == 200
        status, body = await judge.send(offer, {"effort": "negative"}, id="one")
        assert (status, body["error"]["code"]) == (409, "id_reused")
        assert (await judge.view())["beads_spent"] == 2


async def test_ids_belong_to_their_seat_and_chat_spoils_no_move(api):
    (ana, bo, _), _, offer = await at_the_verdict(api)
    assert (await ana.send("say", {"text": "hm"}, id="1"))[0] == 200
    assert (await bo.send(offer, {"effort": "positive"}, id="1"))[0] == 200
    assert (await ana.view())["beads_spent"] == 1


@pytest.mark.parametrize(
    ("offer", "values", "status", "cause"),
    [
        ("judge.1", {"effort": "positive"}, 409, "waiting for Bo"),
        ("start", {}, 409, "not on offer"),
        ("say", {"text": "x" * 4001}, 400, "limit of 4000"),
        ("say", {"text": "x" * 70_000}, 413, "limit is 65536"),
        ("say", {"text": " \n"}, 400, "Text is needed"),
        ("say", {"text": 7}, 400, "must be text"),
        ("say", {"txet": "a"}, 400, "no field “txet”"),
        ("rename", {"name": "bo"}, 409, "already called"),
    ],
)
async def test_a_bad_command_names_its_cause_and_changes_nothing(api, offer, values, status, cause):
    (ana, _, _), _, _ = await at_the_verdict(api)
    before = await ana.look()
    got, body = await ana.send(offer, values)
    assert got == status
    assert cause in body["error"]["message"]
    assert await ana.look() == before


async def test_bad_requests_get_json_refusals(api):
    ana, *_ = await api.table(names="ABCDEF")
    other, *_ = await api.table()
    refusals = [
        await api.call("GET", "/api/tables/nowhere", token=ana.token),
        await api.call("GET", ana.path),
        await api.call("GET", ana.path, token=other.token),
        await ana.call("POST", "/commands", data=b'{"id": '),
        await ana.call("POST", "/commands", {"offer": "say"}),
        await ana.call("POST", "/seats", {"invite": ana.opened["invite"], "name": "G"}),
        await ana.call("POST", "/seats", {"invite": "guess", "name": "G"}),
        await api.call("POST", "/api/tables", {"game": "chess", "name": "A"}),
        await api.call("GET", "/api/nothing"),
    ]
    assert [(status, body["error"]["code"]) for status, body in refusals] == [
        (404, "unknown_table"),
        (401, "no_token"),
        (401, "bad_token"),
        (400, "bad_json"),
        (400, "bad_request"),
        (409, "table_full"),
        (403, "bad_invite"),
        (400, "unknown_game"),
        (404, "not_found"),
    ]


async def test_options_are_taken_as_the_rules_write_them(api):
    ana, *_ = await api.table(names="ABCD", options={"candles": [6, 12, 18]})
    await ana.do("start")
    assert (await ana.view())["candle_marks"] == [8, 16, 24]


async def test_a_reconnect_gets_only_what_it_missed(api):
    ana, bo, _ = await api.table()
    held = len(await bo.lines())
    await ana.do("say", text="while you slept")
    async with bo.live(after=held) as live:
        assert live.now["continues"]
        assert [line["text"] for line in live.journal] == ["while you slept"]


async def test_presence_follows_sockets(api):
    ana, bo, _ = await api.table()
    async with ana.live() as live:
        async with bo.live():
            await live.next()
            assert live.now["present"] == ["s1", "s2"]
        await live.next()
        assert live.now["present"] == ["s1"]


async def test_the_socket_takes_commands_and_refuses_bad_ones(api):
    ana, *_ = await api.table()
    async with ana.live() as live:
        assert (await live.send("say", {"text": "hello"}))["journal"][0]["text"] == "hello"
        assert (await live.send("judge.1"))["error"]["code"] == "stale_offer"
        await live.socket.send_str("{")
        assert (await live.next())["error"]["code"] == "bad_json"


async def test_nothing_stored_says_who_paused(api, tmp_path):
    ana, bo, _ = await api.table()
    for _ in range(2):
        assert (await bo.send("pause", id="once"))[0] == 200
    await bo.do("set_boundary", text="drowning")
    await bo.do("remove_entry", entry="triggers:blood")
    await ana.do("resume")
    with closing(sqlite3.connect(tmp_path / "dreamtable.sqlite3")) as db:
        rows = db.execute("SELECT seat, events FROM moves WHERE seq > 3").fetchall()
    assert [seat for seat, _ in rows] == [None] * 4
    assert not any(b"s2" in events for _, events in rows)


async def test_stand_ins_have_moved_by_the_time_of_the_reply(api):
    (ana,) = await api.table(names=["Ana"])
    await ana.do("add_stand_in")
    await ana.do("start")
    assert (await ana.view())["scenes"][0]["opening"].endswith("?")
    assert await ana.offer("judge")


async def test_an_idle_table_leaves_memory_and_comes_back_whole(tmp_path, caplog):
    caplog.set_level("DEBUG", "dreamtable")
    async with running(tmp_path, idle_seconds=0.01) as api:
        (ana,) = await api.table(names=["Ana"])
        before = await ana.look()
        while "put away" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert await ana.look() == before


async def test_the_openapi_document_describes_the_public_routes(api):
    described = await api.ok("GET", "/api/openapi.json")
    command = described["paths"]["/api/tables/{table}/commands"]["post"]
    name = command["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
    assert set(described["components"]["schemas"][name]["properties"]) == {"id", "offer", "values"}
    assert {"/healthz", "/api/tables", "/api/tables/{table}/live"} <= set(described["paths"])
