"""A page that stays open while the operator restores a backup."""

from playwright.sync_api import expect

import dreamtable
from dreamtable.store import backups
from tests.browser.tears import gather
from tests.support.process import Server


def test_lines_that_were_lost_leave_the_page(devices, server, tmp_path):
    (ana,) = gather(devices, ["Ana"], size={"width": 1280, "height": 800})
    table = ana.url.partition("#")[0].rpartition("/")[2]
    links = ana.evaluate("(id) => fetch(`../api/tables/${id}`).then((r) => r.json())", table)[
        "links"
    ]
    bo = dreamtable.join(f"{server.url}/t/{table}#invite={links['invite']}", "Bo")
    backups.back_up(server.data, tmp_path / "backup")
    bo.say("Lost for good")
    journal = ana.locator("[data-kind=chat]")
    expect(journal).to_contain_text(["Lost for good"])
    server.stop()
    backups.restore(tmp_path / "backup", server.data, replace=True)
    # Out of the page's reach, the journal grows as long as it was.
    with Server(tmp_path) as elsewhere:
        dreamtable.Server(elsewhere.url).seat(table, bo.token).say("Said instead")
    server.start()
    expect(journal).to_contain_text(["Said instead"], timeout=30_000)
    expect(journal).to_have_count(1)
