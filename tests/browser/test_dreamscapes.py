"""A GM and four agents, each in a browser of their own, from the lobby to the next mission."""

import json
import re

from playwright.sync_api import expect

from tests.browser.dreamscapes import (
    TITLE,
    correct,
    dock,
    enlist,
    move_to,
    open_agent,
    own_rate,
    paper,
    region,
    roll,
    send,
    settle,
    sheet,
    throw,
    use_real_dice,
)
from tests.support.browser import LAPTOP, TV, check_accessible, go_ahead, public_links, tap


def test_a_gm_and_four_agents_play_a_whole_mission(devices):
    gm = devices.host(TITLE, "Gwen", LAPTOP)
    team = [devices.join(gm, name) for name in ("Ana", "Bo", "Cy", "Di")]
    watching, showing = public_links(gm)
    public = devices.open(watching), devices.open(showing, TV)
    make_agents(gm, *team)
    investigate(gm, team, public)
    brief(gm, team, public)
    fight(gm, team, public)
    rest(gm, team)
    survive_one_crisis_and_not_another(gm, team, public)
    debrief(gm, team, public)


def make_agents(gm, ana, bo, cy, di):
    check_accessible(ana)
    enlist(ana, "Winston Mensah")
    expect(ana.locator(".monitor").first).to_contain_text("rest 70 optimum 88–144 max 172")
    check_accessible(ana)

    tap(bo, "Type one in")
    bo.get_by_label("Name", exact=True).fill("<b>Odile</b> Marsh")
    bo.get_by_role("radio", name="Logistics").check()
    bo.get_by_label("Age", exact=True).fill("35")
    check_accessible(bo)
    send(bo, "Report for duty")
    expect(bo.get_by_role("heading", name="<b>Odile</b> Marsh")).to_be_visible()
    expect(bo.locator(".monitor").first).to_contain_text("optimum 95–165 max 165")

    enlist(cy, "Olive Lam")
    enlist(di, "Kit Lisle")
    expect(gm.locator(".monitor")).to_have_count(4)
    check_accessible(gm)
    tap(gm, "Begin", exact=True)
    for page in (ana, bo, cy, di):
        expect(paper(page)).to_contain_text("Find it and stamp it.")
        use_real_dice(page)


def investigate(gm, team, public):
    ana, bo, cy, di = team
    expect(paper(gm)).to_contain_text("Let them try the law")
    check_accessible(gm)
    check_accessible(ana)
    for prompt in ("Read out the dreamer", "Read out The Foyer"):
        expect(dock(gm)).to_contain_text(prompt)
        tap(dock(gm), "I have read it out")
    tap(dock(gm), "Bring in: ")
    expect(paper(ana)).to_contain_text("Tea Lady")
    for page in (ana, *public):
        expect(page.locator("body")).to_contain_text("Tea Lady")
        assert not re.search("Let them try the law|He could manage dead", page.content())
    tap(dock(gm), "Reveal the clue")
    expect(paper(ana).get_by_text("He could manage dead")).to_be_in_viewport()

    tap(dock(di), "Abilities")
    region(di, "through walls").get_by_label("Where to?").fill("Behind the desk")
    tap(region(di, "through walls"), "Send")
    tap(dock(gm), "Take the call")
    expect(gm.locator("textarea:focus, input:focus")).to_be_visible()
    gm.keyboard.type("Only pigeonholes, and a smell of fish.")
    check_accessible(gm)
    tap(gm, "Grant it")
    expect(paper(di)).to_contain_text("a smell of fish")

    move_to(gm, "The Post Room")
    ways = gm.locator(".onward").get_by_role("button")
    expect(ways).to_have_text(["The Trawler", "The Foyer Been there", "Go deeper", "Elsewhere"])
    clue = region(gm, "Clue: takes Intelligence")
    tap(clue, "Call for Intelligence")
    check_accessible(gm)
    send(gm, "Everyone")
    expect(dock(ana).get_by_role("button", name="Plain 55%")).to_be_visible()
    expect(dock(ana).get_by_role("button", name="Careful 79.75%")).to_be_visible()
    check_accessible(ana)
    settle(ana, [21], "Plain")
    expect(dock(ana).get_by_role("alert")).to_contain_text("21")
    expect(own_rate(ana)).to_have_text("70")
    settle(ana, [19], "Plain")
    expect(own_rate(ana)).to_have_text("89")
    expect(dock(ana)).to_contain_text("Intelligence: failure")
    for page in (bo, cy, di):
        settle(page, [1], "Plain")
    expect(gm.locator(".wall").get_by_text("Intelligence: success")).to_have_count(3)
    tap(clue, "Reveal")
    tap(bo, "Case", exact=True)
    expect(paper(bo)).to_contain_text("eleven drafts")
    check_accessible(bo)
    tap(bo, "Agent", exact=True)
    check_accessible(bo)


def brief(gm, team, public):
    ana, bo, *_ = team
    tap(gm, "Briefings", exact=True)
    tap(region(gm, "On Being Recognised"), "To one")
    tap(sheet(gm), "Ana", exact=True)
    go_ahead(gm)
    expect(region(gm, "On Being Recognised")).to_contain_text("Held by Ana")
    check_accessible(gm)
    tap(ana, "Open your briefing")
    expect(sheet(ana)).to_contain_text("Hand in the umbrella")
    check_accessible(ana)
    send(ana, "Close")
    expect(ana.get_by_role("button", name="Open your briefing")).to_have_count(0)
    tap(dock(gm), "Control", exact=True)
    gm.get_by_label("Control says").fill("Mind the gulls.")
    send(gm, "Speak as Control")
    for page in (bo, *public):
        expect(page.locator("body")).to_contain_text("Mind the gulls.")
        assert "umbrella" not in page.content()
    tap(gm, "Mission", exact=True)
    expect(paper(gm)).to_contain_text("alive in a nursing home")
    check_accessible(gm)
    tap(gm, "Scene", exact=True)


def fight(gm, team, public):
    ana, bo, cy, di = team
    expect(gm.locator(".danger")).to_contain_text("Simulated")
    tap(dock(gm), "I have read it out")
    tap(dock(gm), "Bring in: ")
    expect(region(gm, "Foes")).to_contain_text("× 8")
    check_accessible(gm)
    tap(dock(gm), "Start the fight")
    expect(dock(ana)).to_contain_text("Round 1: your move")
    tap(dock(ana), "Attack")
    expect(sheet(ana)).to_contain_text("as if nothing were negated")
    check_accessible(ana)
    throw(sheet(ana), [9, 20], "Reckless: 91%")
    expect(dock(ana)).to_contain_text("Attack: negated")
    expect(dock(ana).get_by_role("button", name="Reroll 91%")).to_contain_text("no crisis")
    expect(dock(ana)).to_contain_text("as if nothing were negated")
    check_accessible(ana)
    settle(ana, [12, 4], "Reroll")
    settle(ana, [6], "Roll damage")
    expect(dock(ana).locator(".primary")).to_contain_text("Keep the 6")
    tap(ana, "Keep the 6")
    roll(ana, "Follow through", [10], "Plain")
    settle(ana, [5], "Roll damage")
    tap(ana, "Keep the 5")
    tap(ana, "Stop there")
    expect(own_rate(ana)).to_have_text("142")
    expect(region(gm, "Foes")).to_contain_text("× 6")

    tap(dock(bo), "Calls")
    check_accessible(bo)
    throw(region(bo, "Call in a strike"), [3, 3], "one of 6 alike")
    expect(region(gm, "Foes")).to_contain_text("× 5")
    expect(bo.locator(".rig > .monitor")).to_contain_text("2 calls")

    open_agent(gm, "Winston Mensah")
    check_accessible(gm)
    tap(sheet(gm), "Deal harm")
    gm.get_by_label("HP lost").fill("7")
    send(gm, "Deal harm")
    expect(ana.locator(".rig > .monitor")).to_contain_text("HP 9/16")
    tap(dock(cy), "Patches")
    throw(region(cy, "Splice a wound"), [3], "Winston Mensah")
    expect(ana.locator(".rig > .monitor")).to_contain_text("HP 14/16")

    expect(dock(gm)).to_contain_text("waiting for Kit Lisle")
    for page in (gm, ana, *public):
        check_accessible(page)
    tap(di, "Hold back")
    expect(dock(gm).get_by_role("button", name="The foes act")).to_be_visible()
    gm.locator(".tags button").first.click()
    tap(sheet(gm), "Roll its attack")
    gm.get_by_label("Real dice").fill("1")
    send(gm, "Winston Mensah")
    expect(paper(ana)).to_contain_text("misses Winston Mensah")
    gm.get_by_text("How to play it").click()
    tap(gm, "It lets them by")
    expect(dock(ana)).to_contain_text("Tell the GM what you do")


def rest(gm, team):
    ana, *others = team
    tap(dock(gm), "Rest", exact=True)
    expect(sheet(gm)).to_contain_text("The clock will tick: 1 of 5")
    send(gm, "Call a rest")
    tap(ana, "Rest: down to 106")
    expect(own_rate(ana)).to_have_text("106")
    for page in others:
        tap(page, "Stay as you are")
    tap(ana, "Traces")
    trace = ana.get_by_role("img", name="Mensah's trace: 70, 89, 109, 121, 127, 137, 142, 106")
    expect(trace.locator("circle")).to_have_count(6)
    expect(trace.locator("circle.ignored")).to_have_count(1)
    check_accessible(ana)


def survive_one_crisis_and_not_another(gm, team, public):
    ana, bo, *_ = team
    correct(gm, "Winston Mensah", "Heart Rate", 160)
    expect(own_rate(ana)).to_have_text("160")
    tap(dock(ana), "Save", exact=True)
    expect(sheet(ana).get_by_role("columnheader", name="Plain")).to_contain_text("40% crisis")
    check_accessible(ana)
    throw(sheet(ana), [15], "Glitches 14+, Plain")
    expect(dock(ana)).to_contain_text("175 is past your maximum of 172")
    expect(public[1].locator("[data-zone=crisis]")).to_contain_text("175")
    check_accessible(ana)
    settle(ana, [14], "Crisis save: 14+")
    expect(own_rate(ana)).to_have_text("152")

    correct(gm, "Marsh", "Heart Rate", 165)
    expect(own_rate(bo)).to_have_text("165")
    tap(dock(bo), "Dice", exact=True)
    check_accessible(bo)
    send(bo, "d4 about")
    settle(bo, [1], "Crisis save")
    expect(dock(bo)).to_contain_text("heart has stopped")
    check_accessible(bo)
    tap(bo, "Bring in another agent")
    send(bo, "Anil Sandhu")
    expect(own_rate(bo)).to_have_text("70")


def debrief(gm, team, public):
    ana = team[0]
    tap(gm, "Elsewhere")
    send(gm, "The Calm")
    for step in ("I have read it out", "Reveal the target", "Record their choice"):
        tap(dock(gm), step)
    tap(sheet(gm), "They spare it")
    go_ahead(gm)
    for step in ("Reveal the exit", "End with a debrief"):
        tap(dock(gm), step)
    sheet(gm).get_by_label("Read the written epilogue as well").check()
    sheet(gm).get_by_label("Debrief").fill("Control hangs up first.")
    check_accessible(gm)
    send(gm, "The target was spared")
    for page in (gm, ana, *public):
        expect(paper(page)).to_contain_text("In Worthing a light goes out")
        expect(paper(page)).to_contain_text("Control hangs up first.")
        check_accessible(page)
    tap(ana, "Scar tissue")
    expect(ana.get_by_role("button", name="Range time")).to_have_count(0)
    with ana.expect_download() as saving:
        tap(ana, "Save this agent")
    saved = json.loads(saving.value.path().read_text())
    assert (saved["name"], saved["advances"]) == ("Winston Mensah", ["scar-tissue"])
    tap(gm, "Begin the next mission")
    tap(sheet(gm), "Rolled in private")
    send(gm, "Begin it now")
    expect(ana.locator(".rig > .monitor")).to_contain_text("HP 20/20")
    expect(own_rate(ana)).to_have_text("70")
    expect(gm.locator(".monitor")).to_have_count(4)
