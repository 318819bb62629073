"""Dreamscapes over the wire: coming back, taking back, and taking away a copy."""

import json
import re

import pytest

from tests.support.api import running

AGENT = {"class": "security", "resting": "70", "age": 25, "willpower": 11}


async def mission(api):
    gm, bo, cy = await api.table("dreamscapes", ["GM", "Bo", "Cy"])
    for seat in (bo, cy):
        await seat.do("create_agent", name=f"Agent {seat.id}", **AGENT)
    await gm.do("start")
    return gm, bo, cy


async def test_a_pending_reroll_waits_on_another_device_after_a_restart(tmp_path):
    async with running(tmp_path) as api:
        gm, bo, _ = await mission(api)
        await gm.do("correct", heart_rate=112)
        await bo.do("roll_attribute", attribute="willpower", dice="19")
        before, (_, link) = await bo.look(), await bo.call("POST", "/links", {})
    async with running(tmp_path) as bo.api:
        elsewhere = await bo.claim(link["key"])
        after = await elsewhere.look()
        assert after["view"]["agents"][0]["heart_rate"] == 131
        assert (after["view"], after["offers"]) == (before["view"], before["offers"])
        await elsewhere.do("reroll", dice="3")
        assert (await elsewhere.view())["agents"][0]["heart_rate"] == 134


async def test_undoing_a_roll_needs_the_gm_and_the_roll_stays_struck_out(tmp_path):
    async with running(tmp_path) as api:
        gm, bo, cy = await mission(api)
        await bo.do("roll_attribute", attribute="willpower", dice="19")
        await bo.do("undo")
        assert (await bo.view())["agents"][0]["heart_rate"] == 89
        assert not await cy.offer("agree") and not await bo.offer("agree")
        await gm.do("agree")
    async with running(tmp_path) as cy.api:
        seen = await cy.look()
    assert seen["view"]["agents"][0]["heart_rate"] == 70
    assert [line for line in seen["journal"] if line.get("struck") and "19" in line["text"]]


async def exported(seat, format):
    headers = {"Authorization": f"Bearer {seat.token}"}
    url = f"{seat.api.url}{seat.path}/export?format={format}"
    async with seat.api.session.get(url, headers=headers, raise_for_status=True) as reply:
        # An embedded font spells all sorts of things.
        return re.sub("base64,[A-Za-z0-9+/=]+", "", await reply.text())


@pytest.mark.parametrize("format", ["json", "md", "html"])
async def test_an_export_in_mid_mission_holds_no_secret_of_anothers(api, format):
    gm, bo, cy = await mission(api)
    await gm.do("note", text="NOTED")
    await gm.do("whisper", to=cy.id, text="WHISPERED")
    await cy.do("whisper", to=bo.id, text="OVERHEARD")
    await cy.do("say", text="REGRETTED")
    await cy.do("erase_words")
    await gm.do("whisper", to=bo.id, text="CONFIDED")
    await gm.do("invent_foe", name="Clerk", hp=87)
    screen = (await gm.view())["private"]["screen"]
    unreleased = [each["title"] for each in screen["binder"]["briefings"].values()]
    notes = [place["note"] for place in screen["mission"]["places"].values() if place["note"]]
    ours, links = await exported(bo, format), (await bo.look())["links"]
    assert "CONFIDED" in ours and "Clerk" in ours and "WHISPERED" in await exported(gm, format)
    words = ("NOTED", "WHISPERED", "OVERHEARD", "REGRETTED", *filter(None, links.values()))
    assert not [each for each in (*words, *unreleased, *notes) if each[:30] in ours]
    if format == "json":
        view = json.loads(ours)["view"]
        assert "87" not in json.dumps([view["foes"], view["private"]])
