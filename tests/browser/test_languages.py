"""Every screen in a made-up language that is 40% longer, and three real ones at one table."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dreamtable import locale
from dreamtable.core.message import msg
from dreamtable.core.passages import source_of
from dreamtable.packs import builtin
from tests.support import made_up
from tests.support.browser import NAME
from tests.support.process import Server

MOVE, UNREAD = (
    Path(__file__).with_name(name).read_text("utf-8").split("\n", 1)[1].strip(";\n")
    for name in ("obvious_move.js", "unread.js")
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for all, since each would have to read the same catalogues."""
    env = {"DREAMTABLE_LOCALES": str(made_up.write(tmp_path_factory.mktemp("languages")))}
    with Server(tmp_path_factory.mktemp("server"), "--allow-host", NAME, env=env) as server:
        yield server


class Reader:
    """A phone. `found` gathers what it was shown in English, or cut off."""

    def __init__(self, devices, url=None, code=made_up.CODE):
        self.page, self.code, self.found = devices.open(url, locale=code), code, set()

    def says(self, english):
        language = made_up.language() if self.code == made_up.CODE else locale.load(self.code)
        return msg(english).render(language)

    def tap(self, english, within=None):
        (within or self.page).get_by_role("button", name=self.says(english), exact=True).click()

    def look(self):
        expect(self.page.locator("#app .loading")).to_have_count(0)
        seen = self.page.evaluate(UNREAD)
        self.found.update(f"clipped {each}" for each in seen["clipped"])
        self.found.update(text for text in seen["texts"] if made_up.english_in(text))

    def begin(self, game, how, name):
        self.tap(how, self.page.locator(f'[data-cover="{game}"]'))
        self.sit(name, words=how == "Host a table")

    def sit(self, name, words=True):
        box = self.page.get_by_label(self.says("Your name"))
        box.fill(name)
        self.look()
        box.press("Enter")
        expect(self.page.locator(".signal.live")).to_be_visible()
        if words:
            expect(self.page.locator(".sheet")).to_be_visible()
            self.look()
            self.tap("I have kept them")

    @property
    def invite(self):
        return self.page.get_by_label(self.says("Invite link")).input_value()

    def through_the_menu(self):
        sheet = self.page.locator(".sheet")
        self.tap("Menu")
        self.look()
        for n in range(sheet.locator(".menu button").count()):
            item = sheet.locator(".menu button").nth(n)
            if item.text_content() == self.says("Add a stand-in") or "undo" in str(
                item.get_attribute("class")
            ):
                continue
            item_opens = item.get_attribute("aria-pressed") is None
            item.click()
            if item_opens:
                expect(sheet).not_to_have_attribute("aria-label", self.says("The table"))
            self.look()
            self.tap("Close")
            expect(sheet).to_have_count(0)
            self.tap("Menu")
        self.tap("Close")


def play(readers, *endings, look=True, presses=1000):
    """Everyone presses the obvious button, so many times or until someone reads of an ending."""
    waits = 0
    while presses > 0:
        for reader in readers:
            ending = "|".join(re.split("[: ]", reader.says(each))[0] for each in endings) or "(?!)"
            did = reader.page.evaluate(MOVE, ending)
            assert not did.startswith("fault") and waits < 1500, did
            if did.startswith("waiting"):
                waits += 1
                reader.page.wait_for_timeout(20)
                continue
            waits, presses = 0, presses - 1
            if look:
                reader.look()
            if did == "ended":
                return True
    return False


def nothing_found(*readers):
    found = sorted(set().union(*(reader.found for reader in readers)))
    assert not found, "\n".join(each[:150] for each in found)


def test_the_pages_with_no_table(devices):
    reader = Reader(devices)
    for path in ("", "odds", "rules/tears-in-rain", "rules/dreamscapes", "t/none"):
        reader.page.goto(devices.url + path, wait_until="networkidle")
        reader.look()
    nothing_found(reader)


@pytest.mark.parametrize(
    ("game", "endings"), [("tears-in-rain", ["Death", "Slumber"]), ("dreamscapes", ["Debrief"])]
)
def test_a_whole_game_alone(devices, game, endings):
    reader = Reader(devices)
    reader.begin(game, "Play alone", "Аня")
    assert play([reader], *endings)
    nothing_found(reader)


def test_a_gms_lobby_menu_mission_and_workshop(devices):
    gm = Reader(devices)
    gm.begin("dreamscapes", "Host a table", "Аня")
    player = Reader(devices, gm.invite)
    player.sit("Боря")
    gm.look()
    gm.through_the_menu()
    play([player, gm], "Debrief", presses=60)
    in_play = set(gm.found)
    gm.page.goto(gm.page.url.replace("/t/", "/workshop/"), wait_until="networkidle")
    gm.look()
    # The workshop shows a pack as it was written, since that is what is being edited.
    gm.found -= set(source_of(builtin("dreamscapes")).passages) - in_play
    nothing_found(gm, player)


def test_three_languages_play_one_game(devices):
    ana = Reader(devices, code="es")
    ana.begin("tears-in-rain", "Host a table", "Ana")
    bo, cy = Reader(devices, ana.invite, "de"), Reader(devices, ana.invite, "en")
    bo.sit("Bo")
    cy.page.get_by_label("Language").select_option("fr")
    cy.code = "fr"
    cy.sit("Cy")
    # French and German have the oracles and the narrations, but not the stand-ins' stories.
    warned = [each.page.locator(".lobby > .note").count() for each in (ana, bo, cy)]
    assert warned == [0, 1, 1]
    table = (ana, bo, cy)
    ana.tap("Light the candles")
    for reader in table:
        reader.tap("Write it on my card")
    for scene in range(1, 6):
        dreamer, apparition = table[(scene - 1) % 3], table[scene % 3]
        apparition.tap("Begin the scene")
        apparition.page.locator(".efforts").get_by_text(apparition.says("Negative")).click()
        if scene in (2, 4, 5):
            dreamer.tap("Put out the candle")
        if scene == 2:
            bo.tap("Menu")
            bo.page.get_by_label(bo.says("Language")).select_option("pt-BR")
            bo.code = "pt-BR"
    for reader in table:
        reader.tap("Break the silence")
        expect(reader.page.get_by_role("heading", name=reader.says("Death"))).to_be_visible()
        expect(reader.page.locator("html")).to_have_attribute("lang", reader.code)
        # Bo first read this line in German.
        first = reader.says("{name} puts out the first candle.").format(name="Bo")
        expect(reader.page.locator(".journal")).to_contain_text(first)


@pytest.mark.parametrize(("code", "warnings"), [("es", 0), ("fr", 1)])
def test_someone_playing_alone_is_warned_before_the_first_scene(devices, code, warnings):
    reader = Reader(devices, code=code)
    reader.tap("Try it now")
    expect(reader.page.get_by_label(reader.says("Your name"))).to_be_visible()
    assert reader.page.locator(".sheet p.note").count() == warnings


def test_a_passage_with_no_translation_is_marked_as_english(devices):
    reader = Reader(devices, code="fr")
    reader.begin("dreamscapes", "Play alone", "Ana")
    play([reader], look=False, presses=6)
    expect(reader.page.locator("main span[lang=en]").first).to_be_attached()
    assert "\U000e0001" not in reader.page.locator("main").inner_text()


@pytest.mark.parametrize("code", ["es", "pt-BR"])
def test_a_phones_monitor_names_its_zone_in_two_lines(devices, code):
    page = devices.host("Dreamscapes & Deletions", "Ana", how="Play alone")
    page.get_by_role("button", name="Begin", exact=True).click()
    expect(page.locator(".rig > .monitor .zone")).to_be_visible()
    page = devices.open(page.url, locale=code, storage_state=page.context.storage_state())
    zone = page.locator(".rig > .monitor .zone")
    expect(zone).to_contain_text(re.compile("óptimo|ideal"))
    lines = "(zone) => zone.offsetHeight / parseFloat(getComputedStyle(zone).lineHeight)"
    assert round(zone.evaluate(lines)) == 2
