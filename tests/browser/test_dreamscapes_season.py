"""The season on a GM's screen and a player's."""

from playwright.sync_api import expect

from tests.browser.dreamscapes import TITLE, end_mission, enlist, paper, send, sheet
from tests.support.browser import check_accessible, tap

PEAS = "a colander of peas, half done"


def test_the_next_mission_is_marked_and_the_last_one_comes_back_in_it(devices):
    gm = devices.host(TITLE, "Gwen")
    ana = devices.join(gm, "Ana")
    enlist(ana, "Winston Mensah")
    tap(gm, "Begin", exact=True)
    end_mission(gm, "The target was deleted")
    tap(gm, "Begin the next mission")
    expect(sheet(gm)).to_contain_text("Best after Gone Away.")
    send(gm, "Next: Mr Gravy")
    expect(gm.get_by_role("main")).to_contain_text("From an earlier mission")
    expect(paper(gm)).to_contain_text(PEAS)
    expect(paper(ana)).to_contain_text(PEAS)
    check_accessible(gm)
