"""Notices in a real browser. The push service is a stand-in, as is the browser's link to it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import NAME, check_accessible, from_menu, tap
from tests.support.notices import queued
from tests.support.process import Server
from tests.support.services import TOKEN, Phone, Service

HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def service():
    with Service() as service:
        yield service


@pytest.fixture
def server(tmp_path, service):
    with Server(tmp_path, "--allow-host", NAME, "--notice-host", service.url) as server:
        yield server


def test_a_host_connects_a_channel_and_the_table_is_asked_about_the_story(devices, service):
    ana = devices.host("Tears in Rain", "Ana")
    bo = devices.join(ana, "Bo")
    from_menu(ana, "Notices")
    expect(ana.get_by_role("region", name="On this device")).to_contain_text("plain HTTP")
    check_accessible(ana)
    ana.get_by_label("Webhook address").fill("my channel")
    tap(ana, "Connect")
    expect(ana.get_by_text("not the address of a Discord webhook")).to_be_visible()
    ana.get_by_label("Webhook address").fill(service.hook)
    assert TOKEN not in ana.evaluate("JSON.stringify([localStorage, sessionStorage])")
    tap(ana, "Connect")
    tap(ana, "Post it")
    tap(bo, "Open notices")
    bo.get_by_label("Your Discord user ID").fill("80351110224678912")
    tap(bo, "Mention me on my turn")
    expect(bo.get_by_text("user 80351110224678912 is mentioned")).to_be_visible()
    tap(bo, "Post it")
    expect(ana.get_by_text("The story is being posted")).to_be_visible()
    check_accessible(ana)
    assert TOKEN not in ana.content()


def test_only_a_hidden_tab_is_pushed_to_and_the_worker_shows_it(devices, server, service):
    # Loopback is a secure context, as HTTPS is.
    devices.url = server.url
    ana = devices.host("Tears in Rain", "Ana", permissions=["notifications"])
    bo, phone = devices.join(ana, "Bo"), Phone(service, "ana")
    devices.join(ana, "Cy")
    ana.evaluate(
        """(made) => {
          PushManager.prototype.getSubscription = async () => null;
          PushManager.prototype.subscribe = async () => ({ toJSON: () => made });
        }""",
        phone.subscription,
    )
    tools, workers = ana.context.new_cdp_session(ana), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    from_menu(ana, "Notices")
    tap(ana, "Turn on")
    expect(ana.get_by_role("button", name="Turn off")).to_be_visible()
    service.wait(lambda: phone.shown)
    tap(ana.get_by_role("dialog"), "Close")
    table = ana.url.replace("/t/", "/api/tables/")

    def play(page, kinds):
        offers = page.request.get(table).json()["offers"]
        for offer in (each for each in offers if each["kind"] in kinds):
            values = {"effort": "positive"} if offer["kind"] == "judge" else {}
            order = {"id": offer["id"], "offer": offer["id"], "values": values}
            assert page.request.post(f"{table}/commands", data=order).ok
            return

    play(ana, ["start"])
    others = [context.pages[0] for context in devices.contexts[1:]]
    kinds = ["choose_apparition", "frame_scene", "judge", "extinguish"]

    def round_to_ana():
        for page in [ana] * 4 + others * 8:
            play(page, kinds)
        assert bo.request.get(table).json()["view"]["waiting_on"] == ["s1"]

    round_to_ana()
    expect(ana).to_have_title(re.compile("Your turn"))
    for _ in range(600):
        if not queued(server.data):
            break
        ana.wait_for_timeout(50)
    assert (queued(server.data), phone.turns) == ([], [])
    ana.evaluate(HIDE)
    round_to_ana()
    service.wait(lambda: phone.turns)

    pushed = {"registrationId": workers[0]["registrationId"], "data": json.dumps(phone.shown[-1])}
    tools.send("ServiceWorker.deliverPushMessage", {"origin": server.url, **pushed})
    shown = ana.evaluate(
        """async () => {
          const [worker] = await navigator.serviceWorker.getRegistrations();
          for (let tries = 0; tries < 400; tries++) {
            const [note] = await worker.getNotifications();
            if (note) return [note.title, note.body, note.data];
            await new Promise((later) => setTimeout(later, 50));
          }
        }"""
    )
    assert shown == ["Tears in Rain", "Over to you, Ana.", ana.url]
