"""Seats outlive addresses and devices."""

import pytest
from playwright.sync_api import expect

from tests.browser.tears import TITLE, begin, gather
from tests.support.browser import NAME, check_accessible, from_menu, keep_words, tap
from tests.support.process import Server

MOVED = "moved.test"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--allow-host", NAME, "--allow-host", MOVED) as server:
        yield server


def invite_of(host):
    return host.get_by_label("Invite link").input_value()


def secrets(page):
    """What the server tells this browser alone."""
    path = "/api/tables/" + page.url.rpartition("/")[2]
    view = page.evaluate("path => fetch(path).then(reply => reply.json())", path)["view"]
    return view["you"], view["private"]["card"]


def type_words(page, words):
    page.get_by_label("Your return words").fill(words)
    tap(page, "Open my seat")


def test_the_address_changes_and_everyone_is_back_with_their_secrets(devices):
    pages = gather(devices)
    invite = invite_of(pages[0]).replace(NAME, MOVED)
    before = list(map(secrets, begin(pages)))
    assert all(card for _, card in before)
    for page in pages:
        page.goto(invite)
        expect(page.get_by_text("This game has begun")).to_be_visible()
    check_accessible(pages[0])
    type_words(pages[0], "fox fox fox fox fox")
    expect(pages[0].get_by_text("not the return words of any seat")).to_be_visible()
    for page, name in zip(pages, ("Ana", "Bo"), strict=False):
        type_words(page, devices.words[name].capitalize())
        expect(page.locator(".signal.live")).to_be_visible()

    ana, bo, cy = pages
    tap(cy, "I am Cy")
    number = cy.locator(".to-keep.number").inner_text()
    check_accessible(cy)
    cy.reload()
    for page in (ana, bo):
        expect(page.locator(".question")).to_contain_text(number)
        tap(page, "Agree", exact=True)
    assert keep_words(cy) != devices.words["Cy"]
    assert list(map(secrets, pages)) == before


def test_someone_who_sat_down_in_a_chat_app_comes_back_in_their_own_browser(devices):
    ana, _ = gather(devices, ["Ana", "Bo"])
    browser = devices.open(invite_of(ana))
    tap(browser, "I already have a seat")
    type_words(browser, devices.words["Bo"])
    expect(browser.locator(".seats")).to_contain_text("Bo you")
    from_menu(browser, "Your return words")
    expect(browser.locator(".to-keep")).to_have_text(devices.words["Bo"])
    check_accessible(browser)


def test_a_seat_that_has_no_words_is_asked_to_get_them(devices):
    page = devices.open()
    making = {"game": "tears-in-rain", "name": "Ana", "remember": True}
    script = """body => fetch("api/tables", {method: "POST", body: JSON.stringify(body),
        headers: {"Content-Type": "application/json"}}).then(reply => reply.json())"""
    address = f"{devices.url}t/{page.evaluate(script, making)['table']}"
    page.goto(address)
    tap(page, "Get your return words")
    type_words(other := devices.open(address), keep_words(page))
    expect(other.locator(".seats")).to_contain_text("Ana you")


def test_a_used_link_still_leads_to_the_seat_on_the_device_that_holds_it(devices):
    (ana,) = gather(devices, ["Ana"])
    from_menu(ana, "Move to another device")
    link = ana.get_by_label("Seat link").input_value()
    laptop = devices.open()
    for _ in range(2):
        laptop.goto(devices.url)
        laptop.goto(link)
        tap(laptop, "Open my seat here")
        expect(laptop.locator(".seats")).to_contain_text("Ana you")
    tap(stranger := devices.open(link), "Open my seat here")
    expect(stranger.get_by_text("This link has been used")).to_be_visible()


def test_leaving_says_so_and_forgetting_drops_only_one_seat_of_a_shared_phone(devices):
    ana, bo = gather(devices, ["Ana", "Bo"])
    from_menu(bo, "Leave the table")
    tap(bo.get_by_role("dialog", name="Leave the table"), "Leave the table")
    expect(bo.get_by_role("heading", name="You have left the table")).to_be_visible()
    tap(ana, "Add a player on this device")
    ana.get_by_label("Their name").fill("Cy")
    tap(ana, "Add them")
    expect(ana.locator(".seats")).to_contain_text("Cy")
    from_menu(ana, "Forget this seat")
    tap(ana.get_by_role("dialog", name="Forget this seat"), "Forget this seat")
    expect(ana.locator(".seats")).to_contain_text("Cy you")


def test_the_front_page_tells_tables_apart(devices):
    ana, *_ = pages = gather(devices)
    from_menu(ana, "Name the table")
    ana.get_by_label("The table's name").fill("Tuesdays")
    tap(ana.get_by_role("dialog"), "Name the table")
    begin(pages)
    ana.goto(devices.url)
    listed = ana.get_by_role("link", name="Tuesdays")
    for fact in (TITLE, "Ana, Bo and Cy", "Last played", "Waiting for Bo"):
        expect(listed).to_contain_text(fact)
    check_accessible(ana)


def test_turning_to_ones_words_withdraws_the_request_for_the_seat(devices):
    ana = devices.host(TITLE, "Ana")
    bo = devices.join(ana, "Bo")
    bo.context.clear_cookies()
    bo.goto("about:blank")
    bo.goto(invite_of(ana))
    tap(bo, "I already have a seat here")
    tap(bo, "I am Bo")
    expect(ana.locator(".question")).to_be_visible()
    tap(bo, "Use my return words instead")
    type_words(bo, devices.words["Bo"])
    expect(bo.locator(".signal.live")).to_be_visible()
    expect(ana.locator(".question")).to_have_count(0)
