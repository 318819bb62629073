"""Old phones, blocked storage, a screen that stays on, the keyboard, and a translated page."""

import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tears import TITLE, gather
from tests.support.browser import LAPTOP, PHONE, from_menu, keep_words, tap

CHECK = Path(__file__).parents[2] / "scripts" / "check_browsers.js"
AS_IOS_15 = """
  for (const name of ["DecompressionStream", "structuredClone", "reportError", "HTMLDialogElement"])
    delete window[name];
  delete AbortSignal.timeout;
  delete HTMLFormElement.prototype.requestSubmit;
  delete SubmitEvent.prototype.submitter;
  for (const name of ["at", "findLast", "toSorted"]) delete Array.prototype[name];
  window.FormData = class extends FormData { constructor(form) { super(form); } };
"""
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const font = document.createElement("font");
    font.textContent = `«${text.data}»`;
    text.replaceWith(font);
  }
}"""
AWAKE = "() => document.querySelector('video')?.paused === false"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.mark.skipif(not shutil.which("node"), reason="There is no Node on PATH.")
@pytest.mark.parametrize(
    ("name", "lacked"),
    [
        (
            "new.js",
            {
                "new FormData(a,b)": "FormData's submitter",
                "new CompressionStream(a)": "CompressionStream",
                "AbortSignal.timeout(1)": "AbortSignal.timeout",
                "a.showModal()": "showModal",
                "a.toSorted()": "toSorted",
                "structuredClone(a)": "structuredClone",
            },
        ),
        (
            "new.css",
            {
                "a:has(b){top:0}": ":has",
                "a{height:9dvh}": "dvh",
                "a{color:color-mix(in srgb,red,tan)}": "color-mix()",
                "@container (min-width:1px){a{top:0}}": "@container",
            },
        ),
    ],
)
def test_the_check_names_what_old_browsers_lack(tmp_path, name, lacked):
    (tmp_path / name).write_text("\n".join(lacked))
    ran = subprocess.run(["node", CHECK, tmp_path / name], capture_output=True, text=True)
    assert ran.returncode == 1
    assert {line.split(" lacks ")[1] for line in ran.stderr.splitlines()} == set(lacked.values())


def test_the_button_pressed_counts_without_the_newer_apis(devices):
    page = devices.open(size=LAPTOP)
    page.context.add_init_script(AS_IOS_15)
    page.reload()
    tap(page.get_by_role("region", name=TITLE), "Play alone")
    tap(page, "Begin", exact=True)
    tap(page.locator(".efforts"), "Negative")
    expect(page.locator(".lines")).to_contain_text("3 beads")
    page.get_by_label("Write in the journal").fill("Still here")
    page.keyboard.press("Enter")
    expect(page.locator(".lines li").last).to_contain_text("Still here")
    policy = page.reload().headers["content-security-policy"]
    assert f" ws{devices.url.removeprefix('http').rstrip('/')} " in policy


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("Object.defineProperty(navigator, 'userAgent', {value: 'Chrome/99.0'})", "too old"),
        ("CSS.supports = () => false", "too old"),
        ("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})", "site data"),
    ],
)
def test_a_browser_that_cannot_play_is_told_why(devices, script, told):
    page = devices.open()
    page.context.add_init_script(script)
    page.reload(wait_until="commit")
    expect(page.get_by_text(told)).to_be_visible()
    expect(page.locator("#app")).to_be_hidden()


def test_on_plain_http_a_video_keeps_the_screen_on_during_play(devices):
    page = devices.host(TITLE, "Ana", how="Play alone")
    assert page.evaluate("'wakeLock' in navigator") is False
    page.wait_for_function(AWAKE)
    page.wait_for_function("() => document.querySelector('video').videoWidth > 0")
    assert page.locator("video").bounding_box() == {"x": 0, "y": 0, **PHONE}
    page.evaluate(HIDE, True)
    assert not page.evaluate(AWAKE)
    page.evaluate(HIDE, False)
    page.wait_for_function(AWAKE)
    # A ping draws the page, but is not play.
    began = page.evaluate("Date.now()") / 1000
    for minutes, awake in ((10, True), (50, False)):
        page.clock.set_system_time(began + minutes * 60)
        for name in ("offline", "online"):
            page.evaluate("(name) => dispatchEvent(new Event(name))", name)
        page.wait_for_function(f"() => ({AWAKE})() === {str(awake).lower()}")
    tap(page, "Menu", exact=True)
    page.wait_for_function(AWAKE)


def test_the_wake_lock_is_held_only_during_play(devices, server):
    devices.url = f"http://127.0.0.1:{server.port}/"
    page = devices.open()
    page.context.add_init_script("""
      window.held = 0;
      navigator.wakeLock.request = async () => (held++, { release: () => held-- });
    """)
    page.reload()
    tap(page.get_by_role("region", name=TITLE), "Host a table")
    page.get_by_label("Your name").fill("Ana")
    tap(page, "Make the table")
    keep_words(page)
    tap(page, "Add a stand-in")
    expect(page.locator(".seats li")).to_have_count(2)
    assert page.evaluate("held") == 0
    tap(page, "Light the candles")
    page.wait_for_function("() => held === 1")
    page.evaluate(HIDE, True)
    page.wait_for_function("() => held === 0")
    page.evaluate(HIDE, False)
    page.wait_for_function("() => held === 1")
    other = page.context.new_page()
    other.goto(page.url)
    from_menu(other, "Delete the table")
    tap(other.get_by_role("dialog", name="Delete the table"), "Delete the table")
    page.wait_for_function("() => held === 0")
    other.wait_for_url(devices.url)


def test_a_keyboard_laid_over_the_page_does_not_hide_the_box(devices):
    (page,) = gather(devices, ["Ana"])

    def type_in(label):
        box = page.get_by_label(label, exact=True)
        box.focus()
        for height in (PHONE["height"], 300):
            page.evaluate(
                """(value) => {
                  Object.defineProperty(visualViewport, "height", { value, configurable: true });
                  visualViewport.dispatchEvent(new Event("resize"));
                }""",
                height,
            )
        place = box.bounding_box()
        assert 0 <= place["y"] <= 301 - place["height"]

    tap(page.locator(".ticker"), "Journal")
    type_in("Write in the journal")
    from_menu(page, "Change your name")
    type_in("Name")


def test_a_browsers_own_translation_holds(devices):
    ana, bo = gather(devices, ["Ana", "Bo"], LAPTOP)
    expect(ana.locator(".seats li")).to_have_count(2)
    ana.evaluate(TRANSLATE)
    from_menu(bo, "Change your name")
    bo.get_by_label("Name", exact=True).fill("Robert")
    bo.keyboard.press("Enter")
    expect(ana.locator(".seats")).to_contain_text("Robert")
    expect(ana.locator(".seats")).not_to_contain_text("Bo")
    expect(ana.locator(".seats")).to_contain_text("«Ana»")
    expect(ana.locator(".lines li").first).to_contain_text("«")
    expect(ana.get_by_role("heading", name="«At the table»")).to_be_visible()
