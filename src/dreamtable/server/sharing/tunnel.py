"""Keeping a tunnel program running."""

import asyncio
import logging
import shutil
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from time import monotonic

from dreamtable.server.reach import Reach
from dreamtable.server.sharing.programs import PROGRAMS, Program

log = logging.getLogger(__name__)

OPENING_SECONDS = 60
LONGEST_WAIT_SECONDS = 60
_TETHER = str(Path(__file__).with_name("tether.py"))


async def keep_tunnel(names: Sequence[str], port: int, reach: Reach) -> None:
    """Try the programs in turn, and stay with the first that works: its link has been sent out."""
    programs, wait = [PROGRAMS[name] for name in names], 1
    while True:
        for program in programs:
            started = monotonic()
            try:
                opened = await _run(program, port, reach)
            except OSError as error:
                log.warning("%s could not be started: %s.", program.name, error.strerror)
                continue
            if opened:
                programs = [program]
                wait = 1 if monotonic() - started > LONGEST_WAIT_SECONDS else wait
                break
        log.warning("The link for friends elsewhere is down. Trying again in %d s.", wait)
        await asyncio.sleep(wait)
        wait = min(2 * wait, LONGEST_WAIT_SECONDS)


async def _run(program: Program, port: int, reach: Reach) -> bool:
    """Follow the program until it is of no more use. Gives whether the tunnel ever opened."""
    address, ready, last = None, False, "nothing"
    log.info("Opening a tunnel with %s.", program.name)
    async with _started(program, port) as output:
        try:
            async with asyncio.timeout(None if program.asks else OPENING_SECONDS) as opening:
                async for line in _lines(output):
                    if program.lost and program.lost.search(line):
                        break
                    # From here on, its lines may quote visitors' requests, which are never logged.
                    if reach.tunnel:
                        continue
                    last, ready = line, ready or bool(program.ready.search(line))
                    if found := program.address.search(line):
                        address = found[1]
                    if address and ready:
                        opening.reschedule(None)
                        await reach.set_tunnel(f"{address}/", program.lasts)
                    elif program.asks and not ready:
                        log.warning("%s says: %s", program.name, line)
        except TimeoutError:
            log.warning("%s opened no tunnel in %d s.", program.name, OPENING_SECONDS)
        opened = reach.tunnel is not None
        await reach.set_tunnel(None)
    if not (opened or program.asks):
        log.warning("%s last said: %s", program.name, last)
    return opened


async def _lines(output: asyncio.StreamReader) -> AsyncIterator[str]:
    while not output.at_eof():
        try:
            line = await output.readline()
        except ValueError:
            continue  # Too long for the buffer, and so nothing that we are waiting for.
        if text := line.decode(errors="replace").strip():
            yield text


@asynccontextmanager
async def _started(program: Program, port: int) -> AsyncIterator[asyncio.StreamReader]:
    path = shutil.which(program.name) or program.name
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", _TETHER, path, *program.arguments, f"http://127.0.0.1:{port}"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        # Ctrl+C is for the server, which ends the tunnel in its turn.
        start_new_session=True,
    )
    assert process.stdin and process.stdout
    try:
        yield process.stdout
    finally:
        process.stdin.close()
        await process.wait()
