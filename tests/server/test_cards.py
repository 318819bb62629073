"""A secret card leaves no trace in anything that another seat is sent."""

from tests.support.api import running


async def all_that_others_get(folder, card):
    async with running(folder) as api:
        ana, bo, cy = await api.table(id="the same table each time")
        watcher = await ana.watcher()
        async with cy.live() as live, watcher.live() as watching:
            await bo.do("choose_apparition", apparition=card)
            await bo.do("undo")
            await bo.do("choose_apparition", apparition=card)
            await ana.do("start")
            await bo.do("frame_scene", trigger="blood", key_phrase=await first_phrase(bo))
            await bo.do("judge", effort="neutral")
            await ana.do("undo")
            for each in (live, watching):
                await each.catch_up()
        got = [
            [{**each.now, "links": None}, each.journal, len(each.frames)]
            for each in (live, watching)
        ]
    async with running(folder) as api:
        for seat in (ana, cy, watcher):
            seat.api = api
            got += [{**await seat.look(), "links": None}, await seat.call("GET", "/export")]
        picker = await cy.offer("choose_apparition")
        assert len(picker["fields"][0]["choices"]) == 8
        bo.api = api
        assert (await bo.view())["private"]["card"] == card
    return got


async def first_phrase(seat):
    fields = (await seat.offer("frame_scene"))["fields"]
    return next(field for field in fields if field["name"] == "key_phrase")["choices"][0]["value"]


async def test_games_that_differ_in_one_card_look_alike_through_undo_reload_and_export(tmp_path):
    loved = await all_that_others_get(tmp_path / "a", "the one you loved")
    hurt = await all_that_others_get(tmp_path / "b", "the one you hurt")
    assert loved == hurt
