"""From a tap on one phone to the result on another, in a fight of six agents, on the map."""

import asyncio
from statistics import median

from benchmarks import servers
from benchmarks.load import seated
from benchmarks.parties import Dreamscapes
from benchmarks.phone import CPU_SLOWDOWN, chromium, phone
from benchmarks.report import Row, figure, percentile

AGENTS, TAPS = 6, 40
MOST_MS = 100
TAPPER, ONLOOKER = 1, 2
PAUSE_SECONDS = 0.6
"""Long enough for the page to take a second tap in the same place."""

_NOTE_TAPS = """addEventListener("pointerup", (event) => {
  window.tapped = performance.timeOrigin + event.timeStamp;
}, true)"""
# A message is handled only once the frame in which it was posted has been painted.
_NOTE_LINES = """new MutationObserver(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (window.painted ??= performance.timeOrigin + performance.now());
  port2.postMessage(0);
}).observe(document.querySelector(".lines ol"), { childList: true })"""


def measure():
    with servers.dreamtable() as server:
        slowed, full = (asyncio.run(_fight(server, each)) for each in (CPU_SLOWDOWN, 1))
    name = f"From a tap to another phone, p95, both slowed {CPU_SLOWDOWN}×"
    note = (
        f"median {figure(median(slowed))} ms; at full speed, "
        f"median {figure(median(full))} and p95 {figure(percentile(full, 0.95))} ms"
    )
    yield Row(name, "ms", percentile(slowed, 0.95), "limit", MOST_MS, 1, note)


async def _fight(server, slowdown):
    """The milliseconds for each of the tapper's rolls. The others play between them."""
    async with chromium() as browser, seated(Dreamscapes, server, AGENTS + 1, 1) as (party,):
        for move in party.into_a_fight():
            await party.command(*move)
        async with (
            phone(browser, server, party.tokens[TAPPER], None, slowdown) as (tapper, _),
            phone(browser, server, party.tokens[ONLOOKER], None, slowdown) as (onlooker, _),
        ):
            for page, script in (tapper, _NOTE_TAPS), (onlooker, _NOTE_LINES):
                await page.goto(f"{server.url}/t/{party.table}")
                await page.wait_for_selector(".signal.live")
                await page.evaluate(script)
            await onlooker.get_by_role("button", name="Map", exact=True).tap()
            await onlooker.wait_for_selector(".dream-map")
            waits = []
            while len(waits) < TAPS:
                for move in party.first_aid():
                    await party.command(*move)
                if not party.players_move([TAPPER]):
                    await party.command(*party.fight_move())
                elif wait := await _tap(party, tapper, onlooker):
                    waits.append(wait)
            return waits


async def _tap(party, tapper, onlooker):
    """None if the tap only opened a sheet, or made a move that has no line."""
    await asyncio.sleep(PAUSE_SECONDS)
    await onlooker.evaluate("window.painted = undefined")
    wanted = (".chance", ".dock .primary", ".dock button:has-text('Attack')")
    boxes = [await tapper.locator(each).all() for each in wanted]
    box = await next(found[0] for found in boxes if found).bounding_box()
    party.expect(party.seats)
    await tapper.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await asyncio.sleep(PAUSE_SECONDS)
    painted = await onlooker.evaluate("window.painted")
    return painted and painted - await tapper.evaluate("window.tapped")
