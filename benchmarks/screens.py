"""Each feature's screen on a slow phone, at its usual size and at ten times that, by the clock."""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import dreamtable
from benchmarks.features import go_down
from benchmarks.interfaces import hosting
from benchmarks.material import pack_text, picture, save_campaign
from benchmarks.phone import SEEN, VISITS, chromium, phone
from benchmarks.report import grown
from dreamtable import locale
from dreamtable.packs.images import prepare

_LIVE = ".signal.live"
_NOTE_TAP = "addEventListener('pointerup', (event) => (window.tapped = event.timeStamp), true)"


def measure():
    yield from grown("missions", 3, _workshop)
    yield from grown("pictures", 4, _album)
    yield from grown("levels", 5, _descent)
    yield from grown("missions", 30, _campaign)


def _workshop(missions):
    with hosting() as server:
        [gm] = server.table("Gil")
        server.ask_as(gm, "/workshop/file", {"pack_text": pack_text(missions)})
        yield "Opening the workshop", _wait(server, gm, "nav.bar .status", path="workshop")


def _album(pictures):
    with hosting() as server:
        [gm] = server.table("Gil")
        for seed in range(pictures):
            gm.show(prepare(picture(1.9, seed=seed, grain=24)), "Blots")
        yield "Opening a table with pictures", _wait(server, gm, _LIVE)


def _descent(levels):
    with hosting() as server:
        gm, ana = server.table("Gil", "Ana")
        ana.do("roll_up_agent")
        gm.do("start", mission="losing-its-identity")
        go_down(gm, levels)
        yield "Opening a table that has gone deeper", _wait(server, gm, _LIVE)


def _campaign(missions):
    with (
        TemporaryDirectory() as folder,
        hosting(save_campaign(Path(folder), missions)) as server,
    ):
        host = dreamtable.join(server.host_link())
        for code in locale.names():
            yield f"Opening a campaign, {code}", _wait(server, host, _LIVE, language=code)
        yield "A tap on The campaign", _wait(server, host, "div.campaign", tap="The campaign")


def _wait(server, seat, ready, path="t", language=None, tap=None):
    """Milliseconds until `ready` is drawn, from asking for the page or else from the `tap`."""

    async def visit(browser):
        async with phone(browser, server, seat.token, None, locale=language) as (page, _):
            await page.add_init_script(f"{SEEN % ready}{_NOTE_TAP}")
            await page.goto(f"{server.url}/{path}/{seat.table}")
            if tap:
                await page.get_by_role("button", name=tap).first.tap()
            drawn = page.evaluate("seen.then((at) => at - (window.tapped ?? 0))")
            return await asyncio.wait_for(drawn, 60)

    async def visits():
        async with chromium() as browser:
            return [await visit(browser) for _ in range(VISITS)]

    return median(asyncio.run(visits()))
