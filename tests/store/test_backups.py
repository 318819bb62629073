"""`backup` and `restore`, and the way from an older file to this one."""

import asyncio
import sqlite3
import stat
from contextlib import closing
from random import Random
from unittest.mock import ANY

import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.store import schema
from dreamtable.store.database import Database
from tests.support.api import running
from tests.support.data import FILE, database, sql


async def test_a_backup_made_in_mid_play_holds_all_that_came_before_it(
    api, data, operator, tmp_path
):
    ana, *_ = await api.table()
    await ana.do("say", text="0")
    backing_up = asyncio.create_task(operator("backup", tmp_path / "backup", "--data", data))
    said = 1
    while not backing_up.done():
        assert (await ana.send("say", {"text": str(said)}))[0] == 200
        said += 1
    assert (await backing_up)["tables"] == 1
    assert stat.S_IMODE((tmp_path / "backup").stat().st_mode) == 0o600
    assert sorted(path.name for path in tmp_path.iterdir()) == ["backup", "data"]
    await operator("restore", tmp_path / "backup", "--data", tmp_path / "new")
    async with running(tmp_path / "new") as ana.api:
        talk = [line for line in (await ana.look())["journal"] if line["kind"] == "chat"]
        assert talk and all(int(line["text"]) == line["n"] - 4 for line in talk)
        await ana.do("start")


async def test_nothing_is_overwritten_unasked(data, operator, tmp_path):
    file = tmp_path / "backup"
    async with running(data) as api:
        ana, *_ = await api.table()
        await operator("backup", file, "--data", data)
        await ana.do("say", text="since the backup")
        assert "already exists" in await operator.refused("backup", file, "--data", data)
        in_use = await operator.refused("restore", file, "--data", data, "--replace")
        assert "Another Dreamtable is using" in in_use
    assert "--replace" in await operator.refused("restore", file, "--data", data)
    aside = (await operator("restore", file, "--data", data, "--replace"))["set_aside"]
    async with running(data) as ana.api:
        assert "since the backup" not in await ana.lines()
    async with running(data / aside) as ana.api:
        assert "since the backup" in await ana.lines()


async def test_a_corrupt_database_is_set_aside_and_replaced(data, operator, tmp_path):
    async with running(data) as api:
        ana, *_ = await api.table()
    await operator("backup", tmp_path / "backup", "--data", data)
    (data / FILE).write_bytes(b"rubbish" * 999)
    assert "--replace" in await operator.refused("restore", tmp_path / "backup", "--data", data)
    await operator("restore", tmp_path / "backup", "--data", data, "--replace")
    async with running(data) as ana.api:
        await ana.do("start")


@pytest.mark.parametrize("kind", ["empty", "text", "cut short", "another database", "missing"])
async def test_only_a_whole_backup_is_taken(data, operator, tmp_path, kind):
    file = tmp_path / "backup"
    async with running(data) as api:
        await api.table()
    await operator("backup", file, "--data", data)
    spoilt = {"text": b"Dear diary" * 99, "cut short": file.read_bytes()[:-4096]}
    file.write_bytes(spoilt.get(kind, b""))
    if kind == "another database":
        with closing(sqlite3.connect(file)) as other:
            other.execute("CREATE TABLE recipes (name)")
    if kind == "missing":
        file.unlink()
    for command in (["restore", file, "--replace"], ["tables", "import", file]):
        assert str(file) in await operator.refused(*command, "--data", data)
    assert len(await operator("tables", "--data", data)) == 1
    assert not [path for path in data.iterdir() if path.is_dir()]


async def test_a_mistyped_folder_is_not_backed_up_as_an_empty_one(operator, tmp_path):
    for command in (["backup", tmp_path / "backup"], ["tables"], ["tables", "compact"]):
        assert "no Dreamtable data" in await operator.refused(*command, "--data", tmp_path / "typo")
    assert not list(tmp_path.iterdir())


async def test_a_file_of_the_first_format_is_brought_up_to_date(data, operator, tmp_path):
    async with running(data) as api:
        ana, *_ = await api.table()
        before = await ana.look()
    (old := tmp_path / "old").mkdir()
    with database(old) as first:
        first.executescript(f"{schema.MIGRATIONS[0]}; PRAGMA user_version = 1;")
        first.execute("ATTACH ? AS now", (str(data / FILE),))
        for name in ("packs", "tables", "moves", "keys"):
            columns = ", ".join(c[1] for c in first.execute(f"PRAGMA main.table_info({name})"))
            first.execute(f"INSERT INTO main.{name} SELECT {columns} FROM now.{name}")
    await operator("backup", tmp_path / "backup", "--data", old)
    assert sql(old, "PRAGMA user_version") == [(1,)]
    await operator("restore", tmp_path / "backup", "--data", tmp_path / "restored")
    for folder in (old, tmp_path / "restored"):
        async with running(folder) as ana.api:
            assert await ana.look() == {**before, "epoch": ANY}
        assert sql(folder, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]


def test_a_migration_that_fails_half_way_changes_nothing(tmp_path, monkeypatch):
    Database(tmp_path / FILE).close()
    before = (tmp_path / FILE).read_bytes()
    steps = ("CREATE TABLE fine (x)", "DROP TABLE keys; SELECT * FROM missing")
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, *steps))
    with pytest.raises(sqlite3.OperationalError):
        Database(tmp_path / FILE)
    assert (tmp_path / FILE).read_bytes() == before


async def test_a_newer_file_is_refused_by_everything_and_left_as_it_is(data, operator, tmp_path):
    async with running(data) as api:
        await api.table()
    sql(data, "PRAGMA user_version = 99")
    before = (data / FILE).read_bytes()
    with pytest.raises(Refusal, match="newer Dreamtable"):
        async with running(data):
            pass
    for command in (["tables"], ["backup", tmp_path / "backup"]):
        assert "Upgrade" in await operator.refused(*command, "--data", data)
    assert "Upgrade" in await operator.refused("restore", data / FILE, "--data", tmp_path / "new")
    assert (data / FILE).read_bytes() == before


async def test_a_backup_with_bytes_changed_at_random_is_taken_or_refused_cleanly(
    data, operator, tmp_path
):
    async with running(data) as api:
        await api.table()
    await operator("backup", tmp_path / "backup", "--data", data)
    whole, chance, statuses = (tmp_path / "backup").read_bytes(), Random(3), set()
    for n in range(40):
        spoilt = bytearray(whole)
        for _ in range(chance.choice((1, 3, 20))):
            # Rows lie at the ends of pages, and the first pages are not the pack's.
            spoilt[chance.randrange(12) * 4096 + chance.randrange(-300, 100)] = chance.randrange(
                256
            )
        (tmp_path / "spoilt").write_bytes(spoilt)
        taking = ["restore"] if n % 2 else ["tables", "import"]
        for command in ([*taking, tmp_path / "spoilt"], ["tables"]):
            statuses.add((await operator.said(*command, "--data", tmp_path / str(n)))[0])
    assert statuses == {0, 2}
