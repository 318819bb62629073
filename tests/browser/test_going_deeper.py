"""Going down and coming back, on a phone."""

from playwright.sync_api import expect

from tests.browser.dreamscapes import TITLE, dock, enlist, send, sheet
from tests.support.browser import tap


def go_deeper(page):
    tap(dock(page), "More", exact=True)
    tap(sheet(page), "Go deeper")
    expect(page.get_by_text("Coming back will cost 1 tick").last).to_be_visible()
    send(page, "Go deeper")


def test_a_gm_takes_the_team_down_and_brings_it_back(devices):
    gm = devices.host(TITLE, "Gwen")
    ana = devices.join(gm, "Ana")
    enlist(ana, "Winston Mensah")
    tap(gm, "Begin", exact=True)
    go_deeper(gm)
    expect(ana.get_by_text("goes down to depth 1").first).to_be_attached()
    tap(dock(gm), "More", exact=True)
    tap(sheet(gm), "Come back up")
    expect(sheet(gm)).to_contain_text("Climbing takes 1 tick.")
    sheet(gm).get_by_label("Climb").check()
    send(gm, "Come back up")
    expect(ana.get_by_text("There are more stairs than there were.").first).to_be_attached()


def test_a_player_alone_goes_down_and_is_offered_the_way_back(devices):
    page = devices.host(TITLE, "Robin", how="Play alone")
    enlist(page, "Winston Mensah")
    tap(page, "Begin", exact=True)
    go_deeper(page)
    expect(page.get_by_text("goes down to depth 1").first).to_be_attached()
    expect(dock(page).get_by_role("button", name="Move on")).to_have_count(0)
