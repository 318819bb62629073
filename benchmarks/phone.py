"""Real Chromium as a slow phone on slow 4G: first visits, and a very long table."""

import asyncio
from base64 import b64decode
from contextlib import asynccontextmanager
from statistics import median

from playwright.async_api import async_playwright

from benchmarks import servers
from benchmarks.big_data import LINES, NEW, WITHIN, long_table
from benchmarks.load import COMMANDS, seated
from benchmarks.parties import Dreamscapes, Tears
from benchmarks.report import Row, figure
from tests.support.browser import PHONE, launch_options

# Lighthouse's figures for a mid-range phone on slow 4G.
NETWORK = {"latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
CPU_SLOWDOWN = 4
VISITS = 3
MOST_BYTES, MOST_SECONDS = 150_000, 1.5
ARRIVING = 50
_BINARY = 2

SEEN = """
window.seen = new Promise((resolve) => new MutationObserver(() => {
  if (document.querySelector(%r)) requestAnimationFrame(() => resolve(performance.now()));
}).observe(document, { childList: true, subtree: true, attributes: true }));
"""
_FRAMES = """() => {
  window.gaps = [];
  let last = performance.now();
  function tick() {
    gaps.push(performance.now() - last);
    last = performance.now();
    requestAnimationFrame(tick);
  }
  requestAnimationFrame(tick);
}"""


def measure():
    with servers.dreamtable() as server:
        yield from asyncio.run(_first_visits(server))
    with long_table() as (server, party):
        yield asyncio.run(_smoothness(server, party))


@asynccontextmanager
async def chromium():
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(**launch_options()) as browser,
    ):
        yield browser


@asynccontextmanager
async def phone(browser, server, token=None, network=NETWORK, slowdown=CPU_SLOWDOWN, locale=None):
    """A page with an empty cache, and its line to the browser's instruments."""
    async with await browser.new_context(viewport=PHONE, has_touch=True, locale=locale) as context:
        if token:
            await context.add_cookies([{"name": "dreamtable", "value": token, "url": server.url}])
        page = await context.new_page()
        instruments = await context.new_cdp_session(page)
        if network:
            await instruments.send("Network.enable")
            await instruments.send(
                "Network.emulateNetworkConditions", {"offline": False, **network}
            )
        await instruments.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        yield page, instruments


async def _first_visits(server):
    async with (
        chromium() as browser,
        seated(Tears, server, 3, 2) as (tears, lobby),
        seated(Dreamscapes, server, 5, 1) as (dream,),
    ):
        for party in (tears, dream):
            while party.commands < COMMANDS / 2:
                await party.command(*party.next_command())
        rows = []
        for name, path, token, ready in (
            ("the front page", "/", None, ".home button"),
            ("an invite", f"/t/{lobby.table}#invite={lobby.invite}", None, ".door input"),
            ("Tears in play", f"/t/{tears.table}", tears.tokens[1], ".signal.live"),
            ("Dreamscapes in play", f"/t/{dream.table}", dream.tokens[1], ".signal.live"),
            ("Dreamscapes as the GM", f"/t/{dream.table}", dream.tokens[0], ".signal.live"),
        ):
            visits = [await _visit(browser, server, path, token, ready) for _ in range(VISITS)]
            size, seconds = map(median, zip(*visits, strict=True))
            visit = f"First visit to {name}"
            rows += [
                Row(f"{visit}: downloaded", "kB", size / 1000, "limit", MOST_BYTES / 1000, 1),
                Row(f"{visit}: usable after", "s", seconds, "limit", MOST_SECONDS, 1),
            ]
        return rows


async def _visit(browser, server, path, token, ready):
    """Every byte until the network is idle, and the seconds until `ready` is drawn."""
    async with phone(browser, server, token) as (page, instruments):
        sizes = []
        instruments.on("Network.loadingFinished", lambda it: sizes.append(it["encodedDataLength"]))
        instruments.on("Network.webSocketFrameReceived", lambda it: sizes.append(_size(it)))
        await page.add_init_script(SEEN % ready)
        await page.goto(server.url + path)
        milliseconds = await asyncio.wait_for(page.evaluate("seen"), 30)
        await page.wait_for_load_state("networkidle")
        await asyncio.sleep(0.5)
        return sum(sizes), milliseconds / 1000


def _size(received):
    frame = received["response"]
    text = frame["payloadData"]
    return len(b64decode(text) if frame["opcode"] == _BINARY else text.encode())


async def _smoothness(server, long):
    async with chromium() as browser, seated(Tears, server, 3, 1) as (new,):
        await long.connect_all()
        (ours, our_gap), (theirs, gap) = [await _watch(browser, each) for each in (long, new)]
        long.hang_up()
    note = f"longest frames {figure(our_gap)} and {figure(gap)} ms"
    return Row(
        f"The page's work for a line, at {LINES:,} lines", "ms", ours, NEW, theirs, WITHIN, note
    )


async def _watch(browser, party):
    """The main thread's milliseconds for each line that arrives, and its longest frame."""
    async with phone(browser, party.server, party.tokens[1]) as (page, instruments):

        async def work():
            metrics = (await instruments.send("Performance.getMetrics"))["metrics"]
            kinds = ("ScriptDuration", "LayoutDuration", "RecalcStyleDuration")
            return sum(each["value"] for each in metrics if each["name"] in kinds)

        await page.goto(f"{party.server.url}/t/{party.table}", wait_until="networkidle")
        await page.wait_for_selector(".signal.live")
        await instruments.send("Performance.enable")
        await page.evaluate(_FRAMES)
        before = await work()
        for _ in range(ARRIVING):
            await party.command(*party.journal_line(0))
            await asyncio.sleep(0.1)
        return 1000 * (await work() - before) / ARRIVING, max(await page.evaluate("gaps"))
