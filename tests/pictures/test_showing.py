"""Showing a picture on the spot: who can fetch it, where it goes, and erasing it."""

from base64 import b64decode, b64encode

import pytest

import dreamtable
from dreamtable.core.pictures import FILE_BYTES, picture_id
from dreamtable.core.refusal import Refusal
from dreamtable.packs.images import prepare
from dreamtable.server.limits import Limits
from tests.support.api import running
from tests.support.data import Operator, every_byte, sql
from tests.support.pictures import IMAGES, PACK, noise, photograph

MAP, NOTE = noise("map"), noise("note")


def sample(image):
    return image[2000:2040]


async def show(seat, image, alt="A map", id=None, **more):
    body = {"id": id or picture_id(image), "alt": alt, "data": b64encode(image).decode(), **more}
    return await seat.call("POST", "/pictures", body)


async def fetched(seat, image):
    url = f"{seat.api.url}{seat.path}/pictures/{picture_id(image)}"
    async with seat.api.session.get(url, headers={"Authorization": f"Bearer {seat.token}"}) as got:
        assert got.headers["Cache-Control"] == "no-store"
        assert (got.status, await got.read() == image) in ((200, True), (404, False))
        return got.status == 200


async def take_back(seat):
    (field,) = (await seat.offer("withdraw_picture"))["fields"]
    await seat.do("withdraw_picture", picture=field["choices"][0]["value"])


async def test_only_those_who_were_shown_a_picture_can_fetch_it(tmp_path):
    async with running(tmp_path) as api:
        ana, bo, cy = await api.table()
        watcher, (stranger, *_) = await ana.watcher(), await api.table()
        before = await ana.look()
        await show(bo, NOTE, "A note", to=cy.id)
        assert await ana.look() == before
        await show(bo, MAP)
        seats = [ana, bo, cy, watcher, await ana.invite("Di"), stranger]
        assert [await fetched(seat, NOTE) for seat in seats] == [0, 1, 1, 0, 0, 0]
        assert [await fetched(seat, MAP) for seat in seats] == [1, 1, 1, 1, 1, 0]
        assert (await api.call("GET", f"{ana.path}/pictures/{picture_id(MAP)}"))[0] == 401
        assert (await show(watcher, MAP))[0] == 403


async def test_a_picture_sent_twice_is_shown_once_and_bad_ones_not_at_all(tmp_path):
    async with running(tmp_path) as api:
        ana, *_ = await api.table()
        before = await ana.lines()
        for bad in ({"alt": " "}, {"alt": "x" * 301}, {"to": "s9"}, {"to": ""}, {"to": ana.id}):
            assert (await show(ana, MAP, **bad))[0] == 400
        assert (await show(ana, b"MZ"))[1]["error"]["code"] == "bad_picture"
        assert [(await show(ana, MAP))[0] for _ in range(2)] == [200, 200]
        assert await ana.lines() == [*before, "Ana shows a picture."]


async def test_an_upload_is_prepared_and_a_huge_one_leaves_room_for_the_next(tmp_path):
    async def huge():
        for _ in range(FILE_BYTES // 10**6 + 1):
            yield bytes(10**6)

    async with running(tmp_path) as api:
        for _ in range(3):
            assert (await api.call("POST", "/api/pictures", data=huge()))[0] == 413
        made = await api.ok("POST", "/api/pictures", data=photograph())
        assert b64decode(made["data"]) == prepare(photograph())
        assert sql(tmp_path, "SELECT * FROM pictures") == []


@pytest.mark.parametrize("how", ["erase", "take back", "host takes back", "delete"])
async def test_what_is_erased_is_in_no_file(tmp_path, how):
    async with running(tmp_path) as api:
        ana, bo, cy = await api.table()
        await show(cy, NOTE, "A note")
        await show(bo, MAP, "The hidden valley")
        assert sample(MAP) in await every_byte(tmp_path)
        if how == "delete":
            await ana.call("DELETE")
        else:
            await (
                bo.do("erase_words") if how == "erase" else take_back(ana if "host" in how else bo)
            )
            assert (await fetched(cy, MAP), await fetched(ana, NOTE)) == (False, True)
            assert "valley" not in str(await bo.look())
        left = await every_byte(tmp_path)
        assert sample(MAP) not in left
        if how in ("erase", "delete"):
            assert b"valley" not in left and picture_id(MAP).encode() not in left


async def test_a_host_takes_back_only_what_they_saw(tmp_path):
    async with running(tmp_path) as api:
        ana, bo, cy = await api.table()
        await show(bo, MAP, id="private", to=cy.id)
        await show(bo, MAP, id="public")
        assert not await cy.offer("withdraw_picture")
        await take_back(ana)
        assert (await fetched(ana, MAP), await fetched(cy, MAP)) == (False, True)
        assert not await ana.offer("withdraw_picture")


async def test_pictures_have_a_share_that_stops_no_move_and_nobody_else(tmp_path):
    limits = Limits(seat_picture_bytes=len(MAP) + 99, table_picture_bytes=len(MAP) + 99)
    async with running(tmp_path, limits=limits) as api:
        ana, bo, cy = await api.table()
        assert (await show(bo, MAP))[0] == 200
        assert "your seat's limit" in (await show(bo, NOTE))[1]["error"]["message"]
        assert "table's limit" in (await show(cy, NOTE))[1]["error"]["message"]
        await bo.do("say", text="Still here.")
        assert (await show(ana, MAP))[0] == 200
        asked = {"game": "dreamscapes", "name": "Gil", "pack_text": PACK}
        assert (await api.call("POST", "/api/tables", asked))[0] == 413


@pytest.mark.parametrize("way", ["backup", "export"])
async def test_pictures_travel_with_backups_and_exports(tmp_path, capsys, way):
    operator, file = Operator(capsys), tmp_path / "copy"
    here, there = tmp_path / "here", tmp_path / "there"
    async with running(here) as api:
        gil, bo = await api.table("dreamscapes", ("Gil", "Bo"), pack_text=PACK)
        await show(gil, MAP)
        await show(bo, NOTE)
        await bo.do("erase_words")
    if way == "backup":
        await operator("backup", file, "--data", here)
        await operator("restore", file, "--data", there)
    else:
        await operator("tables", "export", gil.opened["table"], "--out", file, "--data", here)
        await operator("tables", "import", file, "--data", there)
    kept = {image for (image,) in sql(there, "SELECT image FROM pictures")}
    assert kept == {MAP, *IMAGES.values()}
    async with running(there) as bo.api:
        assert await fetched(bo, MAP)
    sql(here, "UPDATE pictures SET image = x'00' WHERE id = ?", picture_id(MAP))
    assert "damaged" in await operator.refused("backup", tmp_path / "second", "--data", here)


def test_a_local_save_keeps_its_pictures(tmp_path):
    with dreamtable.Table("tears-in-rain", "Ana", "Bo", save=tmp_path / "save") as table:
        table["Ana"].show(MAP, "A map", to=table["Bo"])
        with pytest.raises(Refusal):
            table["Ana"].show(MAP, "A map", to=table.watcher)
    with dreamtable.Table.resume(tmp_path / "save") as table:
        picture = table["Bo"].journal[-1].picture
        assert (picture.alt, table["Bo"].picture(picture.id)) == ("A map", MAP)
        with pytest.raises(Refusal, match="not been shown"):
            table.watcher.picture(picture.id)
