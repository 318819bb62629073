from PIL import Image
from playwright.sync_api import expect

from tests.browser.dreamscapes import enlist
from tests.support.browser import LAPTOP, PHONE, check_accessible, tap

GAME = "Dreamscapes & Deletions"


def open_workshop(page):
    page.get_by_role("link", name="the workshop").click()
    expect(page.get_by_role("heading", name="The workshop")).to_be_visible()


def saved(page):
    expect(page.locator(".status")).to_have_text("Saved")


def test_a_mission_is_written_on_a_phone_and_played(devices, tmp_path):
    gm = devices.host(GAME, "Ana", PHONE)
    player = devices.join(gm, "Bo")
    gm.get_by_role("link", name="Write a mission").click()
    expect(gm.get_by_role("heading", name="The workshop")).to_be_visible()
    check_accessible(gm)
    tap(gm, "New mission")
    expect(gm.get_by_role("heading", name="Play still needs")).to_be_visible()
    gm.get_by_label("Title", exact=True).fill("The Hotel <b>")
    gm.get_by_label("The dreamer", exact=True).fill("Mr Pell, a night porter.")
    gm.get_by_label("What must be deleted").fill("The Bell")
    tap(gm, "Next: Places")
    gm.get_by_label("Name of the place").fill("Lobby")
    Image.new("RGB", (900, 600), "teal").save(tmp_path / "lobby.png")
    gm.locator("input[type=file]").set_input_files(tmp_path / "lobby.png")
    tap(gm, "What it shows")
    expect(gm.get_by_label("What it shows")).to_be_focused()
    gm.keyboard.type("A green lobby")
    tap(gm, "Next place")
    gm.get_by_label("Name of the place").fill("Lift")
    tap(gm, "New foe")
    gm.get_by_label("Name of the foe").fill("Bellboy")
    tap(gm, "Done", exact=True)
    tap(gm, "Next place")
    gm.get_by_label("Name of the place").fill("Roof")
    saved(gm)
    gm.reload()
    expect(gm.get_by_label("Name of the place")).to_have_value("Roof")
    expect(gm.get_by_text("They finish it")).to_be_visible()
    check_accessible(gm)
    expect(player.get_by_text("The Hotel")).to_have_count(0)
    tap(gm, "Play it now")
    expect(gm.get_by_role("dialog")).to_contain_text("No agent yet for Bo.")
    enlist(player, "Winston Mensah")
    tap(gm, "Begin the mission")
    expect(gm.get_by_role("heading", name="Lobby").first).to_be_visible()
    expect(player.get_by_role("img", name="A green lobby").first).to_be_attached()
    expect(gm.get_by_role("region", name="Pictures")).to_have_count(0)
    gm.go_back()
    gm.reload()
    expect(gm.get_by_text("This mission is being played.")).to_be_visible()
    tap(gm, "Play it now")
    expect(gm.get_by_role("dialog")).to_contain_text("Another can begin once it has ended.")


def test_a_rolled_dream_is_rerolled_rearranged_and_linked(devices):
    gm = devices.host(GAME, "Ana", LAPTOP)
    open_workshop(gm)
    tap(gm, "Roll a dream")
    law = gm.get_by_label("The law of this dream", exact=True)
    first = law.input_value()
    tap(gm, "Roll: The law of this dream")
    expect(law).not_to_have_value(first)
    tap(gm, "Undo")
    expect(law).to_have_value(first)

    spot, lines = gm.locator(".spot").first, gm.locator(".plot line")
    links, box = lines.count(), spot.bounding_box()
    gm.mouse.move(box["x"] + 20, box["y"] + 20)
    gm.mouse.down()
    gm.mouse.move(box["x"] + 90, box["y"] + 20, steps=3)
    gm.mouse.up()
    assert spot.bounding_box()["x"] > box["x"] + 50
    spot.press("ArrowDown")
    assert spot.bounding_box()["y"] > box["y"]
    spot.press("Enter")
    gm.get_by_role("button", name="Link", exact=True).press("Enter")
    gm.locator(".spot").last.press("Enter")
    expect(lines).not_to_have_count(links)
    check_accessible(gm)
    tap(gm, "Print", exact=True)
    expect(gm.get_by_role("img", name="Page 1, as it will print")).to_be_visible()


def test_a_setting_typed_offline_reaches_the_table(devices):
    host = devices.host("Tears in Rain", "Ana", LAPTOP)
    open_workshop(host)
    host.context.set_offline(True)
    host.get_by_label("The premise").fill("A storm has closed the pass.")
    expect(host.locator(".status")).to_have_text("Not saved")
    host.context.set_offline(False)
    saved(host)
    tap(host, "Put on the table")
    expect(host.get_by_text("One change is on the table.")).to_be_visible()
    host.get_by_role("link", name="Table", exact=True).click()
    tap(host, "Read the rules")
    expect(host.get_by_role("dialog")).to_contain_text("A storm has closed the pass.")
