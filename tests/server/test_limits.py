"""Every limit: it can be set, it is held, and its refusal names it."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import asdict

import aiohttp
import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.server.auth.codes import CODES, WORDS, first_digit, new_code
from dreamtable.server.auth.guesses import HOURLY_IN_A_FLOOD
from dreamtable.server.limits import Limits
from tests.support.api import running

MAKING = {"game": "tears-in-rain", "name": "Ana"}


def limited(folder, trusted=(), **limits):
    return running(folder, limits=Limits(**limits), trusted_proxies=trusted)


def complaint(answer):
    status, body = answer
    return status, body["error"]["message"]


async def guess(api, address, code="wrong-wrong-wrong-1"):
    headers = {"X-Forwarded-For": address}
    return (await api.call("POST", "/api/codes", {"code": code}, headers=headers))[0]


@pytest.mark.parametrize("name", asdict(Limits()))
def test_a_limit_of_nothing_is_refused_by_name(name):
    with pytest.raises(Refusal, match=f"--limit.{name.replace('_', '-')} must be from"):
        Limits(**{name: 0})


@pytest.mark.parametrize(
    ("limit", "fits", "status", "named"),
    [
        ({"message_bytes": 300}, 0, 413, "300 bytes"),
        ({"text_length": 299}, 0, 400, "299 characters"),
        ({"moves": 5}, 2, 413, "5 moves"),
        ({"table_bytes": 1100}, 3, 413, "1,100 bytes"),
        ({"seat_moves": 3}, 2, 413, "3 moves"),
        ({"seat_bytes": 1000}, 3, 413, "1,000 bytes"),
        ({"commands_per_minute": 4}, 4, 429, "limit is 4"),
    ],
)
async def test_talk_past_a_limit_is_refused(tmp_path, limit, fits, status, named):
    async with limited(tmp_path, **limit) as api:
        ana, *_ = await api.table()
        *taken, last = [await ana.send("say", {"text": "x" * 300}) for _ in range(fits + 1)]
        assert all(status == 200 for status, _ in taken)
        assert last[0] == status and named in last[1]["error"]["message"]
        assert len(await ana.lines()) == 3 + fits


async def test_a_full_table_can_still_be_erased_recovered_and_deleted(tmp_path):
    async with limited(tmp_path, moves=4) as api:
        ana, bo, _ = await api.table()
        await bo.do("say", text="last words")
        await bo.do("erase_words")
        host = await ana.claim(ana.opened["host_key"])
        assert (await host.call("DELETE"))[0] == 200


async def test_a_body_of_unstated_length_or_a_frame_is_held_to_the_limit_too(tmp_path):
    async def endless():
        for _ in range(8):
            yield b" " * 100

    async with limited(tmp_path, message_bytes=500, pack_bytes=700) as api:
        ana, *_ = await api.table()
        assert "500 bytes" in complaint(await ana.call("POST", "/commands", data=endless()))[1]
        assert "700 bytes" in complaint(await api.call("POST", "/api/tables", data=endless()))[1]
        async with ana.live() as live:
            await live.socket.send_str(" " * 600)
            assert (await live.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_seats_count_stand_ins_and_are_given_back(tmp_path):
    async with limited(tmp_path, seats=3) as api:
        ana, _, cy = await api.table()
        joining = {"invite": ana.opened["invite"], "name": "Di"}
        for answer in (await ana.call("POST", "/seats", joining), await ana.send("add_stand_in")):
            assert complaint(answer) == (409, "This table is at its limit of 3 seats.")
        await cy.do("leave")
        di = await ana.invite("Di")
        await ana.do("start")
        await ana.do("remove_seat", seat=di.id)


async def flood(seat):
    for _ in range(100):
        if (await seat.send("say", {"text": "x" * 4000}))[0] == 413:
            return
    pytest.fail("The flood was never stopped.")


async def test_a_guest_fills_only_their_own_share_and_gets_it_back_by_erasing(tmp_path):
    async with limited(tmp_path, seat_bytes=20_000) as api:
        ana, bo, _ = await api.table()
        await flood(bo)
        await ana.do("start")
        for tool in ("pause", "resume", "erase_words"):
            await bo.do(tool)
        await bo.do("say", text="Sorry")


async def test_a_table_filled_from_many_seats_plays_on_and_the_host_gets_the_room_back(tmp_path):
    async with limited(tmp_path, seat_bytes=20_000, table_bytes=40_000) as api:
        ana, bo = await api.table(names=["Ana", "Bo"])
        for _ in range(2):
            await flood(pest := await ana.invite("Pest"))
            await pest.do("leave")
        joining = {"invite": ana.opened["invite"], "name": "Di"}
        assert (await ana.call("POST", "/seats", joining))[0] == 413
        await bo.do("say", text="Still here")
        await ana.do("erase_guest_words", seat="everyone")
        assert "x" * 4000 not in await bo.lines()
        await ana.invite("Di")


async def test_safety_tools_and_the_hosts_remedies_work_past_every_limit(tmp_path):
    async with limited(tmp_path, moves=3, seat_moves=1, table_bytes=500) as api:
        ana, bo, _ = await api.table()
        assert (await ana.send("say", {"text": "Full"}))[0] == 413
        await bo.do("pause")
        await bo.do("set_boundary", text="wasps")
        await ana.do("lock")
        await ana.do("remove_seat", seat=bo.id, erase=True)
        await ana.do("resume")


@pytest.mark.parametrize("limit", ["sockets", "sockets_per_seat", "watchers"])
async def test_a_socket_too_many_is_refused_until_one_closes(tmp_path, limit):
    async with limited(tmp_path, **{limit: 2}) as api, AsyncExitStack() as stack:
        ana, *_ = await api.table()
        seat = await ana.watcher() if limit == "watchers" else ana
        first, second = [await stack.enter_async_context(seat.live()) for _ in range(2)]
        status, message = complaint(await seat.call("GET", "/live"))
        assert status == 429 and "limit of 2" in message
        await first.socket.close()
        await second.catch_up()
        await stack.enter_async_context(seat.live())


async def test_slow_jobs_are_limited_and_hold_up_no_move(tmp_path):
    async with limited(tmp_path, jobs=1, jobs_per_minute=3) as api:
        ana, *_ = await api.table()
        jobs = [asyncio.create_task(api.call("GET", "/api/odds/tears")) for _ in range(2)]
        (refused,), (slow,) = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        assert "busy with 1" in complaint(refused.result())[1]
        await ana.do("start")
        assert (await slow)[0] == (await api.call("GET", "/api/odds/tears"))[0] == 200
        assert "limit is 3" in complaint(await api.call("GET", "/api/odds/tears"))[1]


async def test_a_convention_opens_fifty_tables_and_joins_by_code_from_one_address(api):
    opened = await asyncio.gather(*(api.ok("POST", "/api/tables", MAKING) for _ in range(50)))
    codes = [{"code": each["code"]} for each in opened] * 5
    found = await asyncio.gather(*(api.ok("POST", "/api/codes", code) for code in codes))
    assert [each["table"] for each in found] == [each["table"] for each in opened] * 5


async def test_a_key_can_be_needed_to_make_tables_and_guesses_at_it_are_limited(tmp_path):
    async with running(tmp_path, create_key="sesame", limits=Limits(tables_per_hour=3)) as api:
        assert (await api.ok("GET", "/api/games"))["needs_key"]
        tries = [{**MAKING, "create_key": key} for key in ("", "barley", "sesame", "sesame")]
        statuses = [(await api.call("POST", "/api/tables", body))[0] for body in tries]
        assert statuses == [403, 403, 200, 429]


async def test_a_guesser_past_the_limit_cannot_tell_a_right_code_from_a_wrong_one(tmp_path):
    async with limited(tmp_path, ("127.0.0.1",), wrong_codes_per_minute=2) as api:
        code = (await api.ok("POST", "/api/tables", MAKING))["code"]
        assert [await guess(api, "192.0.2.1") for _ in range(3)] == [404, 404, 429]
        assert [await guess(api, each, code) for each in ("192.0.2.1", "192.0.2.2")] == [429, 200]


async def test_a_flood_of_wrong_codes_slows_the_guessers_and_stops_nobody_else(tmp_path):
    async with limited(tmp_path, ("127.0.0.1",), all_wrong_codes_per_minute=3) as api:
        code = (await api.ok("POST", "/api/tables", MAKING))["code"]
        guesses = [await guess(api, f"2001:db8:0:{n}::1") for n in range(7)]
        assert guesses == [404] * 6 + [429]
        assert await guess(api, "2001:db8:0:9::1", code) == 429
        assert [await guess(api, "192.0.2.1"), await guess(api, "192.0.2.1", code)] == [404, 200]


@pytest.mark.parametrize(
    ("trusted", "first", "second", "same"),
    [
        ((), "192.0.2.1", "192.0.2.2", True),
        (("10.0.0.0/8",), "192.0.2.1", "192.0.2.2", True),
        (("127.0.0.0/8",), "192.0.2.1", "192.0.2.2", False),
        (("127.0.0.1",), "198.51.100.1, 192.0.2.1", "198.51.100.2, 192.0.2.1", True),
        (("127.0.0.1", "10.0.0.0/8"), "192.0.2.1, 10.0.0.1", "192.0.2.2, 10.0.0.1", False),
        (("127.0.0.1",), "2001:db8::1", "2001:db8::2", True),
        (("127.0.0.1",), "2001:db8:0:1::1", "2001:db8:0:2::1", False),
        (("127.0.0.1",), "::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        (("127.0.0.1",), "rubbish", "more rubbish", True),
    ],
)
async def test_only_a_trusted_proxy_can_say_who_is_asking(tmp_path, trusted, first, second, same):
    async with limited(tmp_path, trusted, wrong_codes_per_minute=1) as api:
        assert [await guess(api, first), await guess(api, second)] == [404, 429 if same else 404]


def test_a_year_of_guessing_from_a_thousand_networks_is_unlikely_to_find_any_of_a_thousand_tables():
    assert len(set(WORDS)) == len(WORDS)
    hourly = Limits().all_wrong_codes_per_minute * 60 + 1000 * HOURLY_IN_A_FLOOD
    assert hourly * 24 * 365 * 1000 / CODES < 0.021


def test_a_code_tells_the_first_digit_of_its_tables_id():
    assert [first_digit(new_code(digit)) for digit in "0123456789abcdef"] == [*"0123456789abcdef"]
