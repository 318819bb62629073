"""Handouts and keepsakes over HTTP, from a real server and its workers."""

import json

from dreamtable.packs import builtin
from dreamtable.server.routes import printing as print_routes
from tests.support.keepsakes import Pages, download, file_of, shown, squeezed

PACK = builtin("dreamscapes")


async def test_each_format_is_a_download_with_no_key_in_it(api, monkeypatch):
    monkeypatch.setattr(print_routes, "LINES_AT_ONCE", 2)
    ana, bo, cy = await api.table(names=('Ana"\\; x', "Bo", "李"))
    await ana.do("whisper", to=bo.id, text="between us")
    await cy.do("say", text="for all")
    links = (await ana.look())["links"]
    keys = [ana.token, ana.opened["host_key"], links["invite"], links["code"], links["watch"]]
    media = {"md": "text/markdown", "html": "text/html", "pdf": "application/pdf"}
    for format, kind in {**media, "json": "application/json"}.items():
        made, reply = await download(api, f"{ana.path}/export?format={format}", ana.token)
        text = shown(made, format) if format in media else squeezed(made.decode())
        assert reply.content_type == kind
        assert reply.content_disposition.filename == f"tears-in-rain-keepsake.{format}"
        assert "betweenus" in text
        assert not [key for key in keys if key in text or key.encode() in made]
    for seat in (ana, cy, await ana.watcher()):
        saved = json.loads(await file_of(seat, "/export"))
        assert saved["journal"] == (await seat.look())["journal"]
        assert saved["view"] == await seat.view()


async def test_bad_requests_are_refused_with_the_cause(api):
    [ana] = await api.table(names=("Ana",))
    for path, status, cause in (
        (f"{ana.path}/export?format=docx", 400, "md, html, pdf or json"),
        (f"{ana.path}/handouts?paper=a5", 400, "a4 or letter"),
        ("/api/games/chess/handouts", 400, "no game"),
        ("/api/games/dreamscapes/handouts?part=some", 400, "players"),
        ("/api/games/dreamscapes/handouts?pack=afterdamp", 400, "pack must be"),
        ("/api/games/tears-in-rain/handouts?part=gm", 400, "has no GM"),
    ):
        got, body = await api.call("GET", path, token=ana.token)
        assert got == status and cause in body["error"]["message"], path
    for route in ("export", "handouts"):
        assert (await api.call("GET", f"{ana.path}/{route}"))[0] == 401
    described = (await api.ok("GET", "/api/openapi.json"))["paths"]
    assert sum(path.endswith(("/export", "/handouts")) for path in described) == 3


async def test_built_in_handouts_need_no_seat_and_are_the_players_unless_asked(api):
    path = "/api/games/dreamscapes/handouts"
    (a4, reply), (letter, _) = (
        await download(api, path),
        await download(api, f"{path}?paper=Letter"),
    )
    assert len(Pages(a4)) == 8 and a4 != letter
    assert reply.content_disposition.filename == "dreamscapes-players-a4.pdf"
    pdf, _ = await download(api, "/api/games/tears-in-rain/handouts?pack=afterdamp")
    assert "Afterdamp" in Pages(pdf)[0]


async def test_each_seat_gets_its_own_pages(api):
    gm, ana, bo = await api.table("dreamscapes", ("GM", "Ana", "Bo"), options={"rest": "d20"})
    await ana.do("create_agent", name="Zoë Quill", resting="60", **{"class": "support"})
    await bo.do("create_agent", name="Bo Lam", resting="70", **{"class": "security"})
    await gm.do("start", mission="*new")
    await gm.do("release_briefing", briefing="basement", to=ana.id)

    front, back, briefing = Pages(await file_of(ana, "/handouts"))
    assert "ZoëQuill" in front and "Support" in front and "byad20" in back
    assert squeezed(PACK.briefings["basement"].text) in briefing
    assert len(Pages(await file_of(bo, "/handouts"))) == 2
    watcher = await gm.watcher()
    assert len(Pages(await file_of(watcher, "/handouts?paper=letter"))) == 8
    for seat in (ana, watcher):
        for part in ("all", "gm", "sheets", "missions"):
            assert (await seat.call("GET", f"/handouts?part={part}"))[0] == 403

    mission = (await gm.view())["private"]["screen"]["mission"]
    pages = Pages(await file_of(gm, "/handouts"))
    sides = "".join(side for side in pages[-3:] if squeezed(mission["title"]) in side)
    assert squeezed(mission["secrets"]["twist"]["truth"]) in sides
    assert any("Savesandfailures" in page for page in pages)
    assert len(Pages(await file_of(gm, "/handouts?part=players"))) == 4
    assert len(Pages(await file_of(gm, "/handouts?part=blank"))) == 8
    assert f"Eachnewplaceadds{mission['strain']}beats" in sides


async def test_a_tears_table_prints_its_own_marks_and_leaves_out_what_it_removed(api):
    ana, *_ = await api.table(names=("Ana", "Bo", "Cy", "Di"))
    await ana.do("remove_entry", entry="triggers:blood")
    oracles = Pages(await file_of(ana, "/handouts"))[1]
    assert "At7beads" in oracles and "sickbed" in oracles
    [alone] = await api.table(names=("Ana",))
    await alone.do("add_stand_in")
    await alone.do("start")
    assert "At5beads" in Pages(await file_of(alone, "/handouts"))[1]
