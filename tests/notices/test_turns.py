import json
import subprocess
import sys
from base64 import urlsafe_b64decode

import pytest
from py_vapid import Vapid

from dreamtable import locale
from dreamtable.server.notices import outbox
from tests.support.api import connected, play_scene
from tests.support.notices import (
    all_sent,
    connect,
    hand_over,
    name_of,
    notices,
    on_disk,
    queued,
    subscribe,
    until,
    wish,
    writing,
)
from tests.support.process import Server
from tests.support.services import Phone

USER = "80351110224678912"


async def test_a_turn_is_told_once_with_a_link_and_only_the_mention_asked_for(
    api, service, tmp_path
):
    host, writer, partner, _ = await writing(api)
    await connect(host, service)
    await wish(partner, mention=USER)
    phone, writers = await subscribe(partner, service), await subscribe(writer, service)
    await partner.do("rename", name="@everyone")
    await hand_over(writer, partner)
    await writer.do("say", text="Take your time.")
    await all_sent(tmp_path)
    _, told = service.channel.values()
    link = f"{api.url}/t/{host.opened['table']}"
    assert told["content"] == f"Over to you, **\\@everyone** (<@{USER}>).\nTears in Rain · <{link}>"
    assert told["allowed_mentions"] == {"parse": [], "users": [USER]}
    assert (phone.turns, writers.turns) == (["Over to you, @everyone."], [])
    await hand_over(partner, writer)
    await all_sent(tmp_path)
    assert list(service.channel.values())[2]["allowed_mentions"] == {"parse": [], "users": []}
    assert (len(phone.turns), len(writers.turns)) == (1, 1)


async def test_dreamscapes_tells_its_turns_and_none_of_the_gms_secrets(api, service, tmp_path):
    gm, bo = await api.table("dreamscapes", ["Ana", "Bo"], options={"play": "post"})
    await connect(gm, service)
    for seat in (gm, bo):
        await wish(seat, story=True)
    await bo.do("roll_up_agent")
    await gm.do("start")
    await gm.do("note", text="The butler did it.")
    await hand_over(gm, bo, "A door opens.")
    await all_sent(tmp_path)
    assert service.said[-1].startswith("Over to you, **Bo**.\nDreamscapes")
    assert service.said[-2].endswith("A door opens.") and "butler" not in str(service.said)


async def test_those_who_are_asked_to_agree_are_told(api, service, tmp_path):
    ana, bo, _ = await api.table()
    await bo.do("say", text="Here.")
    phone = await subscribe(bo, service)
    asking = {"invite": ana.opened["invite"], "seat": ana.id, "id": "a-secret-of-this-device"}
    await api.ok("POST", f"{ana.path}/requests", asking)
    await all_sent(tmp_path)
    assert phone.turns == ["Over to you, Bo."]


async def test_a_push_is_signed_with_a_key_that_is_kept_private(api, service, tmp_path):
    (ana,) = await api.table(names=["Ana"])
    assert not (tmp_path / "vapid.pem").exists()
    key = (await notices(ana, path="/push"))["key"]
    await subscribe(ana, service)
    await subscribe(ana, service, "again")
    await all_sent(tmp_path)
    first, second = (call.headers["Authorization"] for call in service.calls)
    assert first == second and first.endswith(f",k={key}") and Vapid.verify(first)
    claims = json.loads(urlsafe_b64decode(first.split(".")[1] + "=="))
    assert (claims["aud"], claims["sub"]) == (service.url, "https://127.0.0.1")
    assert 0 < claims["exp"] - service.calls[0].at <= 86_400
    assert sys.platform == "win32" or (tmp_path / "vapid.pem").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("p256dh", ["", "abc", "A" * 87, "é"])
async def test_keys_that_cannot_be_used_are_refused(api, service, p256dh):
    (ana,) = await api.table(names=["Ana"])
    subscription = Phone(service, "a").subscription
    subscription["keys"]["p256dh"] = p256dh
    status, reply = await ana.call("POST", "/notices/push", subscription)
    assert status == 400 and "keys" in reply["error"]["message"]


async def test_someone_who_sees_their_turn_is_not_told_of_it(api, service, tmp_path):
    host, writer, partner, _ = await writing(api)
    await connect(host, service)
    phone = await subscribe(partner, service)
    async with partner.live() as live:
        await hand_over(writer, partner)
        await live.socket.send_str("looking")
        await live.catch_up()
        assert queued(tmp_path) == []
    assert (phone.turns, len(service.said)) == ([], 1)


@pytest.mark.parametrize("query", [{"hidden": ""}, {"quiet": ""}, {"seat": "watch"}])
async def test_a_hidden_tab_or_a_shared_screen_is_not_looking(api, service, query):
    _, writer, partner, _ = await writing(api)
    phone = await subscribe(partner, service)
    async with partner.live(**query):
        await hand_over(writer, partner)
        await until(lambda: phone.turns)


async def test_a_socket_that_never_shows_the_turn_only_delays_its_notice(api, service, tmp_path):
    _, writer, partner, _ = await writing(api)
    phone = await subscribe(partner, service)
    async with partner.live():
        await hand_over(writer, partner)
        # This goes out after the turn's notice would have.
        await subscribe(writer, service)
        await until(lambda: len(queued(tmp_path)) == 1)
        assert phone.turns == []
    await until(lambda: phone.turns)


async def test_a_pause_holds_a_notice_and_is_never_told(api, service, tmp_path):
    host, writer, partner, _ = await writing(api)
    await connect(host, service)
    async with partner.live():
        await hand_over(writer, partner)
        await writer.do("pause")
    await subscribe(writer, service)
    await until(lambda: len(queued(tmp_path)) == 1)
    assert len(service.said) == 1
    for kind in ("resume", "pause", "resume"):
        await writer.do(kind)
        await all_sent(tmp_path)
    assert len(service.said) == 2


async def test_a_move_undone_and_made_again_is_one_turn(api, service, tmp_path):
    seats = await api.table()
    await seats[0].do("start")
    await connect(seats[0], service)
    for kind in ("choose_apparition", "frame_scene"):
        for seat in seats:
            if await seat.offer(kind):
                await seat.do(kind)
    await all_sent(tmp_path)
    (judge,) = [seat for seat in seats if await seat.offer("judge")]
    before = len(service.said)
    await judge.do("judge", effort="positive")
    await all_sent(tmp_path)
    assert len(service.said) == before + 1
    await judge.do("undo")
    await judge.do("judge", effort="positive")
    await all_sent(tmp_path)
    assert len(service.said) == before + 1
    await play_scene(seats, "positive")
    await all_sent(tmp_path)
    assert len(service.said) > before + 1


async def test_a_turn_that_is_over_before_its_notice_goes_has_none(
    api, service, tmp_path, monkeypatch
):
    monkeypatch.setattr(outbox, "GRACE_SECONDS", 600)
    host, writer, partner, _ = await writing(api)
    await connect(host, service)
    for _ in range(3):
        await hand_over(writer, partner)
        await hand_over(partner, writer)
    assert queued(tmp_path) == [("turn", 0)]


async def test_a_device_that_forgets_its_seat_is_pushed_to_no_more(api, service, tmp_path):
    host, _, _, seats = await writing(api)
    other = await host.claim(host.opened["host_key"])
    phone = await subscribe(other, service)
    assert (await other.call("DELETE", "/keys"))[0] == 200
    host = await host.claim(host.opened["host_key"])
    for _ in range(3):
        await play_scene([host, *seats[1:]], "positive")
        await all_sent(tmp_path)
    assert phone.turns == []
    await until(lambda: b"/push/s1" not in on_disk(tmp_path))


async def test_none_is_lost_to_a_kill_and_each_is_in_its_readers_language(tmp_path, service):
    catalogue = tmp_path / "locales" / "fr" / locale.MESSAGES
    catalogue.parent.mkdir(parents=True)
    catalogue.write_text('msgid "Over to you, {names}."\nmsgstr "À vous, {names}."\n', "utf-8")
    env = {"DREAMTABLE_LOCALES": str(tmp_path / "locales")}
    with Server(tmp_path, "--notice-host", service.url, env=env) as server:
        async with connected(server.port) as api:
            host, writer, partner, _ = await writing(api)
            await connect(host, service)
            french = {"headers": {"Accept-Language": "fr"}}
            await notices(partner, "POST", "/wishes", {"mention": USER}, **french)
            phone, name = await subscribe(partner, service, **french), await name_of(partner)
            await all_sent(server.data)
            async with partner.live(language="fr"):
                await hand_over(writer, partner)
                server.kill()
        assert len(queued(server.data)) == 2
        server.start()
        await all_sent(server.data)
    assert [each["body"] for each in phone.shown[1:]] == [f"À vous, {name}."]
    assert [each.split(",")[0] for each in service.said[1:]] == ["À vous"]


def test_a_server_loads_no_push_library_until_it_is_used(tmp_path):
    script = f"""
import asyncio, pathlib, sys
from tests.support.api import play_scene, running

async def play():
    async with running(pathlib.Path({str(tmp_path)!r})) as api:
        seats = await api.table()
        await seats[0].do("start")
        await play_scene(seats, "positive")
        assert (await seats[0].call("GET", "/notices"))[0] == 200

asyncio.run(play())
print(*{{"pywebpush", "py_vapid", "cryptography", "requests"}} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
    assert queued(tmp_path) == []
