"""Seeing the dream: the map, Control's telephone, the stamp, and room for the story."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.dreamscapes import TITLE, correct, dock, enlist, open_agent, send, sheet
from tests.browser.test_dreamscapes_alone import begin
from tests.support.browser import LAPTOP, TV, check_accessible, go_ahead, public_links, tap
from tests.support.no_gm import MISSION

START, TARGET = (MISSION.places[id].name for id in (MISSION.start, MISSION.target.place))
NEXT = MISSION.places[MISSION.neighbours(MISSION.start)[0]].name
SHARE_OF_STORY = """() => {
  const desk = document.querySelector('.desk');
  desk.scrollTo(0, document.querySelector('.rig').offsetHeight + 44);
  const [pane, paper] = [desk, desk.querySelector('.paper')].map((e) => e.getBoundingClientRect());
  return (Math.min(pane.bottom, paper.bottom) - Math.max(pane.top, paper.top)) / innerHeight;
}"""


def gather(devices, **context):
    gm = devices.host(TITLE, "Gil", LAPTOP)
    players = [devices.join(gm, name, **context) for name in ("Ana", "Bo")]
    for page, agent in zip(players, ("Winston Mensah", "Olive Lam"), strict=True):
        enlist(page, agent)
    tap(gm, "Begin", exact=True)
    return gm, *players


def turn_to_the_map(page):
    tap(page.get_by_role("navigation", name="The file"), "Map")
    return page.get_by_role("list", name="The map")


def here(page):
    return page.locator("[aria-current=location] b")


def move_by_the_map(page, place):
    turn_to_the_map(page).get_by_role("button", name=place).press("Enter")
    expect(page.get_by_role("group", name=place)).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=place, exact=True)).to_be_visible()


def test_the_gm_moves_the_team_by_the_map_and_it_grows_and_bends_on_every_screen(devices):
    gm, ana, _ = gather(devices)
    display = devices.open(public_links(gm)[1], TV)
    expect(turn_to_the_map(gm).get_by_role("listitem")).to_have_count(len(MISSION.places))
    expect(turn_to_the_map(ana).get_by_role("button")).to_have_count(0)
    for page in ana, display:
        expect(here(page)).to_have_text(START)
        expect(page.locator(".dream-map")).not_to_contain_text(TARGET)
    move_by_the_map(gm, NEXT)
    expect(here(display)).to_have_text(NEXT)
    expect(turn_to_the_map(ana)).to_contain_text(re.compile(f"{START}.*Been there. Leads to"))
    road = display.locator(".dream-map .walked")
    calm = road.get_attribute("d")
    correct(gm, "Olive Lam", "Heart Rate", 175)
    expect(road).not_to_have_attribute("d", calm)
    expect(ana.get_by_text("Unreliable")).to_be_visible()
    turn_to_the_map(gm)
    for page in gm, ana, display:
        check_accessible(page)


def test_with_no_gm_the_team_moves_by_the_map(devices):
    page = begin(devices)
    tap(dock(page), "Move on")
    expect(here(sheet(page))).to_have_text(START)
    check_accessible(page)
    send(page, "Close")
    move_by_the_map(page, NEXT)


def test_the_telephone_rings_on_one_phone_until_it_is_picked_up(devices):
    gm, ana, bo = gather(devices)
    open_agent(gm, "Olive Lam")
    tap(sheet(gm), "Ring them as Control")
    sheet(gm).get_by_role("textbox").fill("Do not trust the lift.")
    sheet(gm).locator(".primary").click()
    expect(bo.locator(".telephone")).to_be_visible()
    bo.reload()
    expect(bo.locator(".telephone i")).to_have_css("animation-name", "none")
    check_accessible(bo)
    bo.get_by_role("button", name="The telephone is ringing").press("Enter")
    expect(sheet(bo)).to_contain_text("Do not trust the lift.")
    send(bo, "Hang up")
    bo.reload()
    for page in gm, ana, bo:
        expect(dock(page)).to_be_visible()
        expect(page.locator(".telephone")).to_have_count(0)


@pytest.mark.parametrize("by", ["holding", "keyboard"])
def test_the_stamp_is_held_down_or_else_confirmed(devices, by):
    gm, ana, _ = gather(devices)
    move_by_the_map(gm, TARGET)
    tap(gm.get_by_role("region", name="The target"), "Reveal")
    tap(gm.get_by_role("region", name="The choice"), "Record their choice")
    check_accessible(gm)
    delete, spare = (sheet(gm).locator(".rubber").nth(n) for n in range(2))
    if by == "holding":
        gm.clock.install()
        gm.clock.pause_at(gm.evaluate("Date.now()") / 1000 + 5)
        for stamp, milliseconds in (delete, 800), (spare, 1200):
            box = stamp.bounding_box()
            gm.mouse.move(box["x"] + 20, box["y"] + 20)
            gm.mouse.down()
            gm.clock.run_for(milliseconds)
            gm.mouse.up()
            gm.clock.run_for(1000)
            expect(gm.get_by_role("alertdialog")).to_have_count(0)
        gm.clock.resume()
    else:
        spare.press("Enter")
        go_ahead(gm)
    expect(sheet(gm)).to_have_count(0)
    tap(ana, "Case", exact=True)
    expect(ana.locator(".paper .stamp", has_text="Spared")).to_be_visible()


@pytest.mark.parametrize("size", [(360, 740), (320, 568)])
@pytest.mark.parametrize("with_gm", [True, False])
def test_on_a_phone_the_story_gets_most_of_the_height(devices, size, with_gm):
    size = dict(zip(("width", "height"), size, strict=True))
    page = gather(devices, size=size)[1] if with_gm else begin(devices, size=size)
    expect(page.get_by_role("heading", name=START)).to_be_attached()
    assert page.evaluate(SHARE_OF_STORY) > 0.5


def test_a_move_made_with_the_map_open_is_told_in_the_scene(devices):
    page = begin(devices)
    expect(turn_to_the_map(page)).to_contain_text("Here")
    dock(page).locator(".primary").click()
    expect(page.get_by_role("group", name="Scene")).to_be_visible()
