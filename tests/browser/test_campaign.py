"""A campaign over several evenings, through its screens."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.dreamscapes import TITLE, dock, end_mission, paper, send, sheet
from tests.support.browser import LAPTOP, NAME, Devices, check_accessible, from_menu, tap
from tests.support.dreamscapes import PACK
from tests.support.process import Server

FIRST = PACK.missions["losing-its-identity"]
A_WEEK_AGO = """() => {
  for (const key of Object.keys(localStorage))
    if (key.startsWith("dreamtable last here")) localStorage[key] = Date.now() - 7 * 86400000;
}"""


def gather(devices):
    gm = devices.host(TITLE, "Gil", LAPTOP)
    ana = devices.join(gm, "Ana")
    tap(ana, "Roll me an agent")
    expect(ana.get_by_text("Cleared", exact=True)).to_be_visible()
    return gm, ana


def next_evening(server, *pages):
    """The server is killed. A week later it is started, and everyone opens the table again."""
    server.kill()
    server.start()
    for page in pages:
        # The table's page must be gone first, or its next frame would note today's date.
        table = page.url
        page.goto(urljoin(table, "/"))
        page.evaluate(A_WEEK_AGO)
        page.goto(table)
        expect(page.get_by_role("dialog", name="Previously")).to_be_visible()


def carry_on(*pages):
    for page in pages:
        send(page, "On with it")


def back_to_the_table(gm):
    expect(gm.locator(".status")).to_have_text("Saved")
    tap(gm, "Put on the table")
    expect(gm.get_by_text("on the table.")).to_be_visible()
    for step in ("Workshop", "Table"):
        gm.get_by_role("navigation").get_by_role("link", name=step).click()


def test_three_evenings_with_a_mission_added_and_mended(devices, server):
    gm, ana = gather(devices)
    tap(dock(gm), "Begin")
    tap(ana, "Agent", exact=True)
    ana.get_by_label("Only you will see this").fill("Control is hiding something")
    tap(ana, "Keep the note")
    tap(ana, "Add gear of your own")
    sheet(ana).get_by_role("textbox").fill("A brass key")
    send(ana, "Keep the change")
    expect(paper(ana)).to_contain_text("A brass key")
    end_mission(gm, "spared")

    # The GM writes next week's mission, with a slip in it.
    tap(gm, "Plan the next evenings")
    gm.get_by_role("link", name="in the workshop").click()
    tap(gm, "New mission")
    gm.get_by_label("Title", exact=True).fill("The Hotle")
    gm.get_by_label("The dreamer", exact=True).fill("Mr Pell, a night porter.")
    gm.get_by_label("What must be deleted").fill("The Bell")
    for step, place in (("Next: Places", "Lobby"), ("Next place", "Lift"), ("Next place", "Roof")):
        tap(gm, step)
        gm.get_by_label("Name of the place").fill(place)
    back_to_the_table(gm)
    tap(gm, "Plan the next evenings")
    sheet(gm).get_by_role("combobox").select_option(label="The Hotle")
    tap(sheet(gm), "Add", exact=True)
    expect(sheet(gm).get_by_role("listitem", name="The Hotle")).to_be_visible()

    next_evening(server, gm, ana)
    for page in (gm, ana):
        expect(sheet(page)).to_contain_text(FIRST.epilogues.spared)
    expect(sheet(ana)).to_contain_text("Control is hiding something")
    expect(sheet(gm)).not_to_contain_text("Control is hiding something")
    check_accessible(ana)
    carry_on(gm, ana)
    tap(gm, "Your plan: 1 mission")
    tap(sheet(gm), "Read it")
    gm.get_by_role("link", name="Edit it").click()
    gm.get_by_label("Title", exact=True).fill("The Hotel")
    back_to_the_table(gm)
    expect(ana.locator("body")).not_to_contain_text("The Hot")
    tap(dock(gm), "Begin the next mission")
    send(gm, "The Hotel (planned)")
    expect(ana.get_by_role("heading", name="Lobby").first).to_be_visible()

    next_evening(server, gm, ana)
    expect(sheet(ana)).to_contain_text("The team is inside “The Hotel”")
    expect(sheet(ana)).to_contain_text("We left them here: Lobby.")
    carry_on(gm, ana)
    end_mission(gm, "deleted")
    tap(ana, "The campaign")
    files = sheet(ana).locator(".closed-file > summary")
    expect(files).to_contain_text(["The Hotel", FIRST.title])
    expect(files).to_contain_text(["Gone away", "Spared"])
    expect(sheet(ana)).to_contain_text("A brass key")
    check_accessible(ana)
    with ana.expect_download() as book:
        tap(sheet(ana), "Print the book")
    assert book.value.path().read_bytes().startswith(b"%PDF")


def test_a_new_dream_is_read_in_private_first(devices):
    gm, ana = gather(devices)
    dock(gm).get_by_role("combobox").select_option(label="A new dream")
    tap(dock(gm), "Begin")
    expect(sheet(gm)).to_contain_text("What is really going on")
    for words in ("an oddity", "If they question it", "Offer this third way"):
        expect(sheet(gm)).to_contain_text(words)
    first = sheet(gm).inner_text()
    tap(sheet(gm), "Roll another")
    expect(sheet(gm)).not_to_have_text(first, use_inner_text=True)
    check_accessible(gm)
    title = sheet(gm).locator("h3.large").text_content()
    expect(ana.get_by_text("Gil will start the game.")).to_be_visible()
    send(gm, "Begin it now")
    expect(paper(ana)).to_contain_text(title)


def test_a_table_is_saved_and_opened_on_another_server(devices, browser, tmp_path):
    gm, ana = gather(devices)
    tap(dock(gm), "Begin")
    from_menu(gm, "Save as a file")
    send(gm, "Ask the table")
    expect(ana.locator(".question")).to_contain_text("can read your secrets")
    tap(ana, "Agree")
    with gm.expect_download() as file:
        tap(sheet(gm), "Download the file")
    check_accessible(gm)
    (tmp_path / "other").mkdir()
    with Server(tmp_path / "other", "--allow-host", NAME) as other:
        elsewhere = Devices(browser, f"http://{NAME}:{other.port}/")
        host = elsewhere.open()
        tap(host, "Open a saved table")
        for chosen in ({"name": "notes.txt", "mimeType": "text/plain", "buffer": b"Milk"}, None):
            host.get_by_label("The file").set_input_files(chosen or file.value.path())
            tap(host, "Open it")
            if chosen:
                expect(sheet(host)).to_contain_text("It is not a saved table.")
        from_menu(host, "Invite a player")
        player = elsewhere.open(host.get_by_label("Invite link").input_value())
        tap(player, "I already have a seat")
        player.get_by_label("return words").fill(devices.words["Ana"])
        player.get_by_label("return words").press("Enter")
        expect(paper(player)).to_contain_text(FIRST.places[FIRST.start].text)
        elsewhere.close()
    assert elsewhere.faults == []
