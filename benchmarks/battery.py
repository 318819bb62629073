"""What a phone spends when left alone, and its longest frame in a six-agent fight with the map."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp

from benchmarks import servers
from benchmarks.load import seated
from benchmarks.parties import Dreamscapes, Tears
from benchmarks.phone import CPU_SLOWDOWN
from benchmarks.report import Row, figure
from tests.support.browser import PHONE, launch_options

SECONDS = 8
SETTLING_SECONDS = 3
MOST_PERCENT, MOST_FRAME_MS = 5, 50
FIGHT_MOVES = 30
AGENTS = 6

_UNTIL = """new Promise((resolve) => (function look() {
  %s ? resolve() : setTimeout(look, 50);
})())"""
_OPEN_MAP = (
    "[...document.querySelectorAll('.tabs button')].find((b) => b.textContent == 'Map').click()"
)


def measure():
    with servers.dreamtable() as server:
        yield from asyncio.run(_rows(server))


class Browser:
    """Chromium by its own protocol. Playwright would keep every page visible."""

    def __init__(self, socket):
        self._socket, self._ids, self.trace = socket, count(1), []

    async def send(self, method, session=None, **params):
        id, to = next(self._ids), {"sessionId": session} if session else {}
        await self._socket.send_json({"id": id, "method": method, "params": params} | to)
        reply = await self.until(lambda message: message.get("id") == id)
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    async def until(self, wanted):
        while not wanted(message := await self._socket.receive_json(timeout=60)):
            if message.get("method") == "Tracing.dataCollected":
                self.trace += message["params"]["value"]
        return message

    async def run(self, page, script):
        done = await self.send("Runtime.evaluate", page, expression=script, awaitPromise=True)
        if "exceptionDetails" in done:
            raise RuntimeError(done["exceptionDetails"])

    @asynccontextmanager
    async def tab(self):
        target = await self.send("Target.createTarget", url="about:blank")
        yield (await self.send("Target.attachToTarget", flatten=True, **target))["sessionId"]
        await self.send("Target.closeTarget", **target)

    @asynccontextmanager
    async def phone(self, party):
        """The second seat's page, over plain HTTP, as at home."""
        async with self.tab() as page:
            size = PHONE | {"deviceScaleFactor": 1, "mobile": True}
            await self.send("Emulation.setDeviceMetricsOverride", page, **size)
            cookie = {"name": "dreamtable", "value": party.tokens[1], "url": party.server.url}
            await self.send("Network.setCookie", page, **cookie)
            await self.send("Page.enable", page)
            await self.send("Page.navigate", page, url=f"{party.server.url}/t/{party.table}")
            await self.until(lambda message: message.get("method") == "Page.loadEventFired")
            await self.run(page, _UNTIL % "document.querySelector('.signal.live')")
            yield page

    async def percent_of_a_core(self):
        """For the pages and the process that composes them, which with no GPU also paints."""

        async def spent():
            processes = (await self.send("SystemInfo.getProcessInfo"))["processInfo"]
            return {p["id"]: p["cpuTime"] for p in processes if p["type"] in ("renderer", "GPU")}

        await asyncio.sleep(SETTLING_SECONDS)
        before, began = await spent(), perf_counter()
        await asyncio.sleep(SECONDS)
        used = sum(now - before.get(id, 0) for id, now in (await spent()).items())
        return 100 * used / (perf_counter() - began)


@asynccontextmanager
async def _chromium():
    options = launch_options()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        flags = ["--headless", "--no-sandbox", "--no-first-run", "--remote-debugging-port=0"]
        flags += ["--disable-background-networking", "--disable-extensions"]
        flags += [f"--user-data-dir={folder}", *options["args"], "about:blank"]
        process = await asyncio.create_subprocess_exec(
            options["executable_path"], *flags, stderr=asyncio.subprocess.PIPE
        )
        try:
            async with asyncio.timeout(60):
                await process.stderr.readuntil(b"DevTools listening on ")
                url = (await process.stderr.readline()).decode().strip()
            async with (
                aiohttp.ClientSession() as http,
                http.ws_connect(url, max_msg_size=0) as socket,
            ):
                yield Browser(socket)
        finally:
            process.terminate()
            await process.wait()


async def _rows(server):
    async with (
        _chromium() as browser,
        seated(Tears, server, 3, 1) as (tears,),
        seated(Dreamscapes, server, AGENTS + 1, 1) as (dream,),
    ):
        for _ in range(5):
            await tears.command(*tears.rules_move())
        for move in dream.into_a_fight():
            await dream.command(*move)
        rows = []
        for name, party, moving in ("candles", tears, ".candle"), ("monitor", dream, ".ecg"):
            async with browser.phone(party) as page:
                await browser.run(page, _UNTIL % f"document.querySelector('{moving}')")
                shown = await browser.percent_of_a_core()
                async with browser.tab():
                    await browser.run(page, _UNTIL % "document.hidden")
                    hidden = await browser.percent_of_a_core()
            left, note = f"A phone left on the {name}", f"{hidden:.1f}% when hidden"
            rows.append(Row(left, "% of a core", shown, "limit", MOST_PERCENT, 1, note))
        slowed = await _longest_task(browser, dream, CPU_SLOWDOWN, "dur")
        # Other work on the machine stretches that figure, and hardly touches this one.
        working = CPU_SLOWDOWN * await _longest_task(browser, dream, 1, "tdur")
    name = f"Longest frame in a fight of {AGENTS} agents, on the map, CPU slowed {CPU_SLOWDOWN}×"
    note = f"{figure(working)} ms as {CPU_SLOWDOWN} times the CPU time at full speed"
    return [*rows, Row(name, "ms", slowed, "limit", MOST_FRAME_MS, 1, note)]


async def _longest_task(browser, party, slowdown, clock):
    """In ms, on the page's main thread, from a trace: script, style, layout and paint."""
    browser.trace.clear()
    async with browser.phone(party) as page:
        await browser.run(page, _OPEN_MAP)
        await browser.run(page, _UNTIL % "document.querySelector('.dream-map')")
        await asyncio.sleep(SETTLING_SECONDS)
        await browser.send("Emulation.setCPUThrottlingRate", page, rate=slowdown)
        config = {"includedCategories": ["toplevel", "devtools.timeline"]}
        await browser.send("Tracing.start", traceConfig=config)
        for _ in range(FIGHT_MOVES):
            await party.command(*party.fight_move())
            await asyncio.sleep(0.25)
        await browser.send("Tracing.end")
        await browser.until(lambda message: message.get("method") == "Tracing.tracingComplete")
    drawing = {(e["pid"], e["tid"]) for e in browser.trace if e["name"] == "FireAnimationFrame"}
    tasks = [
        event
        for event in browser.trace
        if event["name"].endswith("RunTask") and (event["pid"], event["tid"]) in drawing
    ]
    return max(task.get(clock, 0) for task in tasks) / 1000
