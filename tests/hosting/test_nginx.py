"""Behind nginx with TLS at a sub-path: one process, and several."""

import re
from itertools import count

import pytest
import segno
from playwright.sync_api import expect

from dreamtable.server.auth.keys import table_id
from tests.support.api import Seat, connected
from tests.support.browser import NAME, Devices, chromium

MAKING = {"game": "tears-in-rain", "name": "Ana", "remember": True}


def seed_for(digits):
    seeds = (f"a secret request {n}" for n in count())
    return next(seed for seed in seeds if table_id(seed)[0] in digits)


@pytest.mark.parametrize("layout", ["keeps", "strips"])
async def test_the_api_socket_cookie_and_pdfs_work_at_a_sub_path(host_site, layout):
    site = host_site(layout, "--limit.wrong-codes-per-minute", "1")
    async with site.client() as api:
        ana, bo, _ = await api.table(remember=True)
        (cookie,) = api.session.cookie_jar
        assert (cookie["secure"], cookie["path"]) == (True, "/games/table/")
        assert (await api.ok("GET", ana.path))["links"]["base"] == f"{site.url}/"
        async with bo.live() as live, api.session.ws_connect(f"{api.url}{ana.path}/live") as tab:
            await tab.send_json({"id": "1", "offer": "say", "values": {"text": "by cookie"}})
            while live.journal[-1]["text"] != "by cookie":
                await live.next()
        for path in (f"{ana.path}/export?format=pdf", f"{ana.path}/handouts"):
            async with api.session.get(api.url + path) as reply:
                assert (await reply.read()).startswith(b"%PDF")
        pack = f'game = "tears-in-rain"\nextends = "tears-in-rain"\n#{"x" * 400_000}'
        await api.table(pack_text=pack)
        assert (await api.ok("GET", "/api/openapi.json"))["servers"] == [{"url": "/games/table"}]
        guesses = [
            await api.call("POST", "/api/codes", {"code": "x"}, headers={"X-Forwarded-For": forged})
            for forged in ("192.0.2.1", "192.0.2.2")
        ]
        assert [status for status, _ in guesses] == [404, 429]
    assert not re.search("WARNING|ERROR", site.servers[0].log.read_text())


@pytest.mark.parametrize("layout", ["strips", "several"])
def test_pages_the_invite_and_its_qr_code_work_in_a_browser(host_site, layout):
    site, asked = host_site(layout, host=NAME), []
    with chromium() as browser:
        devices = Devices(browser, site.url)
        ana = devices.host("Tears in Rain", "Ana", ignore_https_errors=True)
        ana.on("response", lambda reply: asked.append((reply.url, reply.status)))
        ana.reload()
        invite = ana.get_by_label("Invite link").input_value()
        assert re.fullmatch(re.escape(site.url) + r"/t/\w{16}#invite=[\w-]+", invite)
        drawn = ana.get_by_role("img", name="QR code").locator("path")
        expect(drawn).to_have_attribute("d", re.compile("^M"))
        runs = re.findall(r"M(\d+) (\d+)h(\d+)", drawn.get_attribute("d"))
        rows = enumerate(segno.make_qr(invite, mask=2).matrix)
        assert {(int(x) + n, int(y)) for x, y, wide in runs for n in range(int(wide))} == {
            (x, y) for y, row in rows for x, dark in enumerate(row) if dark
        }
        devices.join(ana, "Bartholomew", ignore_https_errors=True)
        expect(ana.get_by_text("Bartholomew").first).to_be_visible()
        for page, shown in (
            ("", "Bartholomew"),
            ("rules/dreamscapes", "Heart Rate"),
            ("odds", "%"),
        ):
            ana.goto(f"{site.url}/{page}")
            expect(ana.locator("body")).to_contain_text(shown)
        devices.close()
    assert devices.faults == []
    assert not [each for each in asked if each[1] >= 400 or not each[0].startswith(site.url)]


async def test_tables_are_made_found_and_listed_across_two_processes(host_site):
    site = host_site("several")
    async with site.client() as api:
        asked = [{**MAKING, "id": seed_for(digits)} for digits in ("0", "f")] + [MAKING] * 2
        opened = [await api.ok("POST", "/api/tables", each) for each in asked]
        # Everything is asked twice, so that nginx gives it to each process in turn.
        for _ in range(2):
            listed = await api.ok("GET", "/api/tables")
            assert sorted(each["table"] for each in listed) == sorted(o["table"] for o in opened)
        for making, made in zip(asked[:2], opened, strict=False):
            for _ in range(2):
                assert await api.ok("POST", "/api/tables", making) == made
        for made in opened:
            for _ in range(2):
                found = await api.ok("POST", "/api/codes", {"code": made["code"]})
                assert found["table"] == made["table"]
            async with (await Seat(api, made, made).invite("Bo")).live() as live:
                assert "error" not in await live.send("say", {"text": "hello"})
        async with connected(site.servers[0].port) as direct:
            status, body = await Seat(direct, opened[1], opened[1]).call("GET")
            assert (status, body["error"]["code"]) == (421, "wrong_process")
        site.servers[1].stop()
        listed = await api.ok("GET", "/api/tables")
        assert {each["table"] for each in listed} == {
            o["table"] for o in opened if o["table"] < "8"
        }
        assert (await api.call("POST", "/api/codes", {"code": opened[1]["code"]}))[0] == 503
        await Seat(api, opened[0], opened[0]).do("lock")
