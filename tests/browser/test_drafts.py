"""Nothing typed is lost: drafts, and moves made while offline."""

import re

from playwright.sync_api import expect

from tests.browser.tears import TITLE, begin, gather, scene
from tests.support.browser import LAPTOP, check_accessible, from_menu, tap

WORDS = "The lamp is still on.\nNobody has come."


def journal_box(page):
    return page.get_by_label("Write in the journal")


def opening(page):
    return page.locator(".framing textarea")


def write_opening(page):
    page.locator(".framing details:has(textarea) > summary").click()
    opening(page).fill(WORDS)


def restart(devices, page):
    """The same browser, started again: its cookies and local storage, but no tab's own."""
    url, state = page.url, page.context.storage_state()
    page.context.close()
    return devices.open(url, LAPTOP, storage_state=state)


def cut_off(page):
    """From now on nothing that this page sends arrives, until the returned list is emptied."""
    down = []

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: down or server.send(frame))

    page.route_web_socket(re.compile("/live"), relay)
    page.reload()
    expect(page.locator(".signal.live")).to_be_visible()
    down.append(True)
    return down


def test_words_and_picks_outlast_a_reload_a_pause_an_undo_and_a_restart(devices):
    ana, bo, _ = pages = begin(gather(devices, size=LAPTOP))
    scene(pages, 1, "Positive")
    cy = pages[2]
    cy.locator(".framing input[name=trigger]:enabled").nth(2).check()
    trigger = cy.locator(".framing input[name=trigger]:checked").input_value()
    write_opening(cy)
    cy.get_by_label("How to say it").select_option(label="Whisper to Ana")
    journal_box(cy).fill("between us")

    def all_there(page):
        expect(opening(page)).to_be_visible()
        expect(opening(page)).to_have_value(WORDS)
        expect(page.locator(".framing input[name=trigger]:checked")).to_have_value(trigger)
        expect(journal_box(page)).to_have_value("between us")
        expect(page.locator(".composer option:checked")).to_have_text("Whisper to Ana")

    cy.reload()
    all_there(cy)
    tap(ana, "Pause")
    tap(cy, "Resume")
    all_there(cy)
    tap(bo.locator(".journal"), "Undo")
    expect(opening(cy)).to_have_count(0)
    tap(bo.locator(".efforts"), "Positive")
    all_there(cy)
    cy = restart(devices, cy)
    all_there(cy)
    tap(cy, "Begin the scene")
    tap(cy, "Send", exact=True)
    expect(ana.locator(".lines")).to_contain_text("between us")
    expect(cy.get_by_text("Not sent yet")).to_have_count(0)
    cy.reload()
    expect(journal_box(cy)).to_have_value("")


def test_an_undone_verdict_gives_the_answer_back_and_erasing_clears_it(devices):
    page = devices.host(TITLE, "Ana", LAPTOP, how="Play alone")
    answer = page.get_by_label("Your answer")
    answer.fill(WORDS)
    tap(page.locator(".efforts"), "Positive")
    expect(page.locator(".lines")).to_contain_text("Nobody has come")
    tap(page.locator(".journal"), "Undo")
    expect(answer).to_have_value(WORDS)
    journal_box(page).fill("Nobody has read this")
    from_menu(page, "Erase everything you wrote")
    tap(page.get_by_role("dialog", name="Erase everything"), "Erase everything")
    expect(journal_box(page)).to_have_value("")
    expect(answer).to_have_value("")
    assert "Nobody has" not in page.evaluate("JSON.stringify(localStorage)")


def test_on_a_shared_phone_a_draft_and_a_safety_request_stay_with_their_seat(devices):
    (phone,) = gather(devices, ["Ana"], LAPTOP)
    tap(phone, "Add a player on this device")
    phone.get_by_label("Their name").fill("Bo")
    phone.keyboard.press("Escape")
    tap(phone, "Add a player on this device")
    expect(phone.get_by_label("Their name")).to_have_value("Bo")
    tap(phone, "Add them")
    expect(phone.locator(".seats")).to_contain_text("Bo")
    phone.reload()
    journal_box(phone).fill("Only mine")
    tap(phone, "Pause")
    phone.get_by_label("Subject").fill("drowning")
    phone.keyboard.press("Enter")
    expect(phone.locator(".paused .boundaries")).to_contain_text("drowning")
    expect(phone.get_by_label("Subject")).to_have_value("")
    assert "Nobody is told who asked" not in phone.content()
    for name, draft in (("Bo", ""), ("Ana", "Only mine")):
        tap(phone, "pass the device")
        tap(phone, f"I am {name}")
        expect(phone.locator(".pass")).to_contain_text(name)
        expect(journal_box(phone)).to_have_value(draft)


def test_a_move_made_offline_arrives_after_a_restart_or_comes_back(devices):
    ana, bo, _ = begin(gather(devices, size=LAPTOP))
    cut_off(bo)
    journal_box(bo).fill("Can you hear me?")
    tap(bo, "Send", exact=True)
    write_opening(bo)
    tap(bo, "Begin the scene")
    tap(ana, "Pause")
    expect(ana.get_by_role("heading", name="Paused")).to_be_visible()
    bo = restart(devices, bo)
    expect(ana.locator(".lines li").filter(has_text="Can you hear me?")).to_have_count(1)
    returned = bo.locator(".returned")
    expect(returned).to_contain_text("“Begin the scene” was not sent. The game is paused.")
    expect(returned).to_contain_text(WORDS)
    check_accessible(bo)
    tap(ana, "Resume")
    expect(opening(bo)).to_have_value(WORDS)
    tap(bo, "OK", exact=True)
    expect(returned).to_have_count(0)


def test_a_move_made_offline_comes_back_when_its_seat_is_handed_over(devices):
    ana, bo = begin(gather(devices, ("Ana", "Bo")))
    cut_off(bo)
    write_opening(bo)
    tap(bo, "Begin the scene")
    state = bo.context.storage_state()
    bo.context.close()
    from_menu(ana, "Hand over an absent player's seat")
    tap(ana.get_by_role("dialog"), "Hand over")
    expect(ana.locator(".asks")).to_be_visible()
    bo = devices.open(ana.url, storage_state=state)
    returned = bo.locator(".returned")
    expect(returned).to_contain_text("was not sent. The moment for this has passed.")
    expect(returned).to_contain_text(WORDS)
    expect(bo.get_by_role("button", name="Take your seat back")).to_be_in_viewport(ratio=1)
    tap(bo, "Menu", exact=True)
    bo.locator(".sheet").evaluate("(sheet) => sheet.scrollTo(0, sheet.scrollHeight)")
    expect(returned).not_to_be_in_viewport()


def test_enter_sends_only_where_that_is_what_it_means(devices):
    (laptop,) = gather(devices, ["Ana"], LAPTOP)
    journal_box(laptop).fill("ありがとう")
    journal_box(laptop).dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(journal_box(laptop)).to_have_value("ありがとう")
    laptop.keyboard.press("Enter")
    expect(laptop.locator(".lines li").last).to_contain_text("ありがとう")
    phone = devices.join(laptop, "Bo", has_touch=True, is_mobile=True)
    tap(phone.locator(".ticker"), "Journal")
    expect(journal_box(phone)).to_be_visible()
    journal_box(phone).press_sequentially("One\nTwo")
    expect(journal_box(phone)).to_have_value("One\nTwo")
    tap(phone, "Send", exact=True)
    expect(laptop.locator(".lines li").last).to_contain_text("One\nTwo")
