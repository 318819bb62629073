"""Real Chromium on a real server, at an address where `isSecureContext` is false."""

import shutil
from contextlib import contextmanager, suppress

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

NAME = "table.test"
BLANK = "about:blank"
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1366, "height": 768}
TV = {"width": 1920, "height": 1080}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def launch_options():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("There is no Chromium on PATH, so the browser tests cannot run.")
    # Only loopback resolves, so the browser reaches nothing but our own server.
    flags = ["--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    return {"executable_path": path, "args": [*flags, "--no-proxy-server", "--disable-quic"]}


@contextmanager
def chromium():
    options = launch_options()
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**options)
        yield browser
        browser.close()


class Devices:
    """Separate browsers at one site. `faults` gathers script errors and breaches of the CSP."""

    def __init__(self, browser, url):
        self.browser, self.url, self.contexts, self.faults = browser, url, [], []
        self.words = {}

    def open(self, url=None, size=PHONE, **context):
        context = self.browser.new_context(viewport=size, **{"reduced_motion": "reduce", **context})
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: page.url == BLANK or self.faults.append(error.stack))
        page.on(
            "console",
            lambda said: "Content Security Policy" in said.text and self.faults.append(said.text),
        )
        page.goto(url or self.url)
        return page

    def host(self, title, name, size=PHONE, how="Host a table", **context):
        page = self.open(size=size, **context)
        tap(page.get_by_role("region", name=title), how)
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Your name").press("Enter")
        expect(page.locator(".signal.live")).to_be_visible()
        if how == "Host a table":
            self.words[name] = keep_words(page)
        return page

    def join(self, host, name, size=PHONE, **context):
        """Follow the invite that the host's lobby shows."""
        page = self.open(host.get_by_label("Invite link").input_value(), size, **context)
        page.get_by_label("Your name").fill(name)
        tap(page, "Sit down")
        self.words[name] = keep_words(page)
        return page

    def close(self):
        for context in self.contexts:
            # Closing a context can hang for ever while one of its pages is between addresses.
            for page in context.pages:
                with suppress(Error):
                    page.goto(BLANK)
            context.close()


def tap(page, name, exact=False):
    page.get_by_role("button", name=name, exact=exact).click()


def keep_words(page):
    """The return words that someone is shown on sitting down."""
    words = page.get_by_label("Return words", exact=True).input_value()
    tap(page, "I have kept them")
    expect(page.get_by_role("dialog")).to_have_count(0)
    return words


def go_ahead(page):
    """Confirm a move that cannot be taken back."""
    tap(page.get_by_role("alertdialog"), "Yes, go ahead")


def from_menu(page, name):
    tap(page, "Menu", exact=True)
    tap(page.get_by_role("dialog"), name)


def public_links(page):
    """The watchers' link, and the shared display's."""
    from_menu(page, "Watchers and a shared screen")
    labels = "Watchers' link", "Shared display's link"
    links = [page.get_by_label(label).input_value() for label in labels]
    tap(page.get_by_role("dialog"), "Close")
    expect(page.get_by_role("dialog")).to_have_count(0)
    return links


def check_accessible(page):
    """No WCAG 2.2 AA violation that axe can find, and nothing wider than the screen."""
    # Axe takes a button that is scrolled half under a sticky bar for a small one.
    scrolled = page.evaluate("(() => { const y = scrollY; scrollTo(scrollX, 0); return y; })()")
    found = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
    page.evaluate("(y) => scrollTo(scrollX, y)", scrolled)
    assert found.violations_count == 0, found.generate_report()
    wide = "[document.documentElement, ...document.querySelectorAll('main, .sheet')]"
    assert page.evaluate(f"{wide}.every((each) => each.scrollWidth <= each.clientWidth + 1)")
