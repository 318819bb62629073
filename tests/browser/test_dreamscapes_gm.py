"""The GM's desk: a full team on a small laptop, paper players, and putting mistakes right."""

from playwright.sync_api import expect

from tests.browser.dreamscapes import TITLE, dock, enlist, open_agent, paper, region, send, sheet
from tests.support.browser import check_accessible, go_ahead, tap
from tests.support.dreamscapes import PACK

SMALL_LAPTOP = {"width": 1024, "height": 640}


def test_six_agents_leave_room_for_the_script_and_paper_players_have_their_dice(devices):
    gm = devices.host(TITLE, "Gwen", SMALL_LAPTOP)
    for count in range(1, 7):
        tap(gm, "Run an agent for a paper player")
        tap(sheet(gm), "Roll me an agent")
        expect(gm.locator(".wall .set")).to_have_count(count)
        expect(sheet(gm)).to_have_count(0)
    tap(gm, "Begin", exact=True)
    expect(dock(gm)).to_contain_text("Read out the dreamer")
    assert paper(gm).bounding_box()["height"] > 280

    tap(gm, "Elsewhere")
    send(gm, "The Lighthouse")
    for step in ("I have read it out", "Bring in", "Start the fight"):
        tap(dock(gm), step)
    expect(gm.get_by_role("button", name="End the fight")).to_be_in_viewport(ratio=1)
    for tab in gm.locator(".hats button").all():
        expect(tab).to_be_in_viewport(ratio=1)
    needle, hp = (gm.locator(f".wall {part}").first.bounding_box() for part in (".needle", ".hp"))
    assert needle["y"] + needle["height"] + 2 <= hp["y"]

    tap(dock(gm), "Call a roll")
    send(gm, "Charisma")
    gm.locator(".hats button").nth(1).click()
    expect(dock(gm).get_by_label("Real die 1")).to_be_visible()


def test_the_gm_puts_mistakes_right(devices):
    gm = devices.host(TITLE, "Gwen")
    ana = devices.join(gm, "Ana")
    enlist(ana, "Winston Mensah")
    tap(gm, "Begin", exact=True)
    expect(dock(gm)).to_contain_text("Read out the dreamer")

    tap(gm, "Briefings", exact=True)
    briefing = region(gm, "On Being Recognised")
    tap(briefing, "Release to all")
    go_ahead(gm)
    expect(ana.get_by_role("button", name="Open your briefing")).to_be_visible()
    tap(briefing, "Recall")
    send(gm, "Recall a briefing")
    expect(ana.get_by_role("button", name="Open your briefing")).to_have_count(0)
    assert "umbrella" not in ana.content()

    tap(gm, "Notes", exact=True)
    gm.get_by_label("Only you will see this").fill("Ana is the mole")
    tap(gm, "Keep the note")
    tap(paper(gm), "Change")
    expect(sheet(gm).get_by_label("Note")).to_have_value("Ana is the mole")
    sheet(gm).get_by_label("Note").fill("Ana is the vole")
    send(gm, "Keep the change")
    expect(paper(gm)).to_contain_text("Ana is the vole")
    expect(gm.get_by_label("Only you will see this")).to_have_value("")

    tap(dock(gm), "More", exact=True)
    tap(sheet(gm), "Make up a foe")
    sheet(gm).get_by_label("Name").fill("Usher")
    sheet(gm).get_by_label("HP").fill("10")
    send(gm, "Make up a foe")
    tap(region(gm, "Usher"), "10/10 HP")
    tap(sheet(gm), "Correct its numbers")
    expect(sheet(gm).get_by_label("HP", exact=True)).to_have_attribute("placeholder", "Now 10")
    sheet(gm).get_by_label("HP", exact=True).fill("3")
    send(gm, "Correct")
    expect(ana.locator("body")).to_contain_text("it has lost 7")
    tap(dock(gm), "Start the fight")
    expect(dock(gm)).to_contain_text("Round 1")
    tap(region(gm, "Foes"), "End the fight")
    send(gm, "A truce")

    open_agent(gm, "Winston Mensah")
    tap(sheet(gm), "Deal harm")
    gm.get_by_label("HP lost").fill("99")
    send(gm, "Deal harm")
    expect(paper(gm)).to_contain_text("Ana is the vole")
    tap(paper(gm), "Delete")
    go_ahead(gm)
    expect(paper(gm)).not_to_contain_text("Ana is the vole")
    tap(gm, "Correct Winston Mensah's numbers")
    sheet(gm).get_by_label("HP", exact=True).fill("9")
    check_accessible(gm)
    send(gm, "Correct")
    expect(ana.locator(".rig > .monitor")).to_contain_text("HP 9/16")


def test_the_gm_opens_a_way_that_needs_a_class(devices):
    places = PACK.missions["losing-its-identity"].places
    gm = devices.host(TITLE, "Gwen", SMALL_LAPTOP)
    enlist(devices.join(gm, "Ana"), "Anil Sandhu")
    tap(gm, "Begin", exact=True)
    tap(gm, "Elsewhere")
    send(gm, places["ward"].name)
    way = region(gm, f"A way to {places['trawler'].name}")
    expect(way).to_contain_text("It is a job for Logistics.")
    tap(dock(gm), "More", exact=True)
    tap(sheet(gm), "Let Anil Sandhu open the way")
    send(gm, "Let Anil Sandhu open the way")
    expect(way).to_have_count(0)
    expect(gm.locator(".onward")).to_contain_text(places["trawler"].name)
