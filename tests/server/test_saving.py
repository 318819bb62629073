"""A whole table saved as a file, with everyone's leave, and opened on another server."""

import gzip
import json
from base64 import b64encode
from io import BytesIO

import pytest

from dreamtable.server.limits import Limits
from dreamtable.server.routes import saving
from tests.support import pictures
from tests.support.api import Seat, running
from tests.support.data import every_byte


async def download(seat, route="file"):
    headers = {"Authorization": f"Bearer {seat.token}"}
    async with seat.api.session.get(f"{seat.api.url}{seat.path}/{route}", headers=headers) as reply:
        return reply.status, await reply.read()


async def ask(host):
    status, body = await host.call("POST", "/saving")
    assert status == 200, body


async def saved(host, *others):
    await ask(host)
    for seat in others:
        await seat.do("agree")
    status, file = await download(host)
    assert status == 200, file
    return file


async def upload(api, file, **headers):
    return await api.call("POST", "/api/files", data=BytesIO(file), headers=headers)


async def opened(api, file):
    status, made = await upload(api, file)
    assert status == 200, made
    return Seat(api, made, made)


async def words_of(seat):
    return (await seat.call("POST", "/words", {}))[1]["words"]


async def come_back(host, words):
    return Seat(
        host.api, host.opened, await host.api.ok("POST", f"{host.path}/returns", {"words": words})
    )


async def campaign(api):
    gm, ana, bo = await api.table("dreamscapes", ("Gil", "Ana", "Bo"))
    for seat in (ana, bo):
        await seat.do("roll_up_agent")
    await gm.do("start")
    await ana.do("note", text="ana-note")
    await bo.do("note", text="bo-note")
    await bo.do("say", text="bo-aloud")
    await ana.do("whisper", to=bo.id, text="ana-to-bo")
    await ana.do("whisper", to=gm.id, text="ana-to-gil")
    return gm, ana, bo


def rewritten(file, change):
    lines = [json.loads(line) for line in gzip.decompress(file).splitlines()]
    change(lines)
    return gzip.compress(
        "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in lines).encode()
    )


async def test_a_campaign_goes_on_at_another_server_and_at_a_third(tmp_path):
    async with running(tmp_path / "a") as first, running(tmp_path / "b") as second:
        gm, ana, bo = await campaign(first)
        await gm.do("plan_mission", mission="*new")
        words = [await words_of(seat) for seat in (ana, bo)]
        file = await saved(gm, ana, bo)
        gm2 = await opened(second, file)
        assert (await Seat(second, gm2.opened, {"seat": "s2", "token": ana.token}).call("GET"))[
            0
        ] == 401
        ana2, bo2 = [await come_back(gm2, each) for each in words]
        for old, new in ((gm, gm2), (ana, ana2), (bo, bo2)):
            lines = await old.lines()
            assert (await new.lines())[: len(lines)] == lines
            assert await new.view() == await old.view() | {"saver": None}
            assert await new.call("GET", "/campaign") == await old.call("GET", "/campaign")
        assert (await download(gm2))[0] == 409
        await gm2.do("end_mission", ending="spared")
        file = await saved(gm2, ana2, bo2)
    async with running(tmp_path / "c") as third:
        gm3 = await opened(third, file)
        view = await (await come_back(gm3, words[0])).view()
        assert (view["ending"], view["private"]["notes"]) == ("spared", ["ana-note"])


async def test_there_is_no_file_until_everyone_has_agreed(tmp_path, monkeypatch):
    async with running(tmp_path) as api:
        gm, ana, bo = await campaign(api)
        assert (await ana.call("POST", "/saving"))[0] == 403
        await ask(gm)
        await ask(gm)
        assert "read your secrets" in (await bo.view())["question"]["text"]
        await ana.do("agree")
        async with bo.live():
            assert (await gm.send((await gm.offer("go_ahead"))["id"]))[0] == 409
        assert (await download(gm))[0] == 409
        await bo.do("decline")
        assert (await download(gm))[0] == 409
        await saved(gm, ana, bo)
        await ana.do("whisper", to=bo.id, text="too-late")
        text = gzip.decompress((await download(gm))[1])
        assert b"ana-to-bo" in text and b"too-late" not in text
        assert [(await download(seat))[0] for seat in (ana, await gm.watcher())] == [403, 403]
        monkeypatch.setattr(saving, "LEAVE_SECONDS", 0)
        assert (await download(gm))[0] == 409


async def test_packs_pictures_and_drafts_travel(tmp_path):
    async with running(tmp_path / "a") as first, running(tmp_path / "b") as second:
        gm, ana, bo = await first.table("dreamscapes", ("Gil", "Ana", "Bo"))
        await first.ok("POST", f"{gm.path}/pack", {"pack_text": pictures.PACK}, gm.token)
        edits = [{"path": ["foes", "porter", "name"], "value": "The night porter"}]
        await first.ok("POST", f"{gm.path}/workshop", {"edits": edits}, gm.token)
        shown = await pictures.shown_by(ana)
        private = pictures.noise("for Bo")
        body = {"id": "2", "alt": "Secret", "to": bo.id, "data": b64encode(private).decode()}
        await first.ok("POST", f"{gm.path}/pictures", body, gm.token)
        await ana.do("roll_up_agent")
        await gm.do("start", mission="hotel")
        await ask(gm)
        await ana.do("agree")
        await gm.do("go_ahead")
        _, file = await download(gm)
        assert b64encode(private) not in gzip.decompress(file)
        moved = await opened(second, file)
        for id, image in (
            (shown, pictures.noise(0)),
            (pictures.IDS["hall"], pictures.IMAGES["hall"]),
        ):
            assert await download(moved, f"pictures/{id}") == (200, image)
        _, workshop = await moved.call("GET", "/workshop")
        assert workshop["draft"]["foes/porter"]["name"] == "The night porter"
        await moved.do("end_mission", ending="spared")


@pytest.mark.parametrize("how", ["away", "removed"])
async def test_private_words_are_left_out_for_whoever_did_not_agree(tmp_path, how):
    async with running(tmp_path) as api:
        gm, ana, bo = await campaign(api)
        if how == "removed":
            await gm.do("remove_seat", seat=bo.id)
        await ask(gm)
        await ana.do("agree")
        if how == "away":
            await gm.do("go_ahead")
        assert (await gm.call("GET", "/saving"))[1] == {"ready": True, "left_out": ["Bo"]}
        _, file = await download(gm)
        text = gzip.decompress(file).decode()
        for words in ("ana-note", "ana-to-gil", "bo-aloud"):
            assert words in text
        assert "bo-note" not in text and "ana-to-bo" not in text
        assert "bo-aloud" in await (await opened(api, file)).lines()


async def test_a_card_needs_its_holders_agreement(tmp_path):
    async with running(tmp_path) as api:
        ana, bo, cy = await api.table()
        await ana.do("start")
        offer = await cy.offer("choose_apparition")
        await cy.do(
            "choose_apparition",
            **{f["name"]: f["choices"][0]["value"] for f in offer["fields"] if f.get("choices")},
        )
        await ask(ana)
        await bo.do("agree")
        status, body = await ana.send((await ana.offer("go_ahead"))["id"])
        assert status == 409 and "secrets of Cy" in body["error"]["message"]
        await ana.do("remove_seat", seat=cy.id)
        status, body = await ana.call("POST", "/saving")
        assert status == 409 and "secrets of Cy" in body["error"]["message"]


async def test_a_bad_file_is_refused_with_its_cause_and_leaves_nothing(tmp_path):
    async with running(tmp_path / "a") as api:
        file = await saved(*await campaign(api))

    def with_move(**event):
        move = {"type": "move", "seat": "s1", "at": 0, "events": [event], "words": None}
        return rewritten(file, lambda lines: lines.append(move))

    image = {"type": "image", "seat": "s1", "in_pack": False, "data": b64encode(b"<svg/>").decode()}
    cases = [
        (b"", "not a saved table"),
        (b"title = 'a pack'", "not a saved table"),
        (gzip.compress(b"{}"), "not a saved table"),
        (b"SQLite format 3\0", "operator's backup"),
        (file[:-9], "cut short"),
        (file[: len(file) // 2], "cut short"),
        (rewritten(file, lambda lines: lines[0].update(version=2)), "newer Dreamtable"),
        (rewritten(file, lambda lines: lines[0].update(seat="s2")), "altered"),
        (rewritten(file, lambda lines: lines.pop(1)), "altered"),
        (rewritten(file, lambda lines: lines.append(image)), "altered"),
        (with_move(type="no_such_event"), "altered"),
        (with_move(type="agent_chosen", agent="nobody"), "altered"),
        (rewritten(file, lambda lines: lines.extend(lines[-3:-2] * 60)), "more than 50 moves"),
        (bytes(300_001), "limit of 300,000 bytes"),
    ]
    async with running(tmp_path / "b", limits=Limits(moves=50, file_bytes=300_000)) as api:
        for bad, cause in cases:
            status, body = await upload(api, bad)
            assert status in (400, 409, 413) and cause in body["error"]["message"], (cause, body)
        named = await opened(api, with_move(type="table.named", name="a\x1b[2Jb"))
        assert "\x1b" not in (await named.view())["table_name"]


async def test_opening_takes_the_servers_key_and_a_retry_gets_the_same_table(tmp_path):
    async with running(tmp_path / "a") as api:
        file = await saved(*await api.table(names=("Ana",)))
    async with running(tmp_path / "b", create_key="s\u00e9same ouvre-toi") as api:
        assert (await upload(api, file))[0] == 403
        headers = {"Dreamtable-Key": "s%C3%A9same%20ouvre-toi", "Idempotency-Key": "k" * 20}
        status, made = await upload(api, file, **headers)
        assert status == 200
        assert await upload(api, file, **headers) == (200, made)


async def test_erasing_covers_notes_gear_and_the_plan_and_reaches_the_file(tmp_path):
    async with running(tmp_path) as api:
        gm, ana, bo = await campaign(api)
        await ana.do("write_gear", text="ana-gear")
        await gm.do("plan_mission", mission="*new")
        await gm.do("note_plan", entry="1", text="gil-plan")
        private = (b"ana-note", b"ana-gear", b"gil-plan")
        before = gzip.decompress(await saved(gm, ana, bo))
        assert all(words in before for words in private)
        for seat in (gm, ana):
            await seat.do("erase_words")
        left = await every_byte(tmp_path) + gzip.decompress((await download(gm))[1])
        assert [words in left for words in (*private, b"bo-note")] == [False] * 3 + [True]
