"""A player's screen with no GM: small phones, a stopped heart, and the reserve."""

import pytest
from playwright.sync_api import expect

from tests.browser.dreamscapes import (
    TITLE,
    dock,
    enlist,
    region,
    send,
    settle,
    sheet,
    use_real_dice,
)
from tests.browser.test_dreamscapes_ways import by_touch, play_to_the_debrief
from tests.support.browser import TV, check_accessible, public_links, tap

IN_VIEW = """(button) => {
  const { top, bottom } = button.getBoundingClientRect();
  const panes = [button.closest('.dock'), button.closest('main')];
  const boxes = panes.map((pane) => pane.getBoundingClientRect());
  return boxes.every((box) => top >= box.top && bottom <= Math.min(box.bottom, innerHeight) + 1);
}"""
WITHIN_ITS_MONITOR = """(word) => {
  const [inner, outer] = [word, word.closest('.monitor')].map((e) => e.getBoundingClientRect());
  return inner.right <= outer.right && inner.bottom <= outer.bottom;
}"""
LINES_OF_STORY = """() => {
  const pane = document.querySelector('.desk'), dock = document.querySelector('.console');
  const [page, below] = [pane, dock].map((each) => each.getBoundingClientRect());
  const room = (below.left > page.left ? page.bottom : below.top) - Math.max(page.top, 0);
  const folder = document.querySelector('.folder').clientHeight;
  const line = parseFloat(getComputedStyle(pane.querySelector('.prose')).lineHeight);
  return Math.min(room, folder) / line;
}"""


def begin(devices, name="Winston Mensah", **more):
    page = devices.host(TITLE, "Robin", how="Play alone", **more)
    enlist(page, name)
    tap(page, "Begin", exact=True)
    expect(dock(page).get_by_role("button", name="Attribute")).to_be_attached()
    return page


@pytest.mark.parametrize(
    ("width", "height", "text"), [(320, 568, "100%"), (740, 340, "100%"), (360, 740, "200%")]
)
def test_the_next_step_and_the_story_stay_in_view(devices, width, height, text):
    page = begin(devices, size={"width": width, "height": height})
    page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)

    def press(page, selector):
        if selector == ".dock .primary":
            assert page.locator(selector).first.evaluate(IN_VIEW), dock(page).inner_text()
            assert page.evaluate(LINES_OF_STORY) >= 4
        by_touch(page, selector)

    play_to_the_debrief(page, press)


def test_a_stopped_heart_shows_its_die_and_another_agent_takes_up_the_mission(devices):
    page = begin(devices)
    use_real_dice(page)
    tap(dock(page), "Dice", exact=True)
    sheet(page).get_by_label("Any other dice").fill("6d20")
    sheet(page).get_by_label("Real dice", exact=True).fill("20 20 20 20 20 20")
    send(page, "Roll", exact=True)
    settle(page, [3], "Crisis save")
    expect(dock(page)).to_contain_text("3 Crisis save: failure")
    expect(dock(page)).to_contain_text("Winston Mensah's heart has stopped.")
    check_accessible(page)
    tap(dock(page), "Bring in another agent")
    send(page, "Olive Lam")
    tap(dock(page), "patches")
    expect(region(page, "Insert a pause")).to_contain_text("you are alone")


def test_a_player_chooses_who_goes_and_the_other_waits_in_the_reserve(devices):
    page = begin(devices)
    tap(dock(page), "More", exact=True)
    tap(sheet(page), "Eject")
    send(page, "Eject from the dream")
    tap(dock(page), "Bring in another agent")
    send(page, "Olive Lam")
    tap(dock(page), "More", exact=True)
    tap(sheet(page), "Abandon")
    send(page, "Abandon the mission")
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Olive Lam")
    tap(page, "Winston Mensah Security")
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Winston Mensah")
    expect(dock(page)).to_contain_text("Winston Mensah has an advance still to choose")
    check_accessible(page)
    tap(dock(page), "Begin the next mission")
    send(page, "A new dream")
    tap(dock(page), "Take an advance")
    send(page, "Scar tissue")
    expect(page.locator(".rig > .monitor")).to_contain_text("HP 20/20")


def test_the_display_shows_every_condition_of_a_full_team(devices):
    gm = devices.host(TITLE, "Gwen", TV)
    for name in "Mavis", "Winston", "Anil", "Perpetua", "Olive", "Kit":
        tap(gm, "Run an agent for a paper player")
        send(gm, name)
    tap(gm, "Begin", exact=True)
    tap(gm.locator(".wall"), "Anil")
    for condition in "Shaken", "On record", "Wakeful", "Crossed line", "Underdressed", "Dubbed":
        tap(sheet(gm), condition)
        expect(sheet(gm).get_by_role("button", name=condition, pressed=True)).to_be_visible()
    send(gm, "Close")
    display = devices.open(public_links(gm)[1], TV)
    expect(display.locator(".ailment")).to_have_count(6)
    assert all(each.evaluate(WITHIN_ITS_MONITOR) for each in display.locator(".ailment").all())


def test_giving_an_item_gets_a_button_that_no_script_names(devices):
    page = devices.host(TITLE, "Robin", how="Play alone")
    enlist(page, "Anil Sandhu")
    tap(page, "Take a stand-in agent along")
    expect(page.locator(".monitor")).to_have_count(2)
    tap(page, "Begin", exact=True)
    tap(dock(page), "calls")
    region(page, "Requisition an item").get_by_label("What do you need?").fill("A goose")
    send(page, "Send")
    tap(dock(page), "Give an item")
    check_accessible(page)
    sheet(page).locator(".pick").click()
    expect(page.locator(".report")).to_contain_text("Anil Sandhu gives “A goose” to")
