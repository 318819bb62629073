"""Slow jobs are shared fairly, and one that goes wrong or is abandoned spoils nothing else."""

import asyncio
import os
import time
from multiprocessing import active_children
from random import Random

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.server.worker import JobFault
from dreamtable.server.workers import ASKER, Asker, Workers
from tests.support.api import connected
from tests.support.process import Server


async def test_a_bad_pack_is_refused_with_its_problems(api):
    making = {"game": "tears-in-rain", "name": "Ana", "pack_text": "title = "}
    status, body = await api.call("POST", "/api/tables", making)
    assert (status, body["error"]["code"]) == (400, "bad_pack")


async def test_workers_carry_on_after_a_job_fails_or_dies():
    workers = Workers(4)
    try:
        with pytest.raises(JobFault, match=r"ValueError$") as fault:
            await workers.run(int, "a secret")
        assert "a secret" not in str(fault.value)
        with pytest.raises(Refusal, match="stopped before it finished"):
            await workers.run(os._exit, 1)
        assert await workers.run(int, "7") == 7
    finally:
        await workers.close()


FOR_EVER = 3600


@pytest.fixture
async def workers():
    made = Workers(4, idle_seconds=0.5)
    yield made
    await made.close()


def ask(workers, asker, *job, heavy=True):
    async def asking():
        ASKER.set(lambda: asker)
        return await workers.run(*job, heavy=heavy)

    return asyncio.create_task(asking())


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("other", [Asker("there"), Asker("here", "another phone")])
async def test_whoever_fills_the_queue_gives_way_and_takes_turns(workers, other):
    greedy = [ask(workers, Asker("here"), time.monotonic_ns) for _ in range(5)]
    modest = ask(workers, other, time.monotonic_ns)
    *times, displaced, refused = await asyncio.gather(*greedy, return_exceptions=True)
    assert (displaced.code, refused.code) == ("too_fast", "too_fast")
    assert times[0] < await modest < times[1]


@pytest.mark.parametrize("size", [0, 8192, 65_536, 2**18, 2**18 + 1, 5_000_000])
async def test_files_of_any_size_reach_a_worker_and_come_back_whole(workers, size):
    files = [Random(n).randbytes(size) for n in range(3)]
    assert await workers.run(sorted, files, heavy=True) == sorted(files)
    assert await workers.run(b"".join, files, heavy=True) == b"".join(files)


async def test_after_a_heavy_job_its_process_takes_only_more_of_the_same():
    workers = Workers(4)
    try:
        first = await workers.run(os.getpid, heavy=True)
        assert first not in await asyncio.gather(*(workers.run(os.getpid) for _ in range(4)))
        assert await workers.run(os.getpid, heavy=True) == first
        await workers.run(int, "1", heavy=True)
        assert first not in [child.pid for child in active_children()]
    finally:
        await workers.close()


async def test_heavy_jobs_run_one_at_a_time_and_hold_up_no_light_one(workers):
    endless = ask(workers, Asker("a"), time.sleep, FOR_EVER)
    second = ask(workers, Asker("b"), int, "2")
    assert await ask(workers, Asker("c"), int, "3", heavy=False) == 3
    assert not second.done()
    endless.cancel()
    assert await second == 2


async def test_a_running_job_is_stopped_when_its_asker_goes(workers):
    left = []
    pid = await workers.run(os.getpid, heavy=True)
    endless = ask(workers, Asker(gone=lambda: bool(left)), time.sleep, FOR_EVER)
    await workers.run(int, "1")
    left.append(True)
    with pytest.raises(Refusal, match="stopped"):
        await endless
    await until(lambda: pid not in [child.pid for child in active_children()])


async def test_an_idle_worker_ends_and_comes_back(workers):
    pid = await workers.run(os.getpid)
    await until(lambda: pid not in [child.pid for child in active_children()])
    assert await workers.run(os.getpid) != pid


async def test_closing_stops_every_job(workers):
    jobs = [ask(workers, Asker(), time.sleep, FOR_EVER) for _ in range(2)]
    await ask(workers, Asker(), int, "1", heavy=False)
    await workers.close()
    assert [each.code for each in await asyncio.gather(*jobs, return_exceptions=True)] == [
        "busy"
    ] * 2


async def ask_for_pdfs(seat, count):
    """One more than the server takes, so that a refusal shows when it has them all."""
    path = f"{seat.path}/handouts"
    headers = {"Authorization": f"Bearer {seat.token}"}
    session, url = seat.api.session, seat.api.url
    asks = [asyncio.create_task(session.get(url + path, headers=headers)) for _ in range(count + 1)]
    (refused,), waiting = await asyncio.wait(asks, return_when=asyncio.FIRST_COMPLETED)
    async with refused.result() as reply:
        assert reply.status == 429
    return waiting


async def test_sixteen_pdfs_stop_neither_other_people_nor_a_shutdown(tmp_path):
    with Server(tmp_path) as server:
        async with connected(server.port) as api:
            ana, bo, _ = await api.table("dreamscapes")
            abandoned = await ask_for_pdfs(bo, 16)
            assert (await ana.call("GET", "/export"))[0] == 200
            for each in abandoned:
                each.cancel()
            await asyncio.wait(abandoned)
            await api.ok("GET", "/api/odds/dice?expression=d6")
            assert (await bo.call("GET", "/export"))[0] == 200
            waiting = await ask_for_pdfs(ana, 16)
            assert await asyncio.to_thread(server.stop) == 0
            replies = await asyncio.gather(*waiting)
            assert sum(reply.status == 503 for reply in replies) >= 12
            for reply in replies:
                reply.close()
