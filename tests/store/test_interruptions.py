"""The operator's commands, killed at any step or run beside something else."""

import asyncio
import shutil
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.store import backups, drafts, store
from dreamtable.store import database as storing
from dreamtable.store.database import Database
from dreamtable.store.write_lock import WriteLock
from tests.support.api import running
from tests.support.data import FILE, database, every_byte, run, sql

KILLED_WITH_A_WHOLE_COPY = """
import os, sys
from dreamtable.cli import main
from dreamtable.store import backups, drafts
drafts.put = backups._is_whole = lambda *_: os._exit(9)
main(sys.argv[1:])
"""


class Killed(BaseException):
    pass


async def killed(*arguments):
    status, _, err = await run(sys.executable, "-c", KILLED_WITH_A_WHOLE_COPY, *arguments)
    assert status == 9, err


@pytest.mark.parametrize("command", ["backup", "export", "import", "compact", "restore"])
async def test_a_killed_command_leaves_no_copy_that_erasing_misses(
    data, operator, tmp_path, command, monkeypatch
):
    monkeypatch.setattr(store, "SWEEP_SECONDS", 1000)
    async with running(data) as api:
        ana, *_ = await api.table()
        await ana.do("say", text="REGRET")
    await operator("backup", backup := tmp_path / "backup", "--data", data)
    arguments = {
        "backup": ["backup", tmp_path / "out"],
        "export": ["tables", "export", ana.opened["table"], "--out", tmp_path / "out"],
        "import": ["tables", "import", backup],
        "compact": ["tables", "compact"],
        "restore": ["restore", backup, "--replace"],
    }[command]

    async def interrupt():
        await killed(*arguments, "--data", data)
        backup.unlink()
        assert len(list(tmp_path.rglob(FILE))) == 2

    if stopped := command in ("compact", "restore"):
        await interrupt()
    async with running(data) as ana.api:
        if not stopped:
            await interrupt()
        await ana.do("erase_words")
        assert b"REGRET" not in await every_byte(tmp_path)


async def test_the_eraser_is_told_while_a_command_still_has_a_copy(api, data, monkeypatch):
    monkeypatch.setattr(store, "BUSY_SECONDS", 0.05)
    ana, *_ = await api.table()
    await ana.do("say", text="REGRET")
    with drafts.draft(data) as copy:
        status, body = await ana.send("erase_words", id="1")
        assert status == 503 and "an old copy stays" in body["error"]["message"] and copy.exists()
    monkeypatch.undo()
    assert (await ana.send("erase_words", id="1"))[0] == 200


async def test_a_restore_stopped_at_any_step_leaves_the_old_data_or_the_new(
    data, operator, tmp_path, monkeypatch
):
    async with running(data) as api:
        ana, *_ = await api.table()
        await operator("backup", tmp_path / "backup", "--data", data)
        await ana.do("say", text="since the backup")

    def stopping(step, steps, last):
        def stop_or_go(*arguments):
            if next(steps) == last:
                raise Killed
            return step(*arguments)

        return stop_or_go

    outcomes = []
    for last in count():
        folder, steps = shutil.copytree(data, tmp_path / str(last)), count()
        with monkeypatch.context() as patch:
            for name in ("rename", "replace"):
                patch.setattr(Path, name, stopping(getattr(Path, name), steps, last))
            try:
                backups.restore(tmp_path / "backup", folder, replace=True)
                break
            except Killed:
                pass
        async with running(folder) as ana.api:
            outcomes.append("since the backup" in await ana.lines())
        if not outcomes[-1]:
            async with running(*folder.glob("replaced-*")) as ana.api:
                assert "since the backup" in await ana.lines()
    assert outcomes == [True, False, False]


async def test_a_folder_whose_data_was_all_set_aside_is_not_served_empty(data):
    (data / "replaced-20260101").mkdir(parents=True)
    with pytest.raises(Refusal, match="restore set one aside"):
        async with running(data):
            pass


async def test_a_log_that_is_left_beside_the_file_does_not_stop_compacting(data, operator):
    async with running(data) as api:
        ana, *_ = await api.table()
    # An idle connection keeps the log in place, as Apple's SQLite always does.
    with database(data) as idle:
        idle.execute("SELECT count(*) FROM moves").fetchall()
        await operator("tables", "compact", "--data", data)
        assert (data / f"{FILE}-wal").exists()
        async with running(data) as ana.api:
            await ana.do("start")
        assert idle.execute("SELECT count(*) FROM moves").fetchall() == [(4,)]


async def test_nothing_is_written_or_checkpointed_while_another_process_writes(
    data, operator, tmp_path, monkeypatch
):
    async with running(data) as api:
        ana, *_ = await api.table()
    id = ana.opened["table"]
    await operator("backup", tmp_path / "backup", "--data", data)
    monkeypatch.setattr(storing, "BUSY_SECONDS", 0.05)
    async with running(data) as ana.api:
        other = WriteLock(data / FILE, 30)
        await asyncio.to_thread(other.acquire)
        status, body = await ana.send("say", {"text": "hello"}, id="1")
        assert status == 503 and "locked" in body["error"]["message"]
        for command in (
            ["delete", id],
            ["recover", id],
            ["export", id, "--remove", "--out", tmp_path / "out"],
            ["import", tmp_path / "backup"],
        ):
            assert "locked" in await operator.refused("tables", *command, "--data", data)
        with closing(Database(data / FILE)) as third, pytest.raises(TimeoutError):
            third.shred()
        assert len(await operator("tables", "--data", data)) == 1
        other.release()
        assert (await ana.send("say", {"text": "hello"}, id="1"))[0] == 200


async def test_the_operator_gets_a_turn_on_a_server_that_never_rests(api, data, operator):
    ana, *_ = await api.table()
    doomed, *_ = await api.table()
    deleting = asyncio.create_task(
        operator("tables", "delete", doomed.opened["table"], "--data", data)
    )
    while not deleting.done():
        assert (await ana.send("say", {"text": "and another thing"}))[0] == 200
    assert await deleting == {"deleted": [doomed.opened["table"]]}
    assert sql(data, "PRAGMA integrity_check") == [("ok",)]
