"""Each game played to an ending through double taps, reloads, pauses, undos, lost connections and
a passed phone. The choice of upsets is seeded; the server's dice are not."""

import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import dreamscapes, tears
from tests.support.browser import from_menu, go_ahead, tap
from tests.support.taps import double_tap

MOST_STEPS = 900
UPSETS = ("tap_twice", "write", "reload", "disconnect", "pause", "undo", "pass_phone")
CARDS = {"Ana": "the one you hurt", "Bo": "the one you ruined", "Cy": "the one you killed"}
BRIEFING = "On Being Recognised"
NEXT_STEPS = (
    "[role=alertdialog] .primary",
    ".sheet :is(.pick, .chance, .primary)",
    ".dock :is(.primary, .efforts button):not(.early *)",
)
LOOK = """async (steps) => {
  const find = (selector) => document.querySelector(selector);
  await new Promise(requestAnimationFrame);
  const busy = "[aria-busy], .dock [aria-disabled], .loading, .signal:not(.live), .unsent";
  if (find(busy) && !find("[role=alertdialog]")) return null;
  // The answer to a ping comes after whatever the others' moves have brought.
  await new Promise((heard) => {
    socket.addEventListener("message", ({ data }) => data === "{}" && heard());
    socket.send("ping");
  });
  await new Promise(requestAnimationFrame);
  const step = steps.find((each) => find(each)?.offsetParent);
  const box = step && find(step).getBoundingClientRect();
  const top = box && document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  // The oracles list every card that there is, and say nothing of who holds one.
  const page = document.documentElement.cloneNode(true);
  page.querySelectorAll(".oracles").forEach((list) => list.remove());
  const typed = [...document.querySelectorAll("input, textarea")].map(({ value }) => value);
  return {
    step,
    inView: Boolean(top?.closest(`${step}, .tap-guard`)),
    sheet: Boolean(find(".sheet")),
    cover: find(".cover button")?.textContent.split(" ").pop(),
    draft: find(".composer textarea")?.value,
    ended: Boolean(find("div.silence")) || /Debrief/.test(find("main h1")?.textContent),
    content: [page.outerHTML, ...typed].join(" "),
  };
}"""
KEEP_SOCKET = """window.WebSocket = class extends WebSocket {
  constructor(address) { super(address); window.socket = this; }
}"""


class Party:
    """Ana and Bo share a phone, and Cy has another. `secrets` says who may read each."""

    def __init__(self, shared, own, dice):
        self.shared, self.own, self.dice = shared, own, dice
        self.holder = {shared: "Ana", own: "Cy"}
        self.drafts = dict.fromkeys(CARDS, "")
        self.secrets, self.read = {}, set()
        self.looks = {}
        self.may_undo, self.passes = False, 0
        self.upsets, self.done = [], set()

    def look(self, page):
        deadline = time.monotonic() + 20
        while not (seen := page.evaluate(LOOK, list(NEXT_STEPS))):
            assert time.monotonic() < deadline, "The page stayed busy."
        return seen

    def check(self, page):
        """What must hold at every step. A covered phone goes to whoever it asks for."""
        seen = self.looks[page] = self.look(page)
        name = None if seen["cover"] else self.holder[page]
        private = self.secrets | {draft: {who} for who, draft in self.drafts.items() if draft}
        shown = {secret for secret in private if secret in seen["content"]}
        assert all(name in private[secret] for secret in shown), (name, shown)
        self.read |= shown
        if seen["cover"]:
            return self.take(seen["cover"])
        assert seen["draft"] == self.drafts[name]
        assert seen["inView"] or seen["sheet"] or not seen["step"], seen["step"]
        return None

    def take(self, name):
        self.shared.get_by_role("button", name=f"I am {name}").press("Enter")
        expect(self.shared.locator(".pass")).to_contain_text(name)
        self.holder[self.shared] = name
        self.check(self.shared)

    def next_step(self):
        """Someone's obvious move. There is none while the phone is in the wrong hands."""
        due = [page for page, seen in self.looks.items() if seen["step"]]
        due = [page for page in due if self.looks[page]["sheet"]] or due
        if not due:
            return None
        page = self.dice.choice(due)
        steps = page.locator(self.looks[page]["step"])
        return (
            steps.nth(self.dice.randrange(3)) if page.locator(".efforts").count() else steps.first
        )

    def move(self):
        if step := self.next_step():
            step.evaluate_all("([button]) => button?.click()")
            self.look(step.page)
            self.may_undo, self.passes = True, 0
        else:
            self.passes += 1
            assert self.passes < 6, [page.locator("main").inner_text() for page in self.holder]
            self.pass_phone()

    def tap_twice(self, _):
        step = self.next_step()
        sent = double_tap(step) if step else []
        assert len(sent) <= 1, sent
        return bool(sent)

    def write(self, page, whisper_to=""):
        name = self.holder[page]
        words = f"{name} thinks of {self.dice.random()}"
        page.locator(".ticker button").press("Enter")
        page.get_by_label("Write in the journal").fill(words)
        if whisper_to:
            self.secrets[words] = {name, whisper_to}
            page.get_by_label("How to say it").select_option(label=f"Whisper to {whisper_to}")
            tap(page, "Send", exact=True)
        self.drafts[name] = "" if whisper_to else words
        page.locator(".ticker button").press("Enter")
        return True

    def reload(self, page):
        page.reload()
        return True

    def disconnect(self, page):
        page.evaluate("window.lost = socket; socket.close()")
        page.wait_for_function("() => socket !== lost")
        return True

    def pause(self, page):
        tap(page, "Pause", exact=True)
        for each in self.holder:
            expect(each.get_by_role("heading", name="Paused")).to_be_visible()
        tap(self.own, "Resume", exact=True)
        for each in self.holder:
            expect(each.get_by_role("heading", name="Paused")).to_have_count(0)
        return True

    def undo(self, _):
        """Never twice running, so that the game gets on and the secrets stay dealt."""
        for page in self.holder:
            undo = page.locator(".journal .undo")
            if self.may_undo and undo.count() and undo.text_content().startswith("Undo"):
                self.may_undo = False
                tap(page, "Menu", exact=True)
                assert len(double_tap(page.locator(".sheet .undo"))) == 1
                return True
        return False

    def pass_phone(self, _=None):
        """With the card left face up, as a careless player would."""
        if (card := self.shared.get_by_role("button", name="Leave it face up")).count():
            card.press("Enter")
            self.check(self.shared)
        self.shared.locator(".pass").evaluate_all("([button]) => button?.click()")
        self.take("Bo" if self.holder[self.shared] == "Ana" else "Ana")
        return True

    def upset(self):
        """Dealt like cards, so that each comes up. One that cannot happen yet goes back in."""
        if not self.upsets:
            self.upsets = [getattr(self, name) for name in UPSETS]
            self.dice.shuffle(self.upsets)
        upset = self.upsets.pop()
        if upset(self.dice.choice(list(self.holder))):
            self.done.add(upset.__name__)
        elif upset.__name__ not in self.done:
            self.upsets.insert(self.dice.randint(0, len(self.upsets)), upset)

    def play(self, moves_to_an_upset):
        """Upsets come thick until each has happened, and then thin out."""
        for _ in range(MOST_STEPS):
            for page in self.holder:
                self.check(page)
            if any(seen["ended"] for seen in self.looks.values()):
                return
            calm = moves_to_an_upset if self.done == set(UPSETS) else 0.5
            if (
                any(seen["sheet"] for seen in self.looks.values())
                or self.dice.random() * (calm + 1) > 1
            ):
                self.move()
            else:
                self.upset()
        pytest.fail("The game never ended.")


def sit_down(devices, game):
    own = devices.host(game.TITLE, "Cy")
    shared = devices.join(own, "Ana")
    from_menu(shared, "Add a player on this device")
    shared.get_by_label("Their name").fill("Bo")
    dreamscapes.send(shared, "Add them")
    party = Party(shared, own, Random(12))
    for page in party.holder:
        page.context.add_init_script(KEEP_SOCKET)
        page.reload()
        party.check(page)
    party.write(shared, whisper_to="Cy")
    party.write(own, whisper_to="Bo")
    return party


def each_player(party):
    yield party.own, "Cy"
    for _ in range(2):
        yield party.shared, party.holder[party.shared]
        party.pass_phone()


def play_out(party, moves_to_an_upset):
    for page, _ in each_player(party):
        party.write(page)
    party.play(moves_to_an_upset)
    assert party.done == set(UPSETS)
    # Each secret was found in its reader's page, so it would have been found in another's.
    assert party.read >= set(party.secrets)


def test_tears_in_rain_holds_through_every_upset(devices):
    party = sit_down(devices, tears)
    for page, name in each_player(party):
        page.get_by_text("Choose your secret card early").click()
        page.get_by_label(CARDS[name]).check()
        tap(page, "Write it on my card")
        expect(page.locator(".own-card")).to_be_visible()
    party.secrets |= {card: {name} for name, card in CARDS.items()}
    tap(party.own, "Leave it face up")
    play_out(party, moves_to_an_upset=1.5)


def test_dreamscapes_holds_through_every_upset(devices):
    """Only a GM can brief one player, so Cy does that before giving up the part."""
    party = sit_down(devices, dreamscapes)
    cy = party.own
    tap(cy, "Briefings", exact=True)
    tap(dreamscapes.region(cy, BRIEFING), "To one")
    tap(cy.locator(".sheet").last, "Ana", exact=True)
    go_ahead(cy)
    expect(cy.get_by_role("alertdialog")).to_have_count(0)
    cy.reload()
    tap(cy, "Change options")
    cy.get_by_label("No GM").check()
    dreamscapes.send(cy, "Change the table options")
    party.secrets |= {BRIEFING: {"Ana", "Cy"}, "Hand in the umbrella": {"Ana"}}
    agents = {"Cy": "Winston Mensah", "Ana": "Mavis Tranter", "Bo": "Dov Rosen"}
    for page, name in each_player(party):
        dreamscapes.enlist(page, agents[name])
        if name == "Ana":
            tap(page, "Open your briefing")
            party.check(page)
            dreamscapes.send(page, "Close")
    play_out(party, moves_to_an_upset=12)
