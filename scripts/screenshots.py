"""Make the manual's pictures by playing both games: `python -m scripts.screenshots`."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.browser import dreamscapes, tears
from tests.browser.dreamscapes import dock, own_rate, roll, settle
from tests.support.browser import NAME, Devices, chromium, public_links, tap
from tests.support.process import Server

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SETTLING_MS = 600
ROW = """<body style="margin: 0"><div style="display: inline-flex; gap: 20px">{}</div>"""
FRAME = """<img src="data:image/png;base64,{}" width="360" style="border-radius: 18px">"""


def picture(page, name=None):
    page.mouse.move(0, 0)
    page.wait_for_timeout(SETTLING_MS)
    return page.screenshot(path=name and IMAGES / f"{name}.png")


def side_by_side(browser, name, *phones):
    page = browser.new_page(viewport={"width": 400 * len(phones), "height": 800})
    page.set_content(ROW.format("".join(FRAME.format(b64encode(it).decode()) for it in phones)))
    page.locator("div").screenshot(path=IMAGES / f"{name}.png", omit_background=True)
    page.close()


def tears_in_rain(devices):
    """Choosing prompts, judging, and a candle about to go out."""
    pages = ana, bo, _ = tears.gather(devices)
    _, showing = public_links(ana)
    display = devices.open(showing, {"width": 1280, "height": 720})
    tears.begin(pages)
    for number in (1, 2, 3):
        tears.scene(pages, number, "Negative", candle=number == 2)
    expect(bo.get_by_role("button", name="Begin the scene")).to_be_visible()
    choosing = picture(bo)
    tap(bo, "Begin the scene")
    judging = picture(bo)
    picture(display, "display")
    tap(bo.locator(".efforts"), "Negative")
    return choosing, judging, picture(ana)


def a_fight(devices):
    """Weighing a reroll, the price of a save, and a crisis. The dice are typed, so they repeat."""
    gm = devices.host(dreamscapes.TITLE, "Gwen", {"width": 1366, "height": 820})
    team = {"Ana": "Winston Mensah", "Bo": "Perpetua Quill", "Cy": "Olive Lam", "Di": "Kit Lisle"}
    pages = [devices.join(gm, name) for name in team]
    for page, agent in zip(pages, team.values(), strict=True):
        dreamscapes.enlist(page, agent)
    tap(gm, "Begin", exact=True)
    for page, faces in zip(pages, ([6, 12], [18, 9], [7], [14, 17, 19, 20]), strict=True):
        dreamscapes.use_real_dice(page)
        for face in faces:
            rate = int(own_rate(page).inner_text())
            roll(page, "Save", [face], "Normal Hazards.*Plain" if face > 13 else "Hacking.*Plain")
            expect(own_rate(page)).to_have_text(str(rate + face))
    dreamscapes.move_to(gm, "The Post Room")
    tap(dock(gm), "I have read it out")
    tap(dock(gm), "Bring in")
    tap(dock(gm), "Start the fight")
    ana, *_, di = pages
    expect(dock(ana)).to_contain_text("your move")
    roll(ana, "Attack", [11], "Plain")
    settle(ana, [6], "Roll damage")
    tap(ana, "Keep the 6")
    roll(ana, "Follow through", [3, 5], "Reckless")
    expect(gm.locator(".danger")).to_be_visible()
    picture(gm, "gm")
    weighing = without_real_dice(ana)
    dreamscapes.correct(gm, "Kit Lisle", "Heart Rate", 166)
    expect(own_rate(di)).to_have_text("166")
    pricing = without_real_dice(di, "Save")
    dreamscapes.use_real_dice(di)
    roll(di, "Save", [17], "Glitches.*Plain")
    return weighing, pricing, without_real_dice(di)


def without_real_dice(page, sheet=None):
    """As most people see it, with no boxes for typing dice."""
    page.evaluate("localStorage.removeItem('dreamtable real dice')")
    page.reload()
    expect(own_rate(page)).to_be_visible()
    if sheet:
        tap(dock(page), sheet, exact=True)
    shot = picture(page)
    page.keyboard.press("Escape")
    return shot


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "--allow-host", NAME) as server,
        chromium() as browser,
    ):
        devices = Devices(browser, f"http://{NAME}:{server.port}/")
        candlelit, dossier = tears_in_rain(devices), a_fight(devices)
        side_by_side(browser, "tears-phones", *candlelit)
        side_by_side(browser, "dreamscapes-phones", *dossier)
        side_by_side(browser, "both", *candlelit[1:], *dossier[:2])
