"""No tap is an accident."""

import re

from playwright.sync_api import expect

from tests.browser import dreamscapes
from tests.browser.dreamscapes import dock, enlist, region, send, sheet
from tests.browser.tears import TITLE, gather
from tests.support.browser import LAPTOP, check_accessible, from_menu, go_ahead, tap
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


def test_a_double_tap_is_one_move_for_an_agent(devices):
    page = devices.host(dreamscapes.TITLE, "Ana", how="Play alone")
    enlist(page, "Mavis Tranter")
    assert kinds(page, "Begin") == ["start"]
    assert double_tap(dock(page).get_by_role("button", name="Attribute", exact=True)) == []
    send(page, "Close")
    assert len(kinds(page, "Move on")) <= 1
    expect(page.get_by_role("heading", name="Paused")).to_have_count(0)


def test_a_double_tap_is_one_round_for_the_foes(devices):
    gm = devices.host(dreamscapes.TITLE, "Gwen", LAPTOP)
    enlist(devices.join(gm, "Ana"), "Winston Mensah")
    tap(gm, "Begin", exact=True)
    tap(dock(gm), "More", exact=True)
    tap(sheet(gm), "Make up a foe")
    gm.get_by_label("Name", exact=True).fill("The Wardrobe")
    send(gm, "Make up a foe")
    tap(gm, "Start the fight")
    assert kinds(gm, "Foes act now") == ["foes_act"]
    expect(region(gm, "Foes")).to_contain_text("Fight: round 2")


def test_what_cannot_be_taken_back_takes_a_deliberate_act(devices):
    gm = devices.host(dreamscapes.TITLE, "Gwen")
    enlist(devices.join(gm, "Ana"), "Winston Mensah")
    tap(gm, "Begin", exact=True)
    tap(gm, "Notes", exact=True)
    gm.get_by_label("Only you will see this").fill("The wardrobe remembers.")
    tap(gm, "Scene", exact=True)
    tap(gm, "Notes", exact=True)
    expect(gm.get_by_label("Only you will see this")).to_have_value("The wardrobe remembers.")
    tap(gm, "Keep the note")
    delete, asking = (
        gm.get_by_role("button", name="Delete", exact=True),
        gm.get_by_role("alertdialog"),
    )
    assert double_tap(delete) == []
    expect(asking).to_have_accessible_description(re.compile("This cannot be taken back"))
    check_accessible(gm)
    gm.keyboard.press("Enter")
    gm.keyboard.press("Escape")
    expect(asking).to_have_count(0)
    expect(delete).to_be_focused()
    gm.keyboard.press("Enter")
    expect(asking).to_be_visible()
    assert gm.evaluate("moves") == []
    go_ahead(gm)
    expect(delete).to_have_count(0)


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
