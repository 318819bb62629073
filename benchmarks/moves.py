"""A hundred tables playing whole games over WebSockets, on our server and on boardgame.io."""

from statistics import median

import uvloop

from benchmarks import servers
from benchmarks.load import play, seated
from benchmarks.parties import Dreamscapes, Peer, Tears
from benchmarks.report import Row, figure, percentile

TABLES = 100
RATE = 500
ROUNDS = 3
MEMORY, FILES = "boardgame.io storing nothing", "boardgame.io with its file store"


def measure():
    yield from _compare("Tears, 3 seats", Tears, 3, cpu_target=3)
    yield from _compare("Dreamscapes, 5 seats", Dreamscapes, 5, cpu_target=2)


def _compare(name, party, seats, cpu_target):
    ours, paced = _trial(servers.dreamtable(), party, seats)
    slow, slow_paced = _trial(servers.dreamtable(slow_disk=True), party, seats)
    memory, memory_paced = _trial(servers.boardgame_io("memory"), Peer, seats)
    files, files_paced = _trial(servers.boardgame_io("files"), Peer, seats, rounds=1)
    cpu, p99 = f"{name}: CPU a move, saturated", f"{name}: move to all seats, p99"
    yield Row(cpu, "ms", _cpu(ours), MEMORY, _cpu(memory), cpu_target, _effort(ours, memory))
    yield Row(cpu, "ms", _cpu(ours), FILES, _cpu(files), 5, _effort(ours, files))
    yield Row(f"{cpu}, 5 ms a commit", "ms", _cpu(slow), MEMORY, _cpu(memory), note=_effort(slow))
    yield Row(f"{name}: CPU a move, paced", "ms", _cpu([paced]), MEMORY, _cpu([memory_paced]))
    for label, one, peer, other, target in (
        (p99, paced, FILES, files_paced, 2),
        (p99, paced, MEMORY, memory_paced, None),
        (f"{p99}, 5 ms a commit", slow_paced, FILES, files_paced, None),
    ):
        yield Row(label, "ms", _wait(one), peer, _wait(other), target, _pace(one, other))
    sent = f"{name}: bytes a move, to all seats"
    yield Row(sent, "B", _bytes(paced), "boardgame.io", _bytes(memory_paced), 10)
    with servers.boardgame_io("patches") as server:
        patches = uvloop.run(_games(server, Peer, seats, TABLES // 10))
    cost = f"its CPU a move: {figure(_cpu([patches]))} ms"
    yield Row(sent, "B", _bytes(paced), "boardgame.io with deltaState", _bytes(patches), 1, cost)


def _trial(starting, party, seats, rounds=ROUNDS):
    """Saturated rounds and then a paced one, after a round that warms caches and compilers."""
    with starting as server:
        saturated = [uvloop.run(_games(server, party, seats, TABLES)) for _ in range(1 + rounds)]
        return saturated[1:], uvloop.run(_games(server, party, seats, TABLES, RATE))


async def _games(server, party, seats, tables, rate=None):
    async with seated(party, server, seats, tables) as parties:
        return await play(parties, rate)


def _cpu(tallies):
    return median(1000 * tally.server_cpu / tally.moves for tally in tallies)


def _wait(tally, share=0.99):
    return 1000 * percentile(tally.waits, share)


def _bytes(tally):
    return tally.bytes / tally.moves


def _effort(*sides):
    """A generator that is nearly always busy would be the thing measured."""
    rates = (median(each.moves / each.seconds for each in side) for side in sides)
    busy = max(each.generator_cpu / each.seconds for side in sides for each in side)
    return f"{' and '.join(map(figure, rates))} moves a second, generator at most {busy:.0%} busy"


def _pace(*sides):
    medians = " and ".join(figure(_wait(side, 0.5)) for side in sides)
    rates = " and ".join(figure(side.moves / side.seconds) for side in sides)
    return f"medians {medians} ms, at {rates} moves a second"
