"""Ideas, approaches, the law and a rescue, on a phone."""

from playwright.sync_api import expect

from tests.browser.dreamscapes import (
    TITLE,
    correct,
    dock,
    enlist,
    paper,
    send,
    settle,
    sheet,
    use_real_dice,
)
from tests.support.browser import check_accessible, tap
from tests.support.dreamscapes import PACK

GULL, MISSION = PACK.foes["gull"], PACK.missions["losing-its-identity"]


def facing_the_gulls(devices):
    page = devices.host(TITLE, "Robin", how="Play alone")
    enlist(page, "Winston Mensah")
    tap(page, "Begin", exact=True)
    use_real_dice(page)
    tap(dock(page), "Move on")
    send(page, MISSION.places["post-room"].name)
    expect(paper(page)).to_contain_text(GULL.rule.name)
    return page


def test_a_player_picks_an_idea_and_then_an_approach_with_its_price(devices):
    page = facing_the_gulls(devices)
    tap(dock(page), "Get past")
    expect(sheet(page)).to_contain_text(GULL.want)
    expect(sheet(page).locator(".pick")).to_have_count(3)
    check_accessible(page)
    send(page, GULL.way_past.text)
    expect(dock(page).get_by_role("button", name="Careful")).to_contain_text("Costs a delay")
    check_accessible(page)
    settle(page, [1, 20], "Careful")
    expect(page.locator(".clock")).to_contain_text("1 delay")
    expect(dock(page).get_by_role("button", name="Move on")).to_be_visible()


def test_the_law_shows_its_price_before_it_is_paid(devices):
    page = facing_the_gulls(devices)
    tap(dock(page), MISSION.law_move.label)
    expect(sheet(page)).to_contain_text("It costs a delay.")
    send(page, MISSION.law_move.label)
    expect(paper(page)).to_contain_text(MISSION.law_move.text)


def test_a_gm_brings_a_paper_players_agent_back(devices):
    gm = devices.host(TITLE, "Gwen")
    for name in "Mavis", "Winston":
        tap(gm, "Run an agent for a paper player")
        send(gm, name)
    tap(gm, "Begin", exact=True)
    correct(gm, "Mavis", "Heart Rate", 200)
    tap(dock(gm), "Mavis")
    settle(gm, [1], "Crisis save")
    tap(dock(gm), "Winston")
    tap(dock(gm), "Bring Mavis")
    expect(gm.locator(".wall [data-zone=optimum]")).to_contain_text(["Mavis"])
