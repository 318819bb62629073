"""Whatever computer the host has: its addresses, terminal, sleep and event loop."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import ifaddr
import pytest
import segno
import wakepy

from dreamtable.cli.announcing import Announcer
from dreamtable.server import loops
from dreamtable.server.reach import Reach
from dreamtable.server.settings import Settings
from dreamtable.server.sharing import awake, lan
from tests.hosting.tunnels import eventually
from tests.support.api import running
from tests.support.process import Server

ROOT = Path(__file__).parents[2]


def adapters(*described):
    found = [each.rsplit(" ", 1) for each in described]
    return [
        ifaddr.Adapter(name, name, [ifaddr.IP(ip.split("/")[0], int(ip.split("/")[1]), name)])
        for name, ip in found
    ]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("Intel(R) Wi-Fi 6 10.0.0.23/24", "VirtualBox Host-Only Ethernet Adapter 192.168.56.1/24"),
        ("wlp2s0 10.0.0.23/24", "vboxnet0 192.168.56.1/24"),
        ("en0 172.20.10.2/28", "utun4 10.8.0.6/24"),
        ("Realtek PCIe GbE 172.20.10.2/28", "TAP-Windows Adapter V9 10.8.0.6/24"),
        ("Realtek PCIe GbE 172.20.10.2/28", "WireGuard Tunnel 192.168.7.2/24"),
        ("eth0 192.168.1.9/24", "office 10.2.0.2/32"),
        ("eth0 192.168.1.9/24", "docker0 172.17.0.1/16"),
        ("en5 192.168.1.9/24", "bridge100 192.168.64.1/24"),
        ("Realtek GbE 192.168.1.9/24", "Microsoft Wi-Fi Direct Virtual Adapter 192.168.137.1/24"),
        ("Hyper-V Virtual Ethernet #2 10.0.0.23/24", "Hyper-V Virtual Ethernet 172.28.16.1/20"),
        ("wlan0 100.70.1.5/16", "tailscale0 100.101.1.2/32"),
        ("wlan0 10.0.0.23/24", "eth0 192.168.1.9/24"),
    ],
)
def test_the_address_that_phones_can_reach_comes_first(right, wrong):
    found = adapters("lo 127.0.0.1/8", "eth9 169.254.3.4/16", wrong, right)
    assert lan.ranked(found) == [re.search(r"(\S+)/", each)[1] for each in (right, wrong)]


async def test_links_follow_the_laptop_to_another_network(tmp_path, monkeypatch, capsys):
    found = adapters("vboxnet0 192.168.56.1/24", "wlan0 10.0.0.23/24")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(lan, "CHECK_SECONDS", 0.01)
    reach = Reach(Settings(tmp_path, lan=True))
    reach.listeners.append(Announcer(reach).announce)
    following = asyncio.create_task(lan.follow_addresses("0.0.0.0", 8765, reach))
    await until(lambda: reach.base == "http://10.0.0.23:8765/")
    said = capsys.readouterr().out
    assert "try http://192.168.56.1:8765/" in said

    # White on black, both fixed, with the light squares drawn.
    lines = re.findall("\x1b\\[38;5;231;48;5;16m(.*)\x1b\\[0m", said)
    rows = [[int(each not in light) for each in line] for line in lines for light in ("█▀", "█▄")]
    assert rows[:-1] == list(map(list, segno.make_qr(reach.base).matrix_iter(border=4)))

    found[1:] = adapters("wlan0 172.20.10.2/28")
    await until(lambda: reach.base == "http://172.20.10.2:8765/")
    following.cancel()
    assert "join at http://172.20.10.2:8765/" in capsys.readouterr().out


async def test_sleep_is_held_off_only_while_people_play(tmp_path, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setattr(awake, "CHECK_SECONDS", 0.01)
    async with running(tmp_path, lan=True) as api:
        (ana,) = await api.table(names=["Ana"])
        assert wakepy.modecount() == 0
        async with ana.live():
            await until(wakepy.modecount)
            monkeypatch.setattr(awake, "monotonic", partial(later, awake.QUIET_SECONDS))
            await until(lambda: not wakepy.modecount())
            await ana.do("say", text="Back from dinner")
            await until(wakepy.modecount)
        await until(lambda: not wakepy.modecount())


def later(seconds):
    return asyncio.get_running_loop().time() + seconds


@pytest.mark.parametrize("mended", [False, True])
async def test_the_proactor_loops_listener_outlives_a_failed_accept(mended):
    """Python's own accepting code, with a stand-in for the calls to Windows."""
    outcomes = [OSError(64, "The specified network name is no longer available"), (Mock(), "phone")]

    def accept(_):
        outcome = Future()
        if outcomes and isinstance(outcomes[0], OSError):
            outcome.set_exception(outcomes.pop(0))
        elif outcomes:
            outcome.set_result(outcomes.pop(0))
        return asyncio.wrap_future(outcome)

    def patiently(listener):
        return asyncio.ensure_future(loops.keep_accepting(accept, listener))

    loop = Mock(_accept_futures={}, _debug=False, is_closed=lambda: False)
    loop.call_soon = asyncio.get_running_loop().call_soon
    loop._proactor.accept = patiently if mended else accept
    with socket.socket() as listener:
        BaseProactorEventLoop._start_serving(loop, Mock, listener)
        await until(lambda: listener.fileno() == -1 or loop._make_socket_transport.called)
        assert (listener.fileno() != -1) == mended
        for waiting in loop._accept_futures.values():
            waiting.cancel()
        await until(lambda: all(each.done() for each in loop._accept_futures.values()))
        await asyncio.sleep(0)


def test_open_shows_the_front_page_in_the_hosts_browser(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    with Server(tmp_path, "--open", env={"BROWSER": str(browser)}) as server:
        assert eventually(lambda: opened.exists() and opened.read_text()) == f"{server.url}/\n"


@pytest.mark.parametrize("trouble", ["old", "no venv", "no install"])
def test_make_run_explains_an_old_python_and_a_failure_does_not_stick(tmp_path, program, trouble):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    python = tmp_path / "python"
    python.write_text(f"""#!{sys.executable}
import os, pathlib, shutil, sys
trouble, asked = os.environ["TROUBLE"], sys.argv[1:]
if asked[0] == "-c":
    sys.version_info = (3, 9) if trouble == "old" else (3, 11)
    sys.modules["pip"] = sys if pathlib.Path(".venv/pip").exists() else None
    exec(asked[1])
elif asked[1] == "venv":
    os.makedirs(".venv/bin", exist_ok=True)
    shutil.copy("{python}", ".venv/bin/python")
    sys.exit(1) if trouble == "no venv" else pathlib.Path(".venv/pip").touch()
elif trouble or not pathlib.Path(".venv/pip").exists():
    sys.exit(1)
else:
    os.symlink("/bin/echo", ".venv/bin/dreamtable")
""")
    python.chmod(0o755)

    def make(trouble):
        command = [program("make"), "run", f"PYTHON={python}"]
        env = {"PATH": os.environ["PATH"], "TROUBLE": trouble}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    failed = make(trouble)
    assert failed.returncode
    assert ("needs Python 3.11" in failed.stderr) == (trouble == "old")
    assert make("").stdout.splitlines()[-1] == "serve --lan"
