"""Showing a picture from a phone, and links in talk."""

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, TV, check_accessible, from_menu, public_links, tap
from tests.support.pictures import photograph


def test_a_photograph_reaches_phones_and_the_display_and_can_be_taken_back(devices):
    ana = devices.host("Tears in Rain", "Ana")
    bo = devices.join(ana, "Bo", LAPTOP)
    display = devices.open(public_links(ana)[1], TV)
    from_menu(ana, "Show a picture")
    file = {"name": "hall.jpg", "mimeType": "image/jpeg", "buffer": b"Not one."}
    ana.get_by_label("Choose a picture").set_input_files(file)
    expect(ana.get_by_text("not a JPEG")).to_be_visible()
    ana.get_by_label("Choose a picture").set_input_files({**file, "buffer": photograph()})
    ana.get_by_label("What it shows").fill("A long hall")
    check_accessible(ana)
    tap(ana, "Show it", exact=True)
    for page in (ana, bo, display):
        expect(page.locator("main").get_by_alt_text("A long hall")).to_have_js_property(
            "naturalHeight", 1600
        )
    check_accessible(bo)
    from_menu(ana, "Take back a picture")
    tap(ana.get_by_role("dialog"), "Take back a picture")
    for page in (bo, display):
        expect(page.get_by_alt_text("A long hall")).to_have_count(0)


def test_only_honest_web_addresses_become_links(devices):
    ana = devices.host("Tears in Rain", "Ana", LAPTOP)
    said = "(See https://a.test/x_(y).) javascript:alert(1) http://a.test@b.test/ http://а.test/"
    ana.get_by_label("Write in the journal").fill(said)
    tap(ana, "Send", exact=True)
    words = ana.locator(".line.spoken .words")
    expect(words).to_have_text(said)
    expect(words.locator("a")).to_have_attribute("href", "https://a.test/x_(y)")
    expect(words.locator("a")).to_have_attribute("rel", "noopener noreferrer nofollow")
