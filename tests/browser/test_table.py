"""What any table does in a browser, shown with Tears in Rain."""

import re

from playwright.sync_api import expect

from tests.browser.tears import TITLE, begin, expect_altar, gather, scene
from tests.support.browser import LAPTOP, check_accessible, from_menu, keep_words, tap


def write(page, text, how=None):
    if how:
        page.get_by_label("How to say it").select_option(label=how)
    page.get_by_label("Write in the journal").fill(text)
    page.get_by_label("Write in the journal").press("Enter")


def said(page, text):
    return page.locator(".lines li").filter(has_text=text)


def test_joining_by_code_and_finding_the_table_again(devices):
    (ana,) = gather(devices, ["Ana"])
    tap(ana, "Copy")
    expect(ana.get_by_role("button", name="Copied")).to_be_visible()
    expect(ana.locator(".qr path")).to_have_attribute("d", re.compile("^M0 0h7"))
    bo = devices.open()
    check_accessible(bo)
    tap(bo, "Join by code")
    bo.get_by_label("The code").fill("not a code 1")
    bo.keyboard.press("Enter")
    expect(bo.get_by_role("alert")).to_contain_text("No table has that code")
    bo.get_by_label("The code").fill(ana.locator(".code span").last.inner_text().title())
    bo.keyboard.press("Enter")
    expect(bo.get_by_text("dying, guilt and grief")).to_be_visible()
    check_accessible(bo)
    bo.get_by_label("Your name").fill("Bo")
    tap(bo, "Sit down")
    keep_words(bo)
    expect(ana.locator(".seats .here")).to_have_count(2)
    assert "#" not in bo.url
    bo.goto(devices.url)
    expect(ana.locator(".seats")).to_contain_text("Bo away")
    bo.get_by_role("link", name="Ana and Bo").click()
    expect(bo.locator(".seats")).to_contain_text("Bo you")


def test_ordinary_names_and_markup_stay_text(devices):
    names = ["O'Brien", "Zoë", "Милан", "李", "<b>Al</b>", "#set page"]
    pages = gather(devices, names, LAPTOP)
    write(pages[4], "<img src=x onerror=alert(1)>")
    expect(pages[0].locator(".seats .who")).to_contain_text(names)
    expect(said(pages[0], "<img src=x")).to_contain_text("<b>Al</b>")
    seventh = devices.open(pages[0].get_by_label("Invite link").input_value())
    expect(seventh.get_by_text("This table is full")).to_be_visible()
    check_accessible(seventh)


def test_an_update_leaves_typing_alone_and_a_whisper_reaches_one(devices):
    ana, bo, cy = pages = begin(gather(devices, size=LAPTOP))
    box = ana.get_by_label("Write in the journal")
    box.press_sequentially("I was going to say")
    box.press("Home")
    scene(pages, 1, "Neutral")
    write(bo, "between us", "Whisper to Ana")
    tap(cy, "Pause")
    tap(bo, "Resume")
    expect(said(ana, "Play goes on")).to_be_visible()
    ana.keyboard.type("So ")
    expect(box).to_have_value("So I was going to say")
    expect(said(ana, "between us")).to_contain_text("Bo whispers to Ana")
    expect(said(cy, "Play goes on")).to_be_visible()
    assert "between us" not in cy.content()
    tap(cy, "Undo: Bo judges")
    expect(said(ana, "2 beads, 2 in all").locator("s")).to_be_visible()
    expect_altar(ana, 3, 0)


def test_a_whisper_sent_before_the_next_frame_is_still_a_whisper(devices):
    ana, bo, cy = begin(gather(devices, size=LAPTOP))
    bo.get_by_label("Write in the journal").fill("between us")
    bo.get_by_label("How to say it").evaluate("""(select) => {
      select.value = [...select.options].find(({ text }) => text == "Whisper to Ana").value;
      select.dispatchEvent(new Event("change", { bubbles: true }));
      select.form.requestSubmit();
    }""")
    write(bo, "and aloud", "Out of character")
    expect(said(cy, "and aloud")).to_be_visible()
    assert "between us" not in cy.content()
    expect(said(ana, "between us")).to_contain_text("Bo whispers to Ana")


def test_a_sleeping_phone_says_so_catches_up_and_sends_once(devices):
    ana, bo, cy = gather(devices, size=LAPTOP)
    asleep, lost = False, []

    def relay(socket):
        server = socket.connect_to_server()
        # The socket stays open, as a dead one does, but nothing comes back.
        server.on_message(lambda frame: lost.append(frame) if asleep else socket.send(frame))

    ana.route_web_socket(re.compile("/live"), relay)
    ana.reload()
    begin([ana, bo, cy])
    asleep = True
    write(ana, "Are you there?")
    scene([ana, bo, cy], 1, "Positive")
    scene([ana, bo, cy], 2, "Positive")
    expect(ana.get_by_text("Reconnecting")).to_be_visible()
    expect(ana.get_by_text("Not sent yet: Are you there?")).to_be_visible()
    check_accessible(ana)
    asleep = False
    expect_altar(ana, 3, 2)
    expect(ana.get_by_text("Not sent yet")).to_be_hidden()
    assert lost
    for page in (ana, bo):
        expect(said(page, "Are you there?")).to_have_count(1)


def test_anyone_can_pause_from_any_screen_and_rule_things_out(devices):
    ana, bo, cy = begin(gather(devices))
    from_menu(cy, "Rules")
    expect(cy.get_by_text("Our ruling").first).to_be_visible()
    check_accessible(cy)
    tap(cy.get_by_role("dialog"), "Pause")
    expect(bo.get_by_role("heading", name="Paused")).to_be_visible()
    check_accessible(bo)
    ana.get_by_label("Subject").fill("drowning")
    ana.keyboard.press("Enter")
    ana.get_by_label("Entry").select_option(label="blood")
    ana.get_by_role("button", name="Send anonymously").last.click()
    expect(bo.locator(".boundaries li")).to_contain_text(["Drowning and deep", "line drowning"])
    tap(bo, "Resume")
    expect(bo.get_by_label("sick", exact=True)).to_be_visible()
    expect(bo.get_by_label("blood", exact=True)).to_have_count(0)


def open_seat(devices, giver):
    page = devices.open(giver.get_by_label("Seat link").input_value())
    tap(page, "Open my seat here")
    expect(
        page.get_by_role("heading", name="You are the apparition", include_hidden=True)
    ).to_be_visible()
    return page


def test_a_seat_moves_to_another_device_or_is_reissued(devices):
    ana, bo, cy = begin(gather(devices))
    from_menu(bo, "Move to another device")
    laptop = open_seat(devices, bo)
    from_menu(ana, "Reissue a lost seat")
    ana.get_by_role("radio", name="Bo").check()
    check_accessible(ana)
    tap(ana.get_by_role("dialog"), "Reissue a lost seat")
    tap(cy, "Agree")
    for old in (bo, laptop):
        expect(old.get_by_role("heading", name="This device has no seat here")).to_be_visible()
    tap(ana, "Show it")
    keep_words(phone := open_seat(devices, ana))
    tap(phone, "Begin the scene")
    expect(cy.locator(".prompts")).to_be_visible()


def test_erasing_and_deleting_reach_every_screen(devices):
    ana, bo = gather(devices, ["Ana", "Bo"], LAPTOP)
    write(bo, "something I regret")
    expect(said(ana, "something I regret")).to_be_visible()
    from_menu(bo, "Erase everything you wrote")
    tap(bo.get_by_role("dialog", name="Erase everything"), "Erase everything")
    expect(said(ana, "[erased]")).to_be_visible()
    assert "something I regret" not in ana.content()
    from_menu(ana, "Delete the table")
    tap(ana.get_by_role("dialog", name="Delete the table"), "Delete the table")
    expect(bo.get_by_text("The host may have deleted it")).to_be_visible()
    expect(ana.get_by_role("heading", name="Dreamtable")).to_be_visible()


def test_a_host_uploads_a_pack_or_is_told_what_is_wrong_with_it(devices, tmp_path):
    pack = tmp_path / "mine.toml"
    page = devices.open()
    tap(page.get_by_role("region", name=TITLE), "Host a table")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_text("Use another content pack").click()
    for key in ("titel", "title"):
        pack.write_text(f'game = "tears-in-rain"\n{key} = "Last Orders"\n')
        page.get_by_label("Your own pack").set_input_files(pack)
        tap(page, "Make the table")
        if key == "titel":
            expect(page.get_by_role("alert")).to_contain_text("Did you mean “title”")
    expect(page.get_by_role("heading", name="Last Orders")).to_be_visible()


def test_the_rules_pages_and_a_table_at_200_per_cent_zoom(devices):
    half = {"width": LAPTOP["width"] // 2, "height": LAPTOP["height"] // 2}
    for game in ("tears-in-rain", "dreamscapes"):
        page = devices.open(f"{devices.url}rules/{game}", half)
        expect(page.get_by_text("Our ruling").first).to_be_visible()
        check_accessible(page)
    pages = begin(gather(devices, size=half))
    check_accessible(pages[1])
    scene(pages, 1, "Neutral")
    expect_altar(pages[0], 3, 2)
