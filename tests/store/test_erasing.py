"""What is erased or deleted is in no byte of any file."""

import re
from contextlib import closing
from random import Random

import pytest

from dreamtable import Refusal, Table
from dreamtable.store import changes, store
from dreamtable.store.checksums import new_move
from dreamtable.store.database import Database
from dreamtable.store.rows import TableRow
from dreamtable.store.stored_table import StoredTable
from tests.support.api import connected, running
from tests.support.data import FILE, database, every_byte, sql, until
from tests.support.process import Server


async def test_erased_words_leave_every_file_screen_and_later_backup(api, data, operator, tmp_path):
    ana, bo, _ = await api.table()
    await ana.do("start")
    await bo.do("choose_apparition")
    await ana.do("say", text="KEPT")
    await bo.send("say", {"text": "REGRET said " * 300}, id="1")
    await bo.do("whisper", to=ana.id, text="REGRET whispered")
    await bo.do("note_fact", text="REGRET noted")
    await bo.do("frame_scene", opening="REGRET framed")
    assert b"REGRET" in await every_byte(data)
    async with ana.live() as live:
        await bo.do("erase_words")
        stored = await every_byte(data)
        await live.catch_up()
    assert b"REGRET" not in stored and b"KEPT" in stored
    assert "REGRET" not in str([live.now, live.journal, await ana.look(), await bo.look()])
    assert (await bo.send("say", {"text": "REGRET said " * 300}, id="1"))[0] == 200
    await bo.do("say", text="AFRESH")
    await bo.do("judge", effort="positive")
    await operator("backup", tmp_path / "backup", "--data", data)
    assert b"REGRET" not in await every_byte(tmp_path)
    assert {"KEPT", "AFRESH", "[erased]"} <= set(await ana.lines())


async def test_a_deleted_table_leaves_every_file_with_its_names_and_pack(api, data):
    pack = 'game = "tears-in-rain"\nextends = "tears-in-rain"\ntitle = "DOOMED pack"'
    ana, bo = await api.table(names=["DOOMED Ana", "DOOMED Bo"], pack_text=pack)
    kept, *_ = await api.table()
    await bo.do("set_boundary", text="DOOMED line")
    async with bo.live() as live:
        assert (await ana.call("DELETE"))[0] == 200
        assert (await live.next())["error"]["code"] == "unknown_table"
    stored = await every_byte(data)
    for secret in ("DOOMED", *(ana.opened[key] for key in ("table", "invite", "code"))):
        assert secret.encode() not in stored
    assert (await ana.call("GET"))[0] == 404
    traces = "SELECT at, seat, receipt, checksum FROM moves WHERE table_number = 1"
    assert {cell for row in sql(data, traces) for cell in row} == {
        1 << 23,
        "--",
        None,
        bytes(20),
        bytes(8),
    }
    await kept.do("start")


async def test_a_pack_that_was_deleted_can_be_used_again(data):
    async with running(data) as api:
        first, *_ = await api.table()
        await first.call("DELETE")
        second, *_ = await api.table()
    async with running(data) as second.api:
        await second.do("start")


@pytest.mark.parametrize("seed", range(4))
def test_no_copy_is_left_among_thousands_of_interleaved_moves(tmp_path, seed):
    """Deleting rows under `secure_delete` fails this: SQLite leaves copies of those it moves."""
    chance, counts = Random(seed), dict.fromkeys(range(1, 9), 0)
    rows = {n: TableRow(n, f"t{n}", "game", f"p{n}", 1, "i", f"c{n}", "w") for n in counts}
    with closing(Database(tmp_path / FILE)) as stored:

        def play(moves):
            batch = []
            for table in chance.choices(list(counts), k=moves):
                counts[table] += 1
                seat, times = chance.randint(1, 3), chance.choice((1, 5, 20, 40, 40, 700))
                words = b"<%d:%d>" % (table, seat) * chance.randint(1, times)
                events = b"<%d:name>" % table + b"e" * 60
                batch.append(
                    new_move(
                        table, counts[table], f"s{seat}", b"r" * 20, 1_800_000_000, events, words
                    )
                )
            stored.commit([changes.add_moves(batch)])

        def left_after(statements):
            stored.commit(statements)
            stored.shred()
            files = b"".join(path.read_bytes() for path in tmp_path.iterdir())
            return set(re.findall(rb"<%d:(\w+)>" % number, files))

        for number, row in rows.items():
            stored.commit(changes.add_table(row, b"<%d:pack>" % number * chance.randint(1, 900)))
        for _ in range(25):
            play(200)
        for number, row in rows.items():
            assert left_after([changes.erase_words(number, "s1")]) == {b"2", b"3", b"name", b"pack"}
            assert left_after([changes.erase_words(number, "s2")]) == {b"3", b"name", b"pack"}
            play(200)
            assert left_after(changes.delete_table(row)) == set()
            del counts[number]


async def test_while_something_reads_the_file_the_eraser_is_told_and_play_goes_on(
    api, data, monkeypatch
):
    async def is_gone():
        return b"REGRET" not in await every_byte(data)

    ana, bo, _ = await api.table()
    await bo.do("say", text="REGRET")
    with database(data) as reader, monkeypatch.context() as patch:
        patch.setattr(store, "BUSY_SECONDS", 0.05)
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM moves").fetchall()
        for _ in range(2):
            status, body = await bo.send("erase_words", id="1")
            assert status == 503 and "an old copy stays" in body["error"]["message"]
        await ana.do("start")
        assert "REGRET" not in await ana.lines() and not await is_gone()
    await until(is_gone)
    assert (await bo.send("erase_words", id="1"))[0] == 200
    assert (await ana.lines()).count("Bo has erased what they wrote.") == 1


async def test_a_kill_between_erasing_and_clearing_the_log_is_made_good_at_the_next_start(tmp_path):
    async def is_gone():
        return b"REGRET" not in await every_byte(server.data)

    async def is_erased():
        return "[erased]" in await ana.lines()

    with Server(tmp_path) as server:
        async with connected(server.port) as api:
            ana, bo, _ = await api.table()
            await bo.do("say", text="REGRET")
            async with bo.live() as live:
                with database(server.data) as reader:
                    reader.execute("BEGIN")
                    reader.execute("SELECT count(*) FROM moves").fetchall()
                    await live.socket.send_json({"id": "1", "offer": "erase_words"})
                    await until(is_erased)
                    server.kill()
                    reader.execute("COMMIT")
                    # Our own connection stays open, or closing it would empty the log.
                    assert not await is_gone()
                    server.start()
                    await until(is_gone)


async def test_an_erased_move_keeps_nothing_that_could_confirm_a_guess_at_its_words(api, data):
    receipts = []
    for text in ("yes", "no"):
        ana, *_ = await api.table()
        await ana.send("say", {"text": text}, id="1")
        await ana.do("erase_words")
        receipts = sql(data, "SELECT receipt FROM moves WHERE seq = 4")
    assert receipts[0] == receipts[1] and len(receipts[0][0]) == 20


async def test_erasing_replays_the_table_only_if_there_are_words_to_erase(api, monkeypatch):
    ana, bo, _ = await api.table()
    await ana.do("say", text="REGRET")
    reloads, reloaded = [], StoredTable.reloaded
    monkeypatch.setattr(StoredTable, "reloaded", lambda self: reloads.append(1) or reloaded(self))
    assert (await bo.send("erase_words"))[0] == 200 and not reloads
    for _ in range(2):
        assert (await ana.send("erase_words"))[0] == 200 and len(reloads) == 1


def test_a_local_eraser_is_told_too_while_something_reads_the_save(tmp_path):
    with Table("tears-in-rain", "Ana", save=tmp_path) as table:
        table.host.do("say", text="REGRET")
        with database(tmp_path) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM moves").fetchall()
            with pytest.raises(Refusal, match="an old copy stays"):
                table.host.do("erase_words")
        assert "REGRET" not in str(table.host.look().lines)
        table.host.do("say", text="Afresh")
        assert not (tmp_path / f"{FILE}-wal").stat().st_size
