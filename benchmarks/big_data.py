"""A table with 50,000 journal lines, and a server with 10,000 stored tables."""

import asyncio
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import uvloop

from benchmarks import servers, stored
from benchmarks.load import play, seated
from benchmarks.parties import Tears
from benchmarks.report import Row, figure, percentile

LINES = 50_000
TABLES = 10_000
SEATS = 3
WITHIN = 1 / 1.5
NEW = "a new table"


def measure():
    with long_table() as (server, party):
        yield from uvloop.run(_beside_a_new_table(server, party))
    yield _start_up()


@contextmanager
def long_table():
    """A server that has not yet opened its one long table, and that table's players."""
    with TemporaryDirectory() as folder:
        with servers.dreamtable(folder) as server:
            party = uvloop.run(_one_table(server))
        stored.lengthen(Path(folder), party.table, LINES)
        with servers.dreamtable(folder) as party.server:
            yield party.server, party


async def _one_table(server, played=False):
    async with seated(Tears, server, SEATS, 1) as parties:
        if played:
            await play(parties)
        return parties[0]


async def _beside_a_new_table(server, long):
    async with seated(Tears, server, SEATS, 2) as (new, other):
        rows = await _opening(long, other)
        moves = {long: [], new: []}
        while new.rules_move() and long.rules_move():
            for party, waits in moves.items():
                waits.append(await party.command(*party.next_command()))
        rows.append(_row("A move", moves.values(), WITHIN))
        for name, cursor, target in (("A reconnect", True, WITHIN), ("A reload", False, None)):
            times = [[await _reconnect(party, cursor) for party in (long, new)] for _ in range(100)]
            rows.append(_row(name, zip(*times, strict=True), target))
        long.hang_up()
    return rows


def _row(name, times, target):
    long, new = (1000 * median(each) for each in times)
    return Row(f"{name} at {LINES:,} lines", "ms", long, NEW, new, target)


async def _reconnect(party, cursor):
    party.hang_up()
    await asyncio.sleep(0.002)
    began = perf_counter()
    await party.connect_all(cursor)
    return (perf_counter() - began) / party.seats


async def _opening(long, other):
    async def talk(until):
        waits = []
        while not until.done():
            waits.append(1000 * await other.command(*other.journal_line(0)))
            await asyncio.sleep(0.002)
        return waits

    calm = await talk(asyncio.create_task(asyncio.sleep(1)))
    began, opening = perf_counter(), asyncio.create_task(long.connect_all())
    meanwhile = await talk(opening)
    await opening
    seconds = perf_counter() - began
    slowest = f"slowest {figure(max(meanwhile))} and {figure(max(calm))} ms"
    waits = percentile(meanwhile, 0.99), "with nothing opening", percentile(calm, 0.99)
    return [
        Row(f"Opening {LINES:,} lines from disk", "s", seconds),
        Row("A move at another table meanwhile, p99", "ms", *waits, note=slowest),
    ]


def _start_up():
    with TemporaryDirectory() as one, TemporaryDirectory() as many:
        for folder in (one, many):
            with servers.dreamtable(folder) as server:
                uvloop.run(_one_table(server, played=True))
        stored.multiply(Path(many), TABLES)
        times = [(_launch(many), _launch(one)) for _ in range(5)]
    full, bare = map(median, zip(*times, strict=True))
    return Row(f"Start-up with {TABLES:,} stored games", "ms", full, "with one", bare, 0.9)


def _launch(folder):
    with servers.dreamtable(folder) as server:
        return 1000 * server.started_in
