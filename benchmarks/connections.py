"""Memory for idle connections, with their tables, and whether 10,000 can be held."""

import asyncio
import resource

import uvloop

from benchmarks import servers
from benchmarks.load import seated
from benchmarks.parties import Peer, Tears
from benchmarks.report import Row, figure, percentile

SEATS = 3
FEW, MANY = 1_000, 10_000
IDLE_SECONDS = 3


def measure():
    resource.setrlimit(resource.RLIMIT_NOFILE, (MANY + 1_000,) * 2)
    for connections in FEW, MANY:
        ours, whole, wait = _hold(servers.dreamtable(), Tears, connections)
        theirs, their_whole, _ = _hold(servers.boardgame_io("memory"), Peer, connections)
        note = (
            f"whole processes {whole:.0f} and {their_whole:.0f} MiB; "
            f"a line at each of our tables then took {figure(wait)} ms at p99"
        )
        name = f"Memory for {connections:,} idle connections"
        yield Row(name, "MiB", ours, "boardgame.io storing nothing", theirs, 1, note)


def _hold(starting, party, connections):
    """Growth and size of the resident set, and proof that every connection still works."""

    async def hold(server):
        # The first table pays for what is loaded only once.
        async with seated(party, server, SEATS, 1):
            before = server.mebibytes()
        async with seated(party, server, SEATS, -(-connections // SEATS)) as parties:
            await asyncio.sleep(IDLE_SECONDS)
            after = server.mebibytes()
            async with asyncio.timeout(60):
                waits = [await each.command(*each.journal_line(0)) for each in parties]
        return after - before, after, 1000 * percentile(waits, 0.99)

    with starting as server:
        return uvloop.run(hold(server))
