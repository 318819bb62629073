"""Playing Dreamscapes & Deletions through its screen, as a person does."""

import re

from playwright.sync_api import expect

from tests.support.browser import tap

TITLE = "Dreamscapes & Deletions"


def dock(page):
    return page.locator(".dock")


def sheet(page):
    return page.get_by_role("dialog")


def region(page, name):
    return page.get_by_role("region", name=name)


def paper(page):
    return page.locator("main .paper")


def own_rate(page):
    return page.locator(".rig > .monitor .rate")


def send(page, name, exact=False):
    """Tap a button in the open sheet, and wait for the move to close it."""
    tap(sheet(page), name, exact)
    expect(sheet(page)).to_have_count(0)


def enlist(page, name):
    """Take a ready-made agent."""
    tap(page, name)
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def use_real_dice(page):
    tap(dock(page), "More", exact=True)
    sheet(page).get_by_label("I roll real dice").check()
    send(page, "Close")


def throw(within, faces, button):
    """Type real dice, and make the roll."""
    for n, face in enumerate(faces, 1):
        within.get_by_label(f"Real die {n}").fill(str(face))
    within.get_by_role("button", name=button).first.click()


def settle(page, faces, button):
    """Make the roll that the dock is asking for."""
    expect(dock(page).get_by_role("button", name=button)).to_be_visible()
    throw(dock(page), faces, button)


def roll(page, kind, faces, choice):
    """Two taps: the kind of roll, then a chance in its grid."""
    tap(dock(page), kind, exact=True)
    throw(sheet(page), faces, re.compile(choice))
    expect(sheet(page)).to_have_count(0)


def open_agent(gm, name):
    tap(gm.locator(".wall"), name)


def correct(gm, name, number, value):
    open_agent(gm, name)
    tap(sheet(gm), "Correct a number")
    sheet(gm).get_by_label(number, exact=True).fill(str(value))
    send(gm, "Correct")


def move_to(gm, place):
    tap(gm.locator(".onward"), place)
    expect(gm.get_by_role("heading", name=place, exact=True)).to_be_visible()


def end_mission(gm, how):
    tap(dock(gm), "More", exact=True)
    tap(sheet(gm), "End with a debrief")
    send(gm, how)
