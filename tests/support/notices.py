"""A table whose notices go to a stand-in."""

import asyncio
import sqlite3
from contextlib import closing

from dreamtable.store.database import FILE
from tests.support.services import Phone


async def until(condition):
    async with asyncio.timeout(30):
        while not (await found if asyncio.iscoroutine(found := condition()) else found):  # noqa: ASYNC110
            await asyncio.sleep(0.005)


def queued(folder):
    """The kind and tries of each notice in the outbox."""
    with closing(sqlite3.connect(folder / FILE)) as database:
        return database.execute("SELECT kind, tries FROM notice_outbox").fetchall()


def on_disk(folder):
    return b"".join(each.read_bytes() for each in folder.glob(f"{FILE}*"))


async def all_sent(folder):
    await until(lambda: not queued(folder))


async def notices(seat, method="GET", path="", body=None, **more):
    status, reply = await seat.call(method, f"/notices{path}", body, **more)
    assert status == 200, reply
    return reply


async def connect(host, service):
    return await notices(host, "POST", "/discord", {"address": service.hook})


async def wish(seat, **wishes):
    return await notices(seat, "POST", "/wishes", wishes)


async def subscribe(seat, service, name=None, **more):
    phone = Phone(service, name or seat.id)
    await notices(seat, "POST", "/push", phone.subscription, **more)
    await until(lambda: phone.shown)
    return phone


async def writing(api):
    """A scene by post: the host, the writer whose turn it is, their partner, and every seat."""
    seats = await api.table(options={"play": "post"})
    await seats[0].do("start")
    for kind in ("choose_apparition", "frame_scene"):
        for seat in seats:
            if await seat.offer(kind):
                await seat.do(kind)
    by_id = {seat.id: seat for seat in seats}
    (writer,) = (by_id[id] for id in (await seats[0].view())["waiting_on"])
    to = next(each for each in (await writer.offer("over"))["fields"] if each["name"] == "to")
    return seats[0], writer, by_id[to["choices"][-1]["value"]], seats


async def hand_over(writer, to, text="Well?"):
    await writer.do("over", text=text, to=to.id)


async def name_of(seat):
    return (await seat.view())["names"][seat.id]
