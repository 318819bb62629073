"""Each game played at random through double taps, reloads, pauses, undos, lost connections and a
passed phone. The choice of upsets is seeded; the server's dice are not."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import dreamscapes, tears
from tests.support.browser import from_menu, tap
from tests.support.taps import double_tap

STEPS = 45
NEXT_STEPS = (
    "[role=alertdialog] .primary",
    ".sheet :is(.pick, .chance, .primary)",
    ".dock :is(.primary, .efforts button)",
)
SETTLED = """async () => {
  await new Promise(requestAnimationFrame);
  return !document.querySelector("[aria-busy], .loading, .signal:not(.live), .unsent");
}"""
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.socket = this; }
}"""


class Party:
    """Ana and Bo share a phone, and Cy has another."""

    def __init__(self, shared, own, dice):
        self.shared, self.own, self.dice = shared, own, dice
        self.holder = {shared: "Ana", own: "Cy"}
        self.drafts = dict.fromkeys(("Ana", "Bo", "Cy"), "")
        self.moves = 0

    def settle(self, page):
        """Wait for the page, and hand a covered phone to whoever it asks for."""
        while not page.evaluate(SETTLED):
            pass
        if page.locator(".cover").count():
            assert not any(draft in page.content() for draft in self.drafts.values() if draft)
            self.take(page.locator(".cover button").first.inner_text().split()[-1])

    def take(self, name):
        tap(self.shared.locator(".cover"), f"I am {name}")
        expect(self.shared.locator(".pass")).to_contain_text(name)
        self.holder[self.shared] = name
        self.settle(self.shared)

    def next_step(self, page):
        found = (page.locator(f"{each} >> visible=true") for each in NEXT_STEPS)
        return next((step.first for step in found if step.count()), None)

    def check(self, page):
        self.settle(page)
        name = self.holder[page]
        expect(page.locator(".composer textarea")).to_have_value(self.drafts[name])
        assert name != "Bo" or "Not for Bo" not in page.content()
        step = self.next_step(page)
        if step and not page.locator(".sheet").count():
            expect(step).to_be_in_viewport()

    def move(self, page):
        for each in (page, self.own, self.shared):
            if step := self.next_step(each):
                sent = double_tap(step)
                assert len(sent) <= 1, sent
                self.moves += len(sent)
                return

    def write(self, page, send=""):
        name = self.holder[page]
        tap(page.locator(".ticker"), "Journal")
        self.drafts[name] = "" if send else f"{name} thinks of {self.dice.random()}"
        page.get_by_label("Write in the journal").fill(send or self.drafts[name])
        if send:
            page.get_by_label("How to say it").select_option(label="Whisper to Cy")
            tap(page, "Send", exact=True)
        tap(page, "Back to the game")

    def reload(self, page):
        page.reload()

    def disconnect(self, page):
        page.evaluate("window.lost = socket; socket.close()")
        page.wait_for_function("() => socket !== lost")

    def pause(self, page):
        tap(page, "Pause", exact=True)
        for each in self.holder:
            expect(each.get_by_role("heading", name="Paused")).to_be_visible()
        tap(self.own, "Resume", exact=True)
        for each in self.holder:
            expect(each.get_by_role("heading", name="Paused")).to_have_count(0)

    def undo(self, page):
        tap(page, "Menu", exact=True)
        undo = page.get_by_role("dialog").get_by_role("button", name="Undo:")
        expect(page.get_by_role("dialog")).to_be_visible()
        if undo.count() and "Ask" not in undo.inner_text() and self.moves > 3:
            assert len(double_tap(undo)) == 1
        page.keyboard.press("Escape")

    def pass_phone(self, _):
        tap(self.shared, "pass the device")
        self.take("Bo" if self.holder[self.shared] == "Ana" else "Ana")

    def upset(self):
        page = self.dice.choice(list(self.holder))
        upsets = (self.write, self.reload, self.disconnect, self.pause, self.undo, self.pass_phone)
        upset = self.dice.choice(upsets)
        asking = [each for each in self.holder if each.locator(".sheet").count()]
        if asking or self.dice.random() < 0.5:
            self.move(asking[0] if asking else page)
        else:
            upset(page)


@pytest.mark.parametrize("game", [tears, dreamscapes], ids=["tears", "dreamscapes"])
def test_play_holds_through_every_upset(devices, game):
    shared = devices.host(game.TITLE, "Ana", how="Host a table" if game is tears else "Play alone")
    own = devices.join(shared, "Cy")
    from_menu(shared, "Add a player on this device")
    shared.get_by_label("Their name").fill("Bo")
    dreamscapes.send(shared, "Add them")
    party = Party(shared, own, Random(12))
    for page in party.holder:
        page.context.add_init_script(KEEP_SOCKET)
        page.reload()
        party.settle(page)
    party.write(shared, send="Not for Bo")
    if game is dreamscapes:
        dreamscapes.enlist(own, "Winston Mensah")
        for agent in ("Mavis Tranter", "Dov Rosen"):
            dreamscapes.enlist(shared, agent)
            party.pass_phone(shared)
    for page in party.holder:
        party.write(page)
    for _ in range(STEPS):
        party.upset()
        for page in party.holder:
            party.check(page)
    assert party.moves >= 8
