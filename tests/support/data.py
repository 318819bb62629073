"""Looking into a data folder from outside, and running the operator's commands on it."""

import asyncio
import json
import sqlite3
import sys
from contextlib import closing

FILE = "dreamtable.sqlite3"


def database(folder):
    return closing(sqlite3.connect(folder / FILE, isolation_level=None))


def sql(folder, statement, *values):
    with database(folder) as connection:
        return connection.execute(statement, values).fetchall()


async def every_byte(folder):
    """All the files, read by another process: closing one here would drop SQLite's locks."""
    script = (
        "import pathlib, sys\n"
        "for path in pathlib.Path(sys.argv[1]).rglob('*'):\n"
        "    sys.stdout.buffer.write(path.read_bytes() if path.is_file() else b'')"
    )
    status, found, _ = await run(sys.executable, "-I", "-S", "-c", script, folder)
    assert status == 0 and b"SQLite format 3" in found
    return found


async def run(*command, **more):
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *map(str, command), stdout=pipe, stderr=pipe, **more
    )
    try:
        out, err = await asyncio.wait_for(process.communicate(), 60)
    finally:
        if process.returncode is None:
            process.kill()
    return process.returncode, out, err


async def refused(*arguments, before=(), **more):
    """The one message with which a real `dreamtable` process turns something down."""
    status, _, err = await run(*before, sys.executable, "-m", "dreamtable", *arguments, **more)
    assert status == 2 and len(err.splitlines()) == 1, err.decode()
    return err.decode()


class Operator:
    """The command line, in this process but off the loop, as the server may be here too."""

    def __init__(self, capsys):
        self.capsys = capsys

    async def said(self, *arguments):
        from dreamtable.cli import main

        self.capsys.readouterr()
        status = await asyncio.to_thread(main, list(map(str, arguments)))
        return status, *self.capsys.readouterr()

    async def __call__(self, *arguments):
        status, out, err = await self.said(*arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    async def refused(self, *arguments):
        status, _, err = await self.said(*arguments)
        assert status == 2
        return err


async def until(condition):
    """Wait for something that the server does in its own time."""
    async with asyncio.timeout(30):
        while not await condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
