"""A secret that is taken back leaves every journal, label and export, on open sockets too."""

from json import dumps

from tests.support.dreamscapes import PACK


async def exported(seat):
    headers = {"Authorization": f"Bearer {seat.token}"}
    url = f"{seat.api.url}{seat.path}/export?format=json"
    async with seat.api.session.get(url, headers=headers) as reply:
        assert reply.status == 200
        return dumps(await reply.json(), ensure_ascii=False)


async def mission(api):
    gm, ana = await api.table("dreamscapes", ("Gil", "Ana"))
    await ana.do("create_agent", name="Vic", resting=70, **{"class": "security"})
    await gm.do("start", mission="losing-its-identity")
    return gm, ana


async def first_choices(seat, kind):
    fields = (await seat.offer(kind))["fields"]
    return {field["name"]: field["choices"][0]["value"] for field in fields if field["required"]}


async def check_taken_back(gm, ana, secret, kind, back, **values):
    async with ana.live() as live:
        await gm.do(kind, **values)
        await live.catch_up()
        assert secret in dumps(live.journal, ensure_ascii=False)
        assert secret[:20] not in (await gm.offer("undo"))["label"]
        await gm.do(back, **await first_choices(gm, back))
        await live.catch_up()
        assert secret[:20] not in dumps(live.journal, ensure_ascii=False)
    assert secret[:20] not in dumps(await ana.look(), ensure_ascii=False)
    assert secret[:20] not in await exported(ana)


async def test_a_missions_truth(api):
    gm, ana = await mission(api)
    truth = PACK.missions["losing-its-identity"].secrets["margaret"].truth
    which = await first_choices(gm, "reveal_truth")
    await check_taken_back(gm, ana, truth, "reveal_truth", "undo", **which)


async def test_a_briefing_that_went_to_one_player(api):
    gm, ana = await mission(api)
    text = PACK.briefings["recognition"].text[:40]
    await check_taken_back(
        gm, ana, text, "release_briefing", "recall_briefing", briefing="recognition", to=ana.id
    )
