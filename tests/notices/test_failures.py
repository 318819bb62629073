from time import time

import pytest

from tests.support.api import running
from tests.support.notices import (
    all_sent,
    connect,
    hand_over,
    name_of,
    notices,
    queued,
    subscribe,
    until,
    writing,
)

WAIT = 0.3


async def troubles(seat):
    return (await notices(seat))["troubles"]


@pytest.mark.parametrize(
    "answer",
    [
        (429, {"Retry-After": 0}, {"retry_after": WAIT, "global": False}),
        (429, {}, {"retry_after": WAIT, "global": True}),
        (200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": WAIT}, {}),
    ],
)
async def test_discord_is_left_alone_for_as_long_as_it_asks(api, service, tmp_path, answer):
    host, writer, partner, _ = await writing(api)
    await connect(host, service)
    service.answers["discord"] = [answer]
    await hand_over(writer, partner)
    await until(lambda: len(service.calls) == 2)
    await hand_over(partner, writer)
    await all_sent(tmp_path)
    assert service.calls[2].at >= service.calls[1].at + WAIT
    assert await name_of(writer) in service.said[-1]


async def test_a_push_services_wait_outlasts_a_restart(service, tmp_path):
    async with running(tmp_path, notice_hosts=(service.url,)) as api:
        _, writer, partner, _ = await writing(api)
        phone = await subscribe(partner, service)
        service.answers[partner.id] = [(429, {"Retry-After": 1}, {})]
        asked = time()
        await hand_over(writer, partner)
        await until(lambda: len(service.calls) > 1)
    async with running(tmp_path, notice_hosts=(service.url,)):
        await all_sent(tmp_path)
    assert len(phone.turns) == 1 and service.calls[-1].at >= asked + 1


async def test_a_deleted_hook_is_never_called_again_and_the_host_is_told(api, service, tmp_path):
    host, writer, partner, seats = await writing(api)
    await connect(host, service)
    phone = await subscribe(host, service)
    service.answers["discord"] = [(404, {}, {"code": 10015})]
    await hand_over(writer, partner)
    await all_sent(tmp_path)
    await hand_over(partner, writer)
    await all_sent(tmp_path)
    assert sum(call.path.startswith("/api") for call in service.calls) == 2
    assert "has been deleted" in (await troubles(host))[0] and await troubles(seats[1]) == []
    assert sum("not arriving" in each["body"] for each in phone.shown) == 1
    assert (await connect(host, service))["troubles"] == []


async def test_a_hook_that_discord_does_not_know_is_refused_at_once(api, service):
    (ana,) = await api.table(names=["Ana"])
    status, reply = await ana.call("POST", "/notices/discord", {"address": service.hook + "x"})
    assert status == 400 and "does not know" in reply["error"]["message"]
    assert (await notices(ana))["channel"] is None


@pytest.mark.parametrize("status", [404, 410])
async def test_a_lapsed_subscription_is_forgotten(api, service, tmp_path, status):
    _, writer, partner, _ = await writing(api)
    await subscribe(partner, service)
    service.answers[partner.id] = [(status, {}, {})]
    await hand_over(writer, partner)
    await all_sent(tmp_path)
    assert not (await notices(partner))["push"] and len(service.calls) == 2


@pytest.mark.parametrize("where", ["discord", "push"])
async def test_the_host_hears_of_lasting_failure_and_nothing_is_lost(api, service, tmp_path, where):
    host, writer, partner, _ = await writing(api)
    await connect(host, service)
    phone = await subscribe(partner, service)
    service.answers["discord" if where == "discord" else partner.id] = [(500, {}, {})] * 10_000
    async with host.live(hidden="") as live:
        await live.catch_up()
        await hand_over(writer, partner)
        while not (await live.next()).get("notices"):
            pass
    (trouble,) = await troubles(host)
    assert ("Discord" if where == "discord" else "device") in trouble
    # The other way of being told is not held up.
    await until(lambda: len(queued(tmp_path)) == 1)
    service.answers.clear()
    await all_sent(tmp_path)
    assert (len(phone.turns), len(service.said), await troubles(host)) == (1, 2, [])
