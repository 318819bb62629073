"""The exchange with a stand-in, and the Tears screen where there is little room."""

import pytest
from playwright.sync_api import expect

from tests.browser.tears import TITLE, begin, gather
from tests.support.browser import TV, check_accessible, go_ahead, public_links, tap


def test_an_exchange_is_answered_remembered_and_gathered_up(devices):
    page = devices.host(TITLE, "Ana", how="Play alone")
    page.get_by_label("Your answer").fill("I was afraid.")
    page.get_by_label("Their name").fill("Marisol")
    check_accessible(page)
    tap(page, "Owning it")
    expect(page.locator(".reply")).to_contain_text("Marisol")
    expect(page.locator(".reply")).to_be_in_viewport()
    for number in range(1, 6):
        expect(page.get_by_text(f"Scene {number} of 9")).to_be_visible()
        if number == 4:
            expect(page.locator(".opening")).to_contain_text("“I was afraid.”")
            page.locator(".doings button").first.click()
            expect(page.locator(".decided")).to_be_visible()
        tap(page, "Negative")
        if number in (2, 4, 5):
            tap(page, "Put out the candle")
    tap(page, "Break the silence")
    expect(page.locator("main .gathering")).to_contain_text("Marisol")
    page.get_by_label("Who do you think it was?").first.select_option(index=1)
    page.get_by_role("button", name="Turn over the card").first.click()
    go_ahead(page)
    expect(page.locator(".laid")).to_contain_text("Taken for the one you loved")
    page.get_by_role("link", name="Dream again").click()
    tap(page.get_by_role("region", name=TITLE), "Play alone")
    with page.expect_request(lambda sent: '"start"' in (sent.post_data or "")) as start:
        page.get_by_label("Your name").press("Enter")
    assert len(start.value.post_data_json["values"]["met"].split()) == 3


IN_VIEW = """() => {
  const [main, dock] = ["main", ".dock"].map((each) => document.querySelector(each));
  return [main.scrollTop, main.scrollTop + main.clientHeight - (dock?.clientHeight ?? 0)];
}"""


@pytest.mark.parametrize(
    ("width", "height", "text"), [(320, 568, 16), (740, 340, 16), (360, 740, 32)]
)
def test_the_next_step_is_in_view_and_the_story_has_room(devices, width, height, text):
    page = devices.host(TITLE, "Ana", {"width": width, "height": height}, how="Play alone")
    page.evaluate(f"document.documentElement.style.fontSize = '{text}px'")
    pointer = page.get_by_role("button", name="Read on")
    expect(pointer).to_be_in_viewport()
    read_to = 0
    while pointer.count():
        top, foot = page.evaluate(IN_VIEW)
        assert top <= read_to < foot
        read_to = foot
        box = pointer.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.locator(".tap-guard").wait_for(state="detached")
    assert page.evaluate(IN_VIEW)[0] <= read_to
    expect(page.get_by_label("Your answer")).to_be_in_viewport()
    tap(page, "Asking")
    expect(page.locator(".reply")).to_be_in_viewport()
    expect(page.locator(".efforts")).to_be_in_viewport(ratio=1)
    room = page.locator(".dock").bounding_box()["y"] - page.locator("main").bounding_box()["y"]
    assert room > height / 3
    assert page.evaluate(
        "(main => main.scrollWidth <= main.clientWidth)(document.querySelector('main'))"
    )


def test_the_display_has_room_for_five_cards_and_their_last_words(devices):
    pages = gather(devices, ("Ana", "Bo", "Cy", "Di", "Ed"))
    display = devices.open(public_links(pages[0])[-1], TV)
    begin(pages)
    for number in range(1, 10):
        tap(pages[number % 5], "Begin the scene")
        tap(pages[number % 5].locator(".efforts"), "Negative")
        if number in (3, 6, 9):
            tap(pages[(number - 1) % 5], "Put out the candle")
    tap(pages[4], "Break the silence")
    pages[4].get_by_label("Last words").fill("I should have come home while it was light. " * 6)
    tap(pages[4], "Say last words")
    expect(display.locator(".last-words")).to_be_in_viewport(ratio=1)
    expect(display.locator(".laid li").nth(4)).to_be_in_viewport(ratio=1)


def test_a_page_scrolled_to_its_end_stays_still_when_the_pointer_goes(devices):
    page = devices.host(TITLE, "Ana", {"width": 360, "height": 640}, how="Play alone")
    pointer = page.get_by_role("button", name="Read on")
    expect(pointer).to_be_in_viewport()
    page.evaluate("document.fonts.ready")
    main = page.locator("main")
    end = main.evaluate("(main) => (main.scrollTo(0, main.scrollHeight), main.scrollTop)")
    expect(pointer).to_have_count(0)
    assert main.evaluate("(main) => main.scrollTop") == end
