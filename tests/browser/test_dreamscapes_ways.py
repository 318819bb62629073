"""Dreamscapes & Deletions alone, on one phone, with paper players, and with players away."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.dreamscapes import (
    TITLE,
    correct,
    dock,
    end_mission,
    enlist,
    open_agent,
    own_rate,
    paper,
    region,
    roll,
    send,
    settle,
    sheet,
    use_real_dice,
)
from tests.support.browser import LAPTOP, PHONE, check_accessible, from_menu, tap

ZOOMED = {side: length // 2 for side, length in LAPTOP.items()}
MOST_MOVES = 600
DEBRIEF = "h1:has-text('Debrief')"
OBVIOUS = {
    "[role=alertdialog]": "[role=alertdialog] .primary",
    ".sheet": ".sheet :is(.pick, .chance, .primary)",
    ".cover": ".cover .primary",
    ".dock": ".dock .primary",
}
SETTLED = """async () => {
  await new Promise(requestAnimationFrame);
  if (document.querySelector('[role=alertdialog]')) return true;
  return !document.querySelector('[aria-busy], [aria-disabled], #app .loading');
}"""
WHERE = "(places) => places.find((place) => document.querySelector(place))"


def play_to_the_debrief(page, press):
    """Take the most obvious move, whatever the dice say. The clock ends every mission."""
    for _ in range(MOST_MOVES):
        deadline = time.monotonic() + 20
        while not page.evaluate(SETTLED):
            assert time.monotonic() < deadline, "The page stayed busy."
        if page.locator(DEBRIEF).count():
            return
        press(page, OBVIOUS[page.evaluate(WHERE, list(OBVIOUS))])
    pytest.fail("The mission never ended.")


def by_touch(page, selector):
    page.locator(selector).first.click()


def by_keyboard(page, selector):
    for _ in range(60):
        if page.evaluate("(it) => document.activeElement.matches(it)", selector):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {selector}.")


def test_one_person_plays_alone_by_keyboard_at_double_size(devices):
    page = devices.host(TITLE, "Robin", ZOOMED, how="Play alone")
    by_keyboard(page, ".recruiting .primary")
    expect(page.locator(".monitor")).to_be_visible()
    check_accessible(page)
    by_keyboard(page, ".start .primary")
    expect(paper(page)).to_contain_text("He could manage dead")
    check_accessible(page)
    play_to_the_debrief(page, by_keyboard)
    expect(page.locator(".trace circle").first).to_be_attached()
    check_accessible(page)


def test_two_people_and_a_stand_in_share_one_phone_with_no_gm(devices):
    page = devices.host(TITLE, "Ana", how="Play alone")
    enlist(page, "Mavis Tranter")
    tap(page, "Add a player on this device")
    page.get_by_label("Their name").fill("Bo")
    send(page, "Add them")
    for name in ("Bo", "Ana"):
        tap(page, "pass the device")
        tap(page, f"I am {name}")
        if name == "Bo":
            enlist(page, "Dov Rosen")
    tap(page, "Add a stand-in")
    expect(page.locator(".monitor")).to_have_count(3)
    tap(page, "Begin", exact=True)
    expect(page.get_by_role("list", name="The team's Heart Rates")).to_contain_text("Rosen 70")
    expect(page.locator(".team-strip li")).to_have_count(2)
    check_accessible(page)
    tap(dock(page), "More", exact=True)
    check_accessible(page)
    tap(sheet(page), "Ask the dream")
    page.get_by_label("A yes-or-no question").fill("Is it raining?")
    send(page, "Ask the dream")
    expect(paper(page)).to_contain_text("Ana asks the dream, “Is it raining?”")
    play_to_the_debrief(page, by_touch)
    expect(region(page, "Dov Rosen").get_by_role("img").first).to_be_visible()
    check_accessible(page)


def test_a_gm_on_a_phone_runs_agents_for_paper_players(devices, tmp_path):
    gm = devices.host(TITLE, "Gwen", PHONE)
    check_accessible(gm)
    tap(gm, "Run an agent for a paper player")
    send(gm, "Winston Mensah")
    open_agent(gm, "Winston Mensah")
    with gm.expect_download() as saving:
        tap(gm, "Save this agent")
    send(gm, "Close")
    saved = tmp_path / "agent.json"
    tap(gm, "Run an agent for a paper player")
    saved.write_text("Dear diary")
    gm.get_by_label("Load a saved one").set_input_files(saved)
    expect(sheet(gm)).to_contain_text("It is not a saved agent")
    twin = json.loads(saving.value.path().read_text()) | {"name": "Clive Mensah"}
    saved.write_text(json.dumps(twin, indent=2), encoding="utf-8-sig")
    gm.get_by_label("Load a saved one").set_input_files(saved)
    expect(gm.locator(".monitor").last).to_contain_text("Clive Mensah Security")
    tap(gm, "Begin", exact=True)
    use_real_dice(gm)
    check_accessible(gm)

    tap(dock(gm), "Call a roll")
    gm.get_by_role("radio", name="Winston Mensah").check()
    gm.get_by_role("radio", name="Careful").check()
    check_accessible(gm)
    send(gm, "Glitches save")
    tap(dock(gm), "Winston Mensah to roll")
    expect(dock(gm).get_by_role("button", name="Reckless")).to_have_count(0)
    settle(gm, [15, 16], "Careful")
    expect(gm.locator(".set").first).to_contain_text("Glitches save: success")
    check_accessible(gm)

    tap(dock(gm), "GM", exact=True)
    tap(dock(gm), "More", exact=True)
    check_accessible(gm)
    tap(sheet(gm), "Make up a foe")
    gm.get_by_label("Name", exact=True).fill("The Wardrobe")
    send(gm, "Make up a foe")
    tap(dock(gm), "Start the fight")
    for name in ("Winston", "Clive"):
        tap(dock(gm), name)
        tap(dock(gm), "Hold back")
    tap(dock(gm), "The foes act")
    expect(region(gm, "Foes")).to_contain_text("Fight: round 2")
    check_accessible(gm)

    tap(dock(gm), "GM", exact=True)
    tap(dock(gm), "Dice", exact=True)
    tap(sheet(gm), "Roll")
    expect(sheet(gm)).to_contain_text("The GM rolls in secret")
    send(gm, "Close")
    open_agent(gm, "Clive Mensah")
    tap(sheet(gm), "Shaken")
    expect(gm.get_by_role("button", name="Shaken", pressed=True)).to_be_visible()
    send(gm, "Close")
    tap(gm, "Notes", exact=True)
    gm.get_by_label("Only you will see this").fill("Clive owes the wardrobe a coat.")
    tap(gm, "Keep the note")
    expect(paper(gm).locator(".pencil")).to_have_text("Clive owes the wardrobe a coat.")
    check_accessible(gm)
    end_mission(gm, "The target was deleted")
    expect(paper(gm)).to_contain_text("every boat comes home")
    check_accessible(gm)


def test_standing_orders_answer_for_a_player_and_a_heart_can_be_heard(devices):
    gm = devices.host(TITLE, "Gwen", LAPTOP)
    ana = devices.join(gm, "Ana", LAPTOP, reduced_motion="no-preference")
    enlist(ana, "Winston Mensah")
    tap(gm, "Begin", exact=True)
    use_real_dice(ana)
    tap(dock(ana), "More", exact=True)
    tap(sheet(ana), "Standing orders")
    send(ana, "Keep every roll")
    correct(gm, "Winston Mensah", "Heart Rate", 118)
    expect(own_rate(ana)).to_have_text("118")
    roll(ana, "Save", [2], "Hacking.*Plain")
    expect(dock(ana)).to_contain_text("Hacking save: failure")
    expect(dock(ana).get_by_role("button", name="Reroll")).to_have_count(0)
    check_accessible(ana)

    beating = ana.locator(".rig > .monitor .ecg > span")
    expect(beating).to_have_css("animation-duration", "0.5s")
    expect(gm.locator(".ecg > span")).to_have_css("animation-name", "none")
    ana.evaluate(LISTEN)
    roll(ana, "Save", [10], "Normal Hazards.*Plain")
    expect(own_rate(ana)).to_have_text("130")
    expect(ana.locator("html")).not_to_have_attribute("data-beat", re.compile(""))
    from_menu(ana, "Sound is off")
    send(ana, "Close")
    correct(gm, "Winston Mensah", "Heart Rate", 150)
    expect(ana.locator("html")).to_have_attribute("data-beat", "400")
    end_mission(gm, "The mission was abandoned")
    expect(paper(ana)).to_contain_text("The mission was abandoned")


# Marks the page with the wait that was set for the next heartbeat, whenever a note is played.
LISTEN = """() => {
  const [start, wait] = [OscillatorNode.prototype.start, setTimeout];
  let latest;
  window.setTimeout = (action, ms) => wait(action, (latest = ms));
  OscillatorNode.prototype.start = function (at) {
    document.documentElement.dataset.beat = latest;
    start.call(this, at);
  };
}"""


def test_an_offer_that_the_screen_has_never_heard_of_is_still_a_button(devices):
    page = devices.host(TITLE, "Robin", how="Play alone")
    tap(page, "Begin", exact=True)
    expect(own_rate(page)).to_be_visible()
    page.add_init_script("""{
      const parse = JSON.parse;
      JSON.parse = (text) => {
        const read = parse(text);
        read?.snapshot?.offers.push({ id: "x", kind: "x", label: "Whistle", fields: [] });
        return read;
      };
    }""")
    page.reload()
    expect(dock(page).get_by_role("button", name="Whistle")).to_be_visible()
