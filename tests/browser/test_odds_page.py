import pytest
from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, check_accessible, tap


def open_odds(devices, size=PHONE):
    page = devices.open(f"{devices.url}odds", size)
    expect(page.locator(".chart svg")).to_have_count(6)
    return page


def question(page, title):
    return page.get_by_role("region", name=title)


def row(section, heading):
    return section.locator(f'tr:has(th:text-is("{heading}")) td')


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_page_is_accessible_with_its_tables_open(devices, size):
    page = open_odds(devices, size)
    for summary in page.get_by_text("As a table").all():
        summary.click()
    check_accessible(page)


def test_each_chart_follows_its_controls(devices):
    page = open_odds(devices)

    lasting = question(page, "How long a heart lasts")
    before = lasting.locator(".chart polyline").first.get_attribute("points")
    lasting.get_by_label("Resting rate").select_option("70")
    expect(lasting.get_by_role("status")).to_contain_text("10.41 plain rolls")
    assert lasting.locator(".chart polyline").first.get_attribute("points") != before

    bands = question(page, "The heart, by age")
    bands.get_by_role("slider", name="Age").press("End")
    expect(bands.get_by_role("status")).to_contain_text("optimum is 96–164 and the maximum is 164")
    expect(bands.get_by_role("slider", name="Age")).to_be_focused()

    manners = question(page, "Careful, plain or Reckless?")
    manners.get_by_role("slider", name="Hits on").fill("11")
    expect(row(manners, 18)).to_have_text(["35.0%", "22.8%", "47.3%"])
    manners.get_by_role("slider", name="Heart Rate").press("End")
    manners.get_by_role("slider", name="Age").press("End")
    expect(manners.get_by_role("status")).to_contain_text("At 164, in the optimum")

    duel = question(page, "One agent, one foe")
    duel.get_by_role("combobox", name="Foe").select_option("minion")
    expect(duel.get_by_role("status")).to_contain_text("beats the minion")

    candles = question(page, "When the candles go out")
    expect(candles.get_by_role("status")).to_contain_text("7.7% in slumber")
    for verdict in ("neutral", "negative"):
        candles.get_by_role("slider", name=verdict).fill("0")
    expect(candles.get_by_role("status")).to_contain_text("100% in slumber")
    expect(candles.locator(".chart .bars")).to_have_count(1)


def test_any_dice_are_drawn_or_refused(devices):
    page = open_odds(devices)
    dice = question(page, "Any dice")
    box, status = dice.get_by_role("textbox"), dice.get_by_role("status")

    box.fill("2d6-7")
    expect(row(dice, 0)).to_have_text("16.7%")
    dice.locator(".chart .bars").first.hover()
    expect(dice.locator(".legend")).to_contain_text("Total: -5")
    dice.get_by_label("Chance of", exact=False).first.select_option("least")
    expect(row(dice, 0)).to_have_text("58.3%")
    expect(row(dice, -5)).to_have_text("100%")

    box.fill("100d100")
    expect(status).to_contain_text("from 100 to 10,000, with a mean of 5,050")
    assert 20 < dice.locator(".chart .bars").count() <= 101

    box.fill("d6+<b>")
    expect(status).to_contain_text("d6+▸<b>")
    expect(dice.locator(".chart svg")).to_have_count(0)
    box.fill("1000d1000")
    expect(status).to_contain_text("too large")

    tap(dice, "2d6!")
    expect(dice).to_contain_text("explodes at most 20 times")
