"""No tap is an accident."""

from playwright.sync_api import expect

from tests.browser.tears import TITLE, gather
from tests.support.browser import check_accessible, from_menu, tap
from tests.support.taps import double_tap


def kinds(page, name):
    moves = double_tap(page.get_by_role("button", name=name).first)
    return [move.partition(".")[0].partition(":")[0] for move in moves]


def test_a_double_tap_is_one_move_in_tears_in_rain(devices):
    ana, bo, _ = gather(devices)
    expect(ana.locator(".seats li")).to_have_count(3)
    assert kinds(ana, "Light the candles") == ["start"]
    assert kinds(bo, "Write it on my card") == ["choose_apparition"]
    assert kinds(bo, "Begin the scene") == ["frame_scene"]
    expect(bo.locator(".efforts")).to_be_visible()
    assert kinds(bo, "Pause") == ["pause"]


def test_back_closes_a_sheet_and_then_leaves(devices):
    page = devices.host(TITLE, "Ana", how="Play alone")
    table = page.url
    from_menu(page, "Rules")
    expect(page.get_by_role("dialog", name="Rules")).to_be_visible()
    page.evaluate("history.back()")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Menu", exact=True)).to_be_focused()
    assert page.url == table
    tap(page, "Menu", exact=True)
    expect(page.get_by_role("heading", name="The table", exact=True)).to_be_focused()
    for key in ["Shift+Tab"] * 4 + ["Tab"] * 30:
        page.keyboard.press(key)
        assert page.evaluate("document.activeElement.closest('.sheet') !== null")
    check_accessible(page)
    tap(page, "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.evaluate("history.back()")
    expect(page).to_have_url(devices.url)
