"""`dreamtable serve --share`."""

import os
import signal
from contextlib import ExitStack
from pathlib import Path

import aiohttp
import pytest
from playwright.sync_api import expect, sync_playwright

from dreamtable.cli import main
from dreamtable.server.sharing import tunnel
from tests.hosting.conftest import nginx
from tests.hosting.tunnels import NAMES, Edge, Programs, eventually, running
from tests.support import api as in_process
from tests.support.api import Seat, connected
from tests.support.browser import Devices, check_accessible, keep_words, launch_options, tap
from tests.support.process import Server

MAKING = {"game": "tears-in-rain", "name": "Mal"}
AS_IF_LOCAL = {"Host": "localhost", "X-Forwarded-For": "127.0.0.1", "X-Forwarded-Host": "localhost"}


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def share(tmp_path, stack):
    def start(*flags, **troubles):
        programs = Programs(tmp_path, **troubles)
        return stack.enter_context(Server(tmp_path, "--share", *flags, env=programs.env)), programs

    return start


@pytest.fixture
def edge_of(tmp_path, stack, certificates):
    def start(programs):
        edge = Edge(programs.start(), certificates)
        stack.enter_context(nginx(tmp_path, edge.configuration, edge.port))
        return edge

    return start


def logged(server, words):
    return eventually(lambda: words in server.log.read_text())


@pytest.mark.parametrize("name", NAMES)
async def test_visitors_join_but_cannot_make_tables_or_forge_an_address(share, edge_of, name):
    flags = "--limit.wrong-codes-per-minute", "1", "--limit.connections-per-address", "1"
    server, programs = share(*flags, **{name: ""})
    edge = edge_of(programs)
    logged(server, f"Friends anywhere can join at https://{edge.name}/")
    async with (
        connected(server.port) as host,
        edge.visitor() as local,
        edge.visitor("127.0.0.2") as one,
        edge.visitor("127.0.0.3") as other,
    ):
        (ana,) = await host.table(names=["Ana"])
        assert (await ana.look())["links"]["base"] == f"https://{edge.name}/"
        for headers in ({}, AS_IF_LOCAL):
            assert (await local.call("POST", "/api/tables", MAKING, headers=headers))[0] == 403

        joining = {"invite": ana.opened["invite"], "name": "Bo", "remember": True}
        bo = Seat(one, ana.opened, await one.ok("POST", f"{ana.path}/seats", joining))
        assert [cookie["secure"] for cookie in one.session.cookie_jar] == [True]
        async with bo.live() as live:
            assert "error" not in await live.send("say", {"text": "hello"})
            with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
                await one.session.ws_connect(f"{one.url}{ana.path}/live")

        async def guess(visitor, forged):
            headers = {"X-Forwarded-For": forged, "CF-Connecting-IP": forged}
            return (await visitor.call("POST", "/api/codes", {"code": "x"}, headers=headers))[0]

        assert await guess(one, "127.0.0.3") == 404
        assert await guess(one, "192.0.2.1, 127.0.0.1") == 429
        assert await guess(other, "127.0.0.2") == 404
    assert "WARNING" not in server.log.read_text()
    assert "a-visitors-path" not in server.log.read_text()


async def test_a_key_lets_a_visitor_make_tables_and_the_host_needs_none(share, edge_of):
    server, programs = share("--create-key", "sesame", tailscale="")
    edge = edge_of(programs)
    logged(server, "Friends anywhere")
    async with connected(server.port) as host, edge.visitor() as visitor:
        await host.table()
        _, body = await visitor.call("POST", "/api/tables", MAKING, headers=AS_IF_LOCAL)
        assert body["error"]["code"] == "needs_key"
        await visitor.table(create_key="sesame")


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGUSR1], ids=["dies", "is disowned"])
async def test_a_lost_tunnel_is_replaced_and_open_pages_get_its_link(share, how):
    server, programs = share(cloudflared="")
    logged(server, "Friends anywhere")
    async with connected(server.port) as api:
        (ana,) = await api.table(names=["Ana"])
        seen, headers = [], {"Authorization": f"Bearer {ana.token}"}
        async with api.session.ws_connect(f"{api.url}{ana.path}/live", headers=headers) as live:
            while len(seen) < 3:
                links = (await live.receive_json(timeout=60))["snapshot"]["links"]
                seen.append((links["reach"], links["base"]))
                if len(seen) == 1:
                    os.kill(programs.start()["pid"], how)
        assert seen == [
            ("temporary_tunnel", "https://stand-in-1.trycloudflare.com/"),
            ("awaiting_tunnel", None),
            ("temporary_tunnel", "https://stand-in-2.trycloudflare.com/"),
        ]
        for number, status in ((1, 403), (2, 200)):
            name = {"Host": f"stand-in-{number}.trycloudflare.com"}
            assert (await api.call("GET", "/api/games", headers=name))[0] == status
    assert not running(programs.start()["pid"])
    logged(server, "join at https://stand-in-2")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_the_tunnel_ends_however_the_server_does(share, how):
    server, programs = share(cloudflared="stubborn" if how == signal.SIGKILL else "")
    logged(server, "Friends anywhere")
    pid = programs.start()["pid"]
    assert running(pid)
    server.process.send_signal(how)
    server.process.wait(30)
    eventually(lambda: not running(pid))
    assert "WARNING" not in server.log.read_text()


def test_tailscale_comes_first_and_its_instructions_reach_the_host(share):
    server, programs = share(tailscale="waits", cloudflared="")
    logged(server, "https://login.tailscale.com/f/funnel?node=n1")
    assert "Friends anywhere" not in server.log.read_text()
    os.kill(programs.start()["pid"], signal.SIGUSR1)
    logged(server, "join at https://laptop.tail0000.ts.net/")
    os.kill(programs.start()["pid"], signal.SIGKILL)
    assert programs.start(2)["name"] == "tailscale"
    assert programs.start(2)["arguments"][:-1] == ["funnel"]


def test_cloudflared_takes_over_from_a_tailscale_that_is_signed_out(share):
    server, programs = share(tailscale="fails", cloudflared="")
    logged(server, "join at https://stand-in-2.trycloudflare.com/")
    assert "tailscale says: Logged out." in server.log.read_text()
    command, _, configuration, flag, target = programs.start(2)["arguments"]
    assert (command, flag) == ("tunnel", "--url")
    assert Path(configuration).is_file()
    assert target.startswith("http://127.0.0.1:")
    assert target != server.url


def test_a_failure_is_explained_and_its_error_is_not_taken_for_a_link(share):
    server, programs = share("--tunnel", "cloudflared", tailscale="", cloudflared="fails")
    logged(server, "Trying again in 2 s")
    assert "last said: failed to request quick Tunnel" in server.log.read_text()
    assert "Friends anywhere" not in server.log.read_text()
    assert {start["name"] for start in programs.starts()} == {"cloudflared"}


async def test_a_tunnel_that_never_connects_is_given_up(tmp_path, monkeypatch):
    programs = Programs(tmp_path, cloudflared="waits")
    monkeypatch.setenv("PATH", programs.env["PATH"])
    monkeypatch.setattr(tunnel, "OPENING_SECONDS", 0.5)
    async with in_process.running(tmp_path / "data", tunnels=("cloudflared",)) as api:
        (ana,) = await api.table(names=["Ana"])
        while len(programs.starts()) < 2:
            assert (await ana.look())["links"]["base"] is None
    assert not any(running(start["pid"]) for start in programs.starts())


def test_with_neither_program_it_says_how_to_get_one(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", Programs(tmp_path).env["PATH"])
    assert main(["serve", "--share", "--data", str(tmp_path)]) == 2
    said = capsys.readouterr().err
    assert "tailscale.com/download" in said
    assert "brew install cloudflared" in said


def test_an_evening_through_the_tunnel_in_browsers(share, edge_of, stack, tmp_path):
    server, programs = share(cloudflared="waits")
    edge, options = edge_of(programs), launch_options()
    options["args"][0] = options["args"][0].replace(
        "=", f"=MAP *.trycloudflare.com 127.0.0.1:{edge.port}, ", 1
    )
    options["args"].append("--ignore-certificate-errors")
    expect.set_options(timeout=20_000)
    engine = stack.enter_context(sync_playwright()).chromium
    devices = Devices(engine.launch(**options), server.url)

    ana = devices.host("Tears in Rain", "Ana")
    expect(ana.get_by_text("Opening the link for friends elsewhere")).to_be_visible()
    os.kill(programs.start()["pid"], signal.SIGUSR1)
    invite = ana.get_by_label("Invite link").input_value()
    assert invite.startswith("https://stand-in-1.trycloudflare.com/t/")
    ana.get_by_text("Friends elsewhere?").click()
    expect(ana.get_by_text("It works from anywhere")).to_be_visible()

    bo = devices.open(f"https://{edge.name}/")
    expect(bo.get_by_text("Only the host can make a table")).to_be_visible()
    expect(bo.get_by_role("button")).to_have_text(["Join by code"])
    check_accessible(bo)
    bo.goto(invite)
    bo.get_by_label("Your name").fill("Bo")
    tap(bo, "Sit down")
    keep_words(bo)
    expect(ana.locator(".seats li")).to_have_count(2)
    bo.close()

    (programs.folder / "cloudflared.trouble").unlink()
    os.kill(programs.start()["pid"], signal.SIGKILL)
    tap(ana, "Show the invite")
    shown = ana.get_by_role("dialog").get_by_label("Invite link")
    expect(shown).to_have_value(invite.replace("stand-in-1", "stand-in-2"))
    expect(ana.get_by_text("address has changed")).to_have_count(0)
    check_accessible(ana)
    assert devices.faults == []

    # Nothing can be installed from a private window, which is what other contexts are.
    phone = engine.launch_persistent_context(tmp_path / "profile", **options).new_page()
    phone.goto(invite.replace("stand-in-1", "stand-in-2"))
    tools = phone.context.new_cdp_session(phone)
    manifest = tools.send("Page.getAppManifest")["manifest"]
    assert manifest["startUrl"] == "https://stand-in-2.trycloudflare.com/"
    phone.goto(server.url)  # Chromium counts loopback as secure, but not our own certificate.
    assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    phone.context.close()
