"""Debian's Firefox and WebKitGTK, which Playwright cannot drive."""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import asynccontextmanager, contextmanager
from itertools import count

import aiohttp
import pytest

from tests.support.browser import NAME, PHONE
from tests.support.process import free_port


class NotDone(Exception):
    """The browser could not do it, as when a page is left while a script runs."""


@contextmanager
def started(folder, name, *arguments, env=None, **more):
    """A program and all that it starts, with a home of its own and no proxy or desktop of ours."""
    if not shutil.which(name):
        pytest.skip(f"There is no {name} on PATH.")
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), **(env or {})}
    with (folder / f"{name}.log").open("wb") as log:
        process = subprocess.Popen(
            [name, *arguments], env=env, stdout=log, stderr=log, start_new_session=True, **more
        )
    try:
        yield folder / f"{name}.log"
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(60)


async def announced(log, pattern):
    for _ in range(2400):
        if found := re.search(pattern, log.read_text(errors="replace")):
            return found[1]
        await asyncio.sleep(0.05)
    pytest.fail(f"It never started:\n{log.read_text(errors='replace')}")


@asynccontextmanager
async def firefox(folder, port):
    """Over WebDriver BiDi, at a name where `isSecureContext` is false."""
    # Whatever Firefox would fetch for itself goes to our server, as its proxy, and is refused.
    preferences = {
        "network.dns.localDomains": NAME,
        "network.proxy.type": 1,
        "network.proxy.no_proxies_on": NAME,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.trr.mode": 5,
        "dom.security.https_first": False,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": port for kind in ("http", "ssl")},
    }
    (folder / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items())
    )
    flags = "--headless", "--no-remote", "--profile", str(folder), "--remote-debugging-port", "0"
    with started(folder, "firefox-esr", *flags) as log:
        address, ids = await announced(log, r"listening on (ws://\S+)\n"), count()
        async with aiohttp.ClientSession() as http, http.ws_connect(f"{address}/session") as socket:

            async def call(method, **params):
                await socket.send_json({"id": next(ids), "method": method, "params": params})
                answer = await socket.receive_json(timeout=120)
                if answer["type"] != "success":
                    raise NotDone(answer)
                return answer["result"]

            async def run(script):
                ran = await call(
                    "script.evaluate", expression=script, target=tab, awaitPromise=True
                )
                assert ran["type"] == "success", ran
                return ran["result"].get("value")

            async def go(path):
                url = f"http://{NAME}:{port}{path}"
                await call("browsingContext.navigate", **tab, url=url, wait="complete")

            await call("session.new", capabilities={})
            tab = {"context": (await call("browsingContext.create", type="tab"))["context"]}
            await call("browsingContext.setViewport", **tab, viewport=PHONE)
            yield go, run


@asynccontextmanager
async def webkit(folder, port):
    """Over classic WebDriver, on a screen of its own."""
    driver = free_port()
    with started(folder, "Xvfb", "-displayfd", "1", "-nolisten", "tcp") as screen:
        env = {
            "DISPLAY": ":" + await announced(screen, r"(?m)^(\d+)\n"),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
        }
        with started(folder, "WebKitWebDriver", f"--port={driver}", env=env):
            async with aiohttp.ClientSession(f"http://127.0.0.1:{driver}") as http:

                async def call(path, **body):
                    async with http.post(path, json=body) as reply:
                        if not reply.ok:
                            raise NotDone(await reply.text())
                        return (await reply.json())["value"]

                async def run(script):
                    return await call(f"{session}/execute/sync", script=f"return {script}", args=[])

                async def go(path):
                    await call(f"{session}/url", url=f"http://127.0.0.1:{port}{path}")

                for _ in range(1200):
                    try:
                        made = await call("/session", capabilities={})
                        break
                    except aiohttp.ClientConnectorError:
                        await asyncio.sleep(0.05)
                session = f"/session/{made['sessionId']}"
                yield go, run
