"""A whole campaign as one book."""

from base64 import b64encode
from io import BytesIO

from pypdf import PdfReader

from tests.support.api import running
from tests.support.dreamscapes import PACK
from tests.support.pictures import noise

FIRST, SECOND = PACK.missions["losing-its-identity"], PACK.missions["mr-gravy"]


async def book(seat, format):
    headers = {"Authorization": f"Bearer {seat.token}"}
    url = f"{seat.api.url}{seat.path}/book?format={format}"
    async with seat.api.session.get(url, headers=headers) as reply:
        assert reply.status == 200, await reply.text()
        return await reply.read()


async def test_the_book_holds_every_mission_and_only_what_its_reader_knows(tmp_path):
    async with running(tmp_path) as api:
        gm, ana = await api.table("dreamscapes", ("Gil", "Ana"))
        await ana.do("roll_up_agent")
        await gm.do("start", mission="losing-its-identity")
        (told, known), (_, unknown) = list(FIRST.secrets.items())[:2]
        await gm.do("reveal_truth", what=f"truth:{told}")
        id, briefing = next(iter(PACK.briefings.items()))
        await gm.do("release_briefing", briefing=id, to=ana.id)
        await gm.do("end_mission", ending="spared")
        await gm.do("next_mission", mission="mr-gravy")
        await gm.do("end_mission", ending="deleted", debrief="<b>Well</b> done.")
        await gm.do("plan_mission", mission="the-yellow-mug")
        for seat in (gm, ana, await gm.watcher()):
            text = (await book(seat, "md")).decode()
            assert text.count(FIRST.epilogues.spared[:40]) == text.count(known.truth[:40]) == 1
            assert unknown.truth[:40] not in text and "Yellow Mug" not in text
            assert (f"### {briefing.title}" in text) == (seat is ana)
        assert b"&lt;b&gt;Well&lt;/b&gt; done." in await book(ana, "html")
        pdf = PdfReader(BytesIO(await book(ana, "pdf")))
        chapters = [each.title for each in pdf.outline if not isinstance(each, list)]
        missions = [f"Mission 1: {FIRST.title}", f"Mission 2: {SECOND.title}"]
        assert chapters == ["The campaign", *missions, "Briefings", "Those who served"]


async def test_the_book_has_the_pictures_of_foes_and_of_its_readers_briefings(tmp_path):
    def picture(alt, seed):
        return {"alt": alt, "data": b64encode(noise(seed)).decode()}

    async with running(tmp_path) as api:
        gm, ana, bo = await api.table("dreamscapes", ("Gil", "Ana", "Bo"))
        parts = {
            ("foes", "porter"): {"name": "Porter", "picture": picture("All buttons", 1)},
            ("briefings", "log"): {"title": "Log", "text": "Let.", "picture": picture("A page", 2)},
        }
        edits = [{"path": path, "value": value} for path, value in parts.items()]
        for path, body in (("/workshop", {"edits": edits}), ("/workshop/publish", {})):
            status, reply = await gm.call("POST", path, body)
            assert status == 200, reply
        for seat in (ana, bo):
            await seat.do("roll_up_agent")
        await gm.do("start", mission="losing-its-identity")
        await gm.do("add_foe", foe="porter")
        await gm.do("release_briefing", briefing="log", to=ana.id)
        await gm.do("end_mission", ending="spared")
        for seat, pictures in ((ana, 2), (bo, 1)):
            page = await book(seat, "html")
            assert page.count(b"data:image/jpeg") == pictures and b"All buttons" in page
