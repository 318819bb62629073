"""Messages that are dropped, repeated, late or unread, and people who reach for the same thing."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack
from random import Random

from tests.support.api import play_scene
from tests.support.data import sql, until


async def raw_socket(seat, request):
    """A connection that has sent one request, and reads nothing unless asked."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.setblocking(False)
    loop = asyncio.get_running_loop()
    await loop.sock_connect(line, ("127.0.0.1", seat.api.port))
    first, _, rest = request.partition("\r\n")
    headers = f"Host: localhost\r\nAuthorization: Bearer {seat.token}"
    await loop.sock_sendall(line, f"{first} HTTP/1.1\r\n{headers}\r\n{rest}".encode())
    return line


async def test_a_roll_whose_reply_is_lost_is_not_rolled_again(api):
    gm, bo = await api.table("dreamscapes", ["GM", "Bo"])
    await bo.do("roll_up_agent")
    await gm.do("start")
    offer, values = (await bo.offer("roll_save"))["id"], {"save": "hazards"}
    body = json.dumps({"id": "roll", "offer": offer, "values": values})
    request = f"POST {bo.path}/commands\r\nContent-Length: {len(body)}\r\n\r\n{body}"

    async def has_rolled():
        return (await bo.view())["agents"][0]["trace"]

    with await raw_socket(bo, request):
        await until(has_rolled)
    before = await bo.look()
    assert (await bo.send(offer, values, id="roll"))[0] == 200
    assert await bo.look() == before


async def test_a_request_that_is_cut_short_does_nothing_and_spends_no_id(api, caplog):
    ana, *_ = await api.table()
    (await raw_socket(ana, f'POST {ana.path}/commands\r\nContent-Length: 99\r\n\r\n{{"id"')).close()
    assert (await ana.send("say", {"text": "whole"}, id="1"))[0] == 200
    assert (await ana.lines())[3:] == ["whole"]
    assert "ERROR" not in caplog.text


async def test_commands_that_are_dropped_repeated_and_shuffled_each_count_once(api):
    chance = Random(7)
    ana, bo, _ = await api.table()
    unheard = [f"line {n}" for n in range(60)]
    async with bo.live() as onlooker:
        while unheard:
            copies = [text for text in unheard for _ in range(chance.choice((0, 1, 1, 3)))]
            chance.shuffle(copies)
            async with ana.live() as live:
                for text in copies:
                    await live.socket.send_json(
                        {"id": text, "offer": "say", "values": {"text": text}}
                    )
                # The line goes dead before the later answers are read.
                heard = [(await live.next()).get("ack") for _ in range((len(copies) + 1) // 2)]
            unheard = [text for text in unheard if text not in heard]
        await onlooker.catch_up()
    assert sorted((await ana.lines())[3:]) == sorted(f"line {n}" for n in range(60))
    assert [line["text"] for line in onlooker.journal] == await bo.lines()


async def test_a_verdict_that_arrives_a_round_late_does_not_land_on_the_new_scene(api):
    seats = ana, bo, _ = await api.table()
    await ana.do("start")
    await bo.do("choose_apparition")
    await bo.do("frame_scene")
    late = (await bo.offer("judge"))["id"]
    await bo.do("judge", effort="positive")
    for _ in range(12):
        if await bo.offer("judge"):
            break
        for seat in seats:
            for kind in ("choose_apparition", "extinguish", "frame_scene"):
                if await seat.offer(kind):
                    await seat.do(kind)
            if seat is not bo and await seat.offer("judge"):
                await seat.do("judge", effort="positive")
    assert await bo.offer("judge")
    assert (await bo.send(late, {"effort": "negative"}))[1]["error"]["code"] == "stale_offer"


async def test_a_phone_that_sleeps_through_two_scenes_catches_up(api):
    seats = await api.table()
    await seats[0].do("start")
    async with seats[0].live() as awake:
        held = awake.journal
    for _ in range(2):
        await play_scene(seats, "neutral")
    async with seats[0].live(after=held[-1]["n"]) as woken:
        now = await seats[0].look()
        assert (held + woken.journal, woken.now["view"]) == (now["journal"], now["view"])


async def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(api):
    ana, bo, _ = await api.table()
    upgrade = (
        f"GET {bo.path}/live\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    async with ana.live() as live:
        with await raw_socket(bo, upgrade):
            await live.next()
            assert live.now["present"] == ["s1", "s2"]
            for _ in range(2000):
                assert "error" not in await live.send("say", {"text": "🕯" * 4000})
                if live.now["present"] == ["s1"]:
                    break
            assert live.now["present"] == ["s1"]
    async with bo.live() as back:
        assert back.journal[-1] == live.journal[-1]


async def test_two_tabs_on_one_seat_stay_in_step_and_move_once(api):
    ana, *_ = await api.table()
    start = (await ana.offer("start"))["id"]
    async with AsyncExitStack() as stack:
        tabs = [await stack.enter_async_context(ana.live()) for _ in range(2)]
        answers = await asyncio.gather(*(tab.send(start) for tab in tabs))
        assert sorted("error" in answer for answer in answers) == [False, True]
        for tab in tabs:
            await tab.catch_up()
        assert tabs[0].journal == tabs[1].journal == (await ana.look())["journal"]
        assert tabs[0].now["view"] == tabs[1].now["view"]
        await tabs[0].socket.close()
        assert (await ana.look())["present"] == ["s1"]


async def test_one_of_many_gets_the_last_seat(api):
    ana, *_ = await api.table(names="ABCDE")
    asking = [{"invite": ana.opened["invite"], "name": f"Late {n}"} for n in range(8)]
    answers = await asyncio.gather(*(ana.call("POST", "/seats", body) for body in asking))
    assert sorted(status for status, _ in answers) == [200] + [409] * 7
    assert len((await ana.view())["seats"]) == 6


async def test_two_agents_cannot_both_fell_the_same_foe(api):
    gm, *agents = await api.table("dreamscapes", ["GM", "Bo", "Cy"])
    for seat in agents:
        await seat.do("create_agent", name=seat.id, age=25, resting="70", **{"class": "support"})
        await seat.do("standing_orders", rerolls="never")
    await gm.do("start")
    await gm.do("invent_foe", name="Clerk", hp=1, defence=20)
    (foe,) = [each for each in (await gm.view())["foes"] if "Clerk" in each["name"]]
    for seat in agents:
        await seat.do("attack", target=foe["id"], dice="18")
    blows = [(seat, (await seat.offer("roll_damage"))["id"]) for seat in agents]
    answers = await asyncio.gather(*(seat.send(offer, {"dice": "2"}) for seat, offer in blows))
    assert [status for status, _ in answers] == [200, 200]
    told = "\n".join(await gm.lines())
    assert told.count("and drops") == told.count("target is already gone") == 1
    # The slower agent pays no heartbeats for damage that there was nobody left to take.
    assert sorted(agent["heart_rate"] for agent in (await gm.view())["agents"]) == [88, 90]


async def test_an_oracle_entry_is_removed_once_and_never_used_afterwards(api, tmp_path):
    latest = "SELECT events FROM moves WHERE table_number = ? ORDER BY seq"
    for number, order in ((1, 1), (2, -1)):
        ana, bo, cy = await api.table()
        await ana.do("start")
        await bo.do("choose_apparition")
        framing = (await bo.offer("frame_scene"))["id"], {"trigger": "blood"}
        removing = "remove_entry", {"entry": "triggers:blood"}
        race = [bo.send(*framing), cy.send(*removing), ana.send(*removing)]
        framed, *removed = [status for status, _ in await asyncio.gather(*race[::order])][::order]
        assert sorted(removed) == [200, 400]
        kinds = [json.loads(events)[0]["type"] for (events,) in sql(tmp_path, latest, number)]
        played = [kind for kind in kinds if kind in ("scene_framed", "entry_removed")]
        assert played == {200: ["scene_framed", "entry_removed"], 400: ["entry_removed"]}[framed]
