"""The frame leaves room for the story, and keeps the next step in view."""

from playwright.sync_api import expect

from tests.browser.tears import gather
from tests.support.browser import tap

SCREENS = [(320, 568, "100%"), (740, 340, "100%"), (360, 740, "200%"), (320, 568, "200%")]
LINES_OF_STORY = """(step) => {
  const top = (selector) => step.closest(selector).getBoundingClientRect().top;
  return (top(".dock") - top("main")) / parseFloat(getComputedStyle(document.body).lineHeight);
}"""


def check_room(page, next_step):
    for width, height, text in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text)
        page.wait_for_function(
            "() => document.querySelector('.table').offsetHeight === innerHeight"
        )
        for name in (next_step, "Pause", "Menu"):
            expect(page.get_by_role("button", name=name).first).to_be_in_viewport(ratio=0.99)
        step = page.get_by_role("button", name=next_step).first
        assert step.evaluate(LINES_OF_STORY) >= 4, (width, height, text)


def test_on_a_small_screen_or_with_large_text(devices):
    ana, bo = gather(devices, ["Ana", "Bo"])
    check_room(ana, "Light the candles")
    tap(ana, "Light the candles")
    tap(bo, "Write it on my card")
    tap(bo, "Begin the scene")
    check_room(bo, "Negative")
