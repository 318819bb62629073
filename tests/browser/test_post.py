"""Whole games by post, with the page reloaded between lines."""

import re

from playwright.sync_api import expect

from tests.browser import dreamscapes, tears
from tests.support.browser import LAPTOP, check_accessible, tap

YOUR_TURN = re.compile("Your turn")


def story(page):
    return page.get_by_role("complementary", name="The story")


def box(page):
    return page.get_by_label("Write in the journal")


def choose_post(host):
    tap(host, "By post")
    expect(host.get_by_role("button", name="By post")).to_have_attribute("aria-pressed", "true")


def write(page, words):
    """Come back to find that it is one's turn, and take it."""
    page.reload()
    expect(page).to_have_title(YOUR_TURN)
    box(page).fill(words)
    tap(page, "Over to you")
    expect(page).not_to_have_title(YOUR_TURN)


def keepsake(page):
    table = page.url.split("#")[0].rsplit("/", 1)[1]
    path = f"/api/tables/{table}/export?format=md"
    return page.evaluate("(path) => fetch(path).then((reply) => reply.text())", path)


def begin_tears(devices):
    pages = tears.gather(devices)
    choose_post(pages[0])
    tap(pages[0], "Light the candles")
    for page in pages:
        tap(page, "Your move: Choose your apparition")
        tap(page, "Write it on my card")
        expect(story(page)).to_be_visible()
    return pages


def frame(page, opening):
    tap(page, "Your move: Begin the scene")
    page.get_by_label("How the scene opens").fill(opening)
    tap(page, "Begin the scene")
    expect(story(page)).to_contain_text(opening)


def test_tears_in_rain_by_post(devices):
    pages = begin_tears(devices)
    for number in range(1, 6):
        crewmember, apparition = pages[(number - 1) % 3], pages[number % 3]
        frame(apparition, f"It is raining on pier {number}.")
        write(crewmember, f"I was never on pier {number}.")
        write(apparition, "Look at me.\n\nThen say it again.")
        write(crewmember, "I cannot.")
        story(apparition).get_by_text("End the scene", exact=True).click()
        tap(story(apparition), "Negative")
        if number in (2, 4, 5):
            tap(crewmember, "Put out the candle")
    expect(pages[0].locator(".silence")).to_be_visible()
    book = keepsake(pages[0])
    assert book.index("raining on pier 5") < book.index("never on pier 5")
    assert "hands over" not in book


def test_the_sign_the_time_and_mending(devices):
    ana, bo, cy = begin_tears(devices)
    frame(bo, "You left the gate open.")
    expect(story(cy)).to_contain_text("Waiting for Ana.")
    front = ana.context.new_page()
    front.goto(devices.url)
    expect(front.get_by_text("Your turn")).to_be_visible()
    front.close()

    bo.get_by_label("How to say it").select_option(label="Whisper to Cy")
    box(bo).fill("Between us.")
    box(ana).fill("I shut teh gate.")
    expect(story(cy).locator(".writing")).to_have_text("Ana is writing…")
    expect(story(ana).locator(".writing")).to_have_count(0)
    ana.reload()
    expect(box(ana)).to_have_value("I shut teh gate.")
    tap(ana, "Over to you")
    line = story(cy).locator(".line", has_text="I shut")
    expect(line.locator("time")).to_have_text(re.compile(r"\d:\d\d"))
    expect(story(cy).locator(".writing")).to_have_count(0)
    expect(story(bo)).to_contain_text("Your turn.")
    expect(bo.get_by_role("button", name="Over to you")).to_have_count(0)

    tap(ana, "Mend your last line")
    expect(ana.get_by_role("dialog").get_by_role("textbox")).to_have_value("I shut teh gate.")
    ana.get_by_role("dialog").get_by_role("textbox").fill("I shut the gate.")
    tap(ana, "Mend it")
    expect(line).to_contain_text("I shut the gate.")
    expect(line).to_contain_text("mended")
    assert "teh" not in cy.content()
    check_accessible(cy)


def test_aloud_the_crewmember_is_told_and_the_answer_arrives_whole(devices):
    ana, bo, _ = tears.begin(tears.gather(devices))
    bo.get_by_text("Not talking?").click()
    bo.get_by_label("How the scene opens").fill("You left the gate open.")
    tap(bo, "Begin the scene")
    expect(ana).to_have_title(YOUR_TURN)
    expect(bo).not_to_have_title(YOUR_TURN)
    ana.get_by_label("Your answer").fill("I did, and I have thought of it since. " * 8 + "Sorry.")
    tap(ana, "Send your answer")
    expect(bo.locator("main .answered")).to_contain_text("since. Sorry.")
    expect(bo).to_have_title(YOUR_TURN)


def test_dreamscapes_by_post(devices):
    gm = devices.host(dreamscapes.TITLE, "Gil", LAPTOP)
    ana, bo = (devices.join(gm, name) for name in ("Ana", "Bo"))
    choose_post(gm)
    dreamscapes.enlist(ana, "Winston Mensah")
    tap(bo, "Roll me an agent")
    expect(gm.locator(".wall .set")).to_have_count(2)
    tap(gm, "Begin", exact=True)
    expect(dreamscapes.dock(gm)).to_contain_text("This is in the story already")
    write(gm, "The corridor smells of oranges. What do you do?")
    write(ana, "I follow the smell.")
    expect(story(gm)).to_contain_text("Waiting for Bo.")
    write(bo, "I watch the door.")
    expect(gm).to_have_title(YOUR_TURN)
    expect(story(gm).locator(".line", has_text="I follow")).to_contain_text("Winston Mensah")
    check_accessible(gm)
    check_accessible(ana)
    dreamscapes.end_mission(gm, "The target was deleted")
    expect(ana.get_by_role("button", name="The table", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )
    book = keepsake(ana)
    assert book.index("smells of oranges") < book.index("I follow the smell")
    assert "hands over" not in book


def test_alone_a_visitor_is_read_from_the_top_and_answered_under_their_question(devices):
    ana = devices.host(tears.TITLE, "Ana")
    choose_post(ana)
    tap(ana, "Add a stand-in")
    expect(ana.locator(".seats li")).to_have_count(2)
    tap(ana, "Light the candles")
    expect(story(ana).locator(".speaker")).to_be_in_viewport()
    story(ana).get_by_label("Your answer").fill("I know what I did.")
    tap(story(ana), "Owning it")
    expect(story(ana).locator(".speaker").nth(2)).to_be_in_viewport()
    tap(story(ana), "Positive")
    expect(story(ana)).to_contain_text("Scene 2.")


def test_a_whisper_stays_one_whatever_another_tab_picks(devices):
    ana, _, cy = begin_tears(devices)
    voice = ana.get_by_label("How to say it")
    voice.select_option(label="Whisper to Cy")
    other = ana.context.new_page()
    other.goto(ana.url)
    other.get_by_label("How to say it").select_option(label="In character")
    other.close()
    box(cy).fill("The gate swings.")
    tap(cy, "Send", exact=True)
    expect(story(ana)).to_contain_text("The gate swings.")
    assert voice.locator(":checked").text_content() == "Whisper to Cy"


def test_over_to_you_keeps_a_whisper_that_is_shown_but_not_yet_reported(devices):
    ana, bo, cy = begin_tears(devices)
    frame(bo, "You left the gate open.")
    expect(ana).to_have_title(YOUR_TURN)
    box(ana).fill("It was never shut.")
    whisper = ana.get_by_role("option", name="Whisper to Cy")
    whisper.evaluate("(option) => (option.selected = true)")
    tap(ana, "Over to you")
    expect(story(cy)).to_contain_text("It was never shut.")
    box(cy).fill("The wind drops.")
    tap(cy, "Send", exact=True)
    expect(story(bo)).to_contain_text("The wind drops.")
    assert "It was never shut." not in story(bo).text_content()
