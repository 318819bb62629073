"""Tears in Rain in one room, on one phone, over days, and one player short."""

import re

from playwright.sync_api import expect

from tests.browser.tears import begin, choose_option, expect_altar, gather, scene, to_death
from tests.support.browser import TV, check_accessible, from_menu, go_ahead, public_links, tap

COUNT_NOTES = """
window.notes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
  notes.push(this.frequency.value);
  start.call(this, when);
};
"""


def test_one_room_with_a_display_a_watcher_and_phones_for_candles(devices):
    pages = ana, bo, _ = gather(devices)
    choose_option(ana, "Each phone is a candle")
    watching, showing = public_links(ana)
    display, watcher = devices.open(showing, TV), devices.open(watching)
    begin(pages)
    expect(watcher.get_by_role("button")).to_contain_text(["Pause", "Menu", "Journal"])
    tap(watcher, "Pause")
    expect(display.get_by_role("heading", name="Paused")).to_be_visible()
    tap(bo, "Resume")
    scene(pages, 1, "Negative")
    scene(pages, 2, "Negative", candle=True)
    for page, lit in zip(pages, ("0", "3", "3"), strict=True):
        expect(page.locator(".candle")).to_have_count(1)
        expect(page.locator(".light")).to_have_attribute("data-strength", lit)
    expect(display.get_by_role("heading", name="Cy dreams. Ana appears.")).to_be_visible()
    for page in (display, watcher, ana):
        check_accessible(page)
    to_death(pages, first=3)
    expect_altar(display, 0, 15)
    expect(display.locator("button, a, input, select, textarea, summary")).to_have_count(0)
    assert "the one you" not in display.content() + watcher.content()


def test_one_phone_is_passed_round_behind_a_cover_with_real_candles(devices):
    (phone,) = gather(devices, ["Ana"])
    choose_option(phone, "Real candles")
    for name in ("Bo", "Cy"):
        tap(phone, "Add a player on this device")
        phone.get_by_label("Their name").fill(name)
        tap(phone, "Add them")
        expect(phone.locator(".seats")).to_contain_text(name)
    tap(phone, "Light the candles")
    check_accessible(phone)

    def pass_to(name):
        expect(phone.get_by_role("heading", name=f"Pass the device to {name}")).to_be_visible()
        assert "the one you" not in phone.content()
        tap(phone, f"I am {name}")

    names = ["Ana", "Bo", "Cy"]
    for number in range(1, 6):
        pass_to(names[number % 3])
        if number <= 3:
            tap(phone, "Write it on my card")
        tap(phone, "Leave it face up")
        tap(phone, "Begin the scene")
        tap(phone, "Negative")
        if number in (2, 4, 5):
            pass_to(names[(number - 1) % 3])
            expect(phone.get_by_text("Blow out a real candle")).to_be_visible()
            tap(phone, "Put out the candle")
    tap(phone, "Break the silence")
    tap(phone, "I am Bo")
    tap(phone, "Reveal your card")
    go_ahead(phone)
    tap(phone, "pass the device")
    tap(phone, "I am Cy")
    tap(phone, "Reveal your card")
    go_ahead(phone)
    expect(phone.locator(".laid .index-card.face")).to_have_count(2)


def test_over_days_with_a_recap_one_chime_and_a_stand_in_for_the_absent(devices):
    pages = ana, bo, cy = gather(devices)
    cy.add_init_script(COUNT_NOTES)
    cy.reload()
    from_menu(cy, "Sound is off")
    tap(cy, "Close")
    begin(pages)
    expect(cy).to_have_title("Tears in Rain")
    scene(pages, 1, "Negative")
    expect(cy).to_have_title(re.compile("Your turn"))
    table = bo.url
    bo.goto("about:blank")
    tap(cy, "Begin the scene")
    tap(cy, "Negative")
    expect(cy).to_have_title("Tears in Rain")
    assert cy.evaluate("notes").count(660) == 1

    from_menu(ana, "Hand over an absent player's seat")
    ana.get_by_role("radio", name="Bo").check()
    tap(ana.get_by_role("dialog"), "Hand over")
    tap(cy, "Agree")
    tap(cy, "Put out the candle")
    scene(pages, 3, "Negative")
    tap(ana, "Negative")
    tap(ana, "Put out the candle")

    bo.clock.set_system_time("2100-01-01")
    bo.goto(table)
    expect(bo.locator(".recap")).to_contain_text("Ana puts out the second candle.")
    expect(bo.locator(".recap")).to_contain_text("Waiting for Cy.")
    check_accessible(bo)
    tap(bo, "Carry on")
    tap(bo, "Take your seat back")
    expect(bo.get_by_role("heading", name="You are the crewmember")).to_be_visible()
    to_death(pages, first=5)
    expect_altar(bo, 0, 15)


def test_one_short(devices):
    ana, bo = gather(devices, ["Ana", "Bo"])
    tap(ana, "Add a stand-in")
    expect(ana.locator(".seats li")).to_have_count(3)
    tap(ana, "Light the candles")
    for page in (ana, bo):
        tap(page, "Write it on my card")
    scene([ana, bo, None], 1, "Negative")
    expect(bo.locator(".opening")).to_contain_text("?")
    tap(bo, "Negative")
    tap(bo, "Put out the candle")
    tap(ana, "Begin the scene")
    expect(ana.locator(".answered .tag")).to_have_text("Wren")
    tap(ana, "Negative")
    scene([ana, bo, None], 4, "Negative", candle=True)
    tap(bo, "Negative")
    tap(bo, "Put out the candle")
    expect_altar(ana, 0, 15)
