"""Playing Tears in Rain by what the screens show."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, tap

TITLE = "Tears in Rain"


def gather(devices, names=("Ana", "Bo", "Cy"), size=PHONE):
    host = devices.host(TITLE, names[0], size)
    return [host, *(devices.join(host, name, size) for name in names[1:])]


def begin(pages):
    expect(pages[0].locator(".seats li")).to_have_count(len(pages))
    tap(pages[0], "Light the candles")
    for page in pages:
        tap(page, "Write it on my card")
        expect(page.get_by_role("button", name="Hold to peek")).to_be_visible()
    return pages


def scene(pages, number, effort, candle=False):
    crewmember, apparition = pages[(number - 1) % 3], pages[number % 3]
    tap(apparition, "Begin the scene")
    tap(apparition.locator(".efforts"), effort)
    if candle:
        tap(crewmember, "Put out the candle")


def to_death(pages, first=1):
    for number in range(first, 6):
        scene(pages, number, "Negative", candle=number in (2, 4, 5))


def choose_option(host, label):
    tap(host, "Change options")
    host.get_by_label(label).check()
    tap(host.get_by_role("dialog"), "Change the table options")
    expect(host.get_by_role("dialog")).to_be_hidden()


def altar(page):
    return page.locator(".altar svg")


def expect_altar(page, lit, spent):
    expect(altar(page)).to_have_accessible_name(f"{lit} of 3 candles lit. {spent} beads spent.")
