"""The checklist of topics."""

from playwright.sync_api import expect

from tests.support.browser import check_accessible, tap


def test_alone_a_ticked_topic_takes_its_mission_off_the_list(devices):
    page = devices.host("Dreamscapes & Deletions", "Robin", how="Play alone")
    expect(page.get_by_role("option", name="Losing Its Identity")).to_have_count(1)
    tap(page, "Rule something out")
    page.get_by_label("Dementia and memory loss").check()
    tap(page, "Rule these out")
    expect(page.get_by_role("dialog").get_by_role("checkbox", disabled=True)).to_be_checked()
    page.get_by_label("Subject").fill("clowns")
    tap(page, "Send anonymously")
    expect(page.get_by_role("dialog")).to_contain_text("matches no topic")
    expect(page.get_by_role("option", name="Losing Its Identity")).to_have_count(0)


def test_alone_the_candles_can_wait_for_what_is_ruled_out(devices):
    page = devices.open()
    tap(page.get_by_role("region", name="Tears in Rain"), "Play alone")
    page.get_by_label("First, let me rule some topics out").check()
    tap(page, "Begin")
    expect(page.get_by_role("dialog")).to_contain_text("Add a line or a veil")
    # Part of the way down, the list's own button floats over one of its rows.
    page.get_by_role("dialog").evaluate("(sheet) => sheet.scrollTo(0, sheet.scrollHeight)")
    check_accessible(page)
    page.get_by_label("Grief and bereavement").check()
    expect(page.get_by_role("button", name="Rule these out")).to_be_in_viewport(ratio=1)
    tap(page.get_by_role("dialog"), "Close")
    expect(page.get_by_role("button", name="Light the candles")).to_be_visible()
