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


async def subscribe(seat, service, **more):
    phone = Phone(service, seat.id)
    await notices(seat, "POST", "/push", phone.subscription, **more)
    await until(lambda: phone.shown)
    return phone
