"""Whole games of Tears in Rain in three browsers, on plain HTTP."""

from playwright.sync_api import expect

from tests.browser.tears import begin, expect_altar, gather, scene
from tests.support.browser import LAPTOP, check_accessible, go_ahead, tap


def test_three_phones_play_to_death_through_a_reload_and_a_restart(devices, server):
    pages = ana, bo, cy = gather(devices)
    assert ana.evaluate("isSecureContext") is False
    check_accessible(ana)
    tap(ana, "Light the candles")
    bo.get_by_label("the one you ruined").check()
    check_accessible(bo)
    for page in pages:
        tap(page, "Write it on my card")
    expect(ana.get_by_role("heading", name="You are the crewmember")).to_be_visible()
    expect(cy.get_by_role("heading", name="You are the witness")).to_be_visible()

    bo.get_by_label("birds", exact=True).check()
    bo.get_by_label("the rain stopped").check()
    check_accessible(bo)
    tap(bo, "Begin the scene")
    expect(cy.locator(".prompts")).to_have_text("birdsthe rain stopped")
    bo.reload()
    tap(bo, "Negative")
    expect(cy.locator(".framing s")).to_have_text(["birds", "the rain stopped"])
    scene(pages, 2, "Negative", candle=True)
    scene(pages, 3, "Negative")
    expect_altar(ana, 2, 9)

    server.kill()
    expect(bo.get_by_text("Reconnecting")).to_be_visible()
    tap(bo, "Begin the scene")
    server.start()
    tap(bo, "Negative")
    tap(ana, "Put out the candle")
    scene(pages, 5, "Negative")
    expect(bo.locator(".narration")).to_contain_text("There is no light.")
    check_accessible(bo)
    tap(bo, "Put out the candle")

    expect(bo.get_by_text("Say nothing for a while.")).to_be_visible()
    expect(bo.get_by_role("button", name="Reveal")).to_be_hidden()
    check_accessible(bo)
    for page in pages:
        tap(page, "Break the silence")
        expect(page.get_by_role("heading", name="Death")).to_be_visible()
        expect_altar(page, 0, 15)
    tap(bo, "Reveal your card")
    go_ahead(bo)
    bo.get_by_label("Last words").fill("I kept the key.")
    tap(bo, "Say last words")
    expect(ana.locator(".laid .index-card")).to_have_text(
        ["face down", "the one you ruined", "face down"]
    )
    expect(ana.locator(".laid")).to_contain_text("I kept the key.")
    check_accessible(ana)
    with ana.expect_download() as saved:
        tap(ana, "Markdown")
    assert "I kept the key" in saved.value.path().read_text(encoding="utf-8")


def test_three_laptops_play_to_slumber_through_a_reload_and_a_restart(devices, server):
    pages = begin(gather(devices, size=LAPTOP))
    for number in range(1, 10):
        scene(pages, number, "Positive", candle=number == 5)
        if number == 3:
            expect_altar(pages[2], 3, 3)
            pages[2].reload()
        if number == 6:
            server.stop()
            server.start()
    for page in pages:
        tap(page, "Break the silence")
        expect(page.get_by_role("heading", name="Slumber")).to_be_visible()
        expect_altar(page, 2, 9)
    check_accessible(pages[0])


def test_a_card_shows_only_while_it_is_held_or_turned_up(devices):
    (ana,) = gather(devices, ["Ana"])
    ana.get_by_text("Choose your secret card early").click()
    ana.get_by_label("the one you hurt").check()
    tap(ana, "Write it on my card")
    card = ana.locator("button.index-card")
    card.hover()
    assert "the one you hurt" not in ana.content()
    ana.mouse.down()
    expect(card).to_have_text("the one you hurt")
    ana.mouse.up()
    expect(card).to_have_text("Your card. Hold to peek.")
    tap(ana, "Leave it face up")
    expect(card).to_have_text("the one you hurt")


def press(page, name):
    """Tab to a button and press it."""
    target = page.get_by_role("button", name=name)
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("button => button === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def test_alone_by_keyboard_with_one_short_announcement_for_each_event(devices):
    page = devices.open()
    press(page, "Try it now")
    check_accessible(page)
    press(page, "Begin")
    expect(page.locator(".opening")).to_contain_text("?")
    check_accessible(page)
    for number in range(1, 6):
        expect(page.get_by_text(f"Scene {number} of 9")).to_be_visible()
        press(page, "Negative")
        if number in (2, 4, 5):
            press(page, "Put out the candle")
    press(page, "Break the silence")
    expect(page.locator(".laid li")).to_have_count(3)
    for turned, visitor in enumerate(page.locator(".laid .tag").all_text_contents(), 1):
        press(page, f"Turn over the card {visitor}")
        go_ahead(page)
        expect(page.locator(".laid .index-card.face")).to_have_count(turned)
    said = page.get_by_role("log").locator("p").all_text_contents()
    assert sum("15 in all" in line for line in said) == 1
    assert sum("puts out the third candle" in line for line in said) == 1
    assert max(map(len, said)) <= 160
