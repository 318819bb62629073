"""Damage that leaves the data well formed is noticed, and never copied."""

import lzma
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from dreamtable import Refusal, Table
from dreamtable.store import changes, schema
from dreamtable.store.backups import checked_moves, connect
from dreamtable.store.checksums import Damage, check_move, new_move, pack_hash
from dreamtable.store.database import Database
from tests.support.api import running
from tests.support.data import FILE, every_byte, sql

FIRST = Path(__file__).parents[1] / "fixtures" / "first.backup.xz"
PACK = 'game = "tears-in-rain"\nextends = "tears-in-rain"\ntitle = "PACKED"'


def flip(file, text):
    stored = bytearray(file.read_bytes())
    assert stored.count(text) == 1
    stored[stored.index(text)] ^= 4
    file.write_bytes(stored)


def test_every_flipped_bit_of_a_move_is_noticed():
    move = new_move(1, 7, "s1", bytes(range(20)), 0, b'[{"beads":2}]', b'["Hello"]')
    check_move(move, 7)
    spoilt = [move._replace(seat="s3"), move._replace(seq=6), move._replace(words=bytes(9))]
    for name in ("receipt", "events", "words", "checksum"):
        cell = getattr(move, name)
        for bit in range(8 * len(cell)):
            flipped = (int.from_bytes(cell) ^ 1 << bit).to_bytes(len(cell))
            spoilt.append(move._replace(**{name: flipped}))
    for each in spoilt:
        with pytest.raises(Damage):
            check_move(each, 7)


@pytest.mark.parametrize("text", [b"NAMED", b"SPOKEN", b"PACKED"])
async def test_a_flipped_bit_is_neither_played_on_nor_copied(data, operator, tmp_path, text):
    backup, out, fresh = tmp_path / "backup", tmp_path / "out", tmp_path / "fresh"
    async with running(data) as api:
        ill, _ = await api.table(names=["Ana", "NAMED"], pack_text=PACK)
        await ill.do("say", text="SPOKEN")
        well, *_ = await api.table()
    await operator("backup", backup, "--data", data)
    flip(data / FILE, text)
    flip(backup, text)
    async with running(data) as ill.api:
        assert (await ill.call("GET"))[1]["error"]["code"] == "damaged"
    assert [each["fault"] for each in await operator("tables", "--data", data)] == ["damaged", None]
    id, other = ill.opened["table"], well.opened["table"]
    for command in (
        ["backup", out, "--data", data],
        ["tables", "export", id, "--out", out, "--remove", "--data", data],
        ["restore", backup, "--data", fresh],
        ["tables", "import", backup, "--data", fresh],
    ):
        assert f"damaged tables: {id}." in await operator.refused(*command)
    assert not out.exists() and len(await operator("tables", "--data", data)) == 2
    assert await operator("tables", "import", backup, other, "--data", fresh) == {
        "imported": [other]
    }


def test_a_flipped_bit_in_a_local_save_is_noticed(tmp_path):
    Table("tears-in-rain", "Ana", "NAMED", save=tmp_path).close()
    flip(tmp_path / FILE, b"NAMED")
    with pytest.raises(Refusal, match="damaged"):
        Table.resume(tmp_path)


async def test_an_erased_moves_checksum_cannot_confirm_a_guess_at_its_words(api, data):
    for text in ("yes", "nay"):
        ana, *_ = await api.table()
        await ana.send("say", {"text": text}, id="1")
        await ana.do("erase_words")
    first, second = sql(data, "SELECT checksum FROM moves WHERE seq = 4")
    assert first == second


def test_the_upgrade_leaves_no_stray_copy_of_words_that_are_erased_later(tmp_path):
    chance = Random(1)
    with closing(connect(tmp_path / FILE)) as old:
        old.execute("PRAGMA secure_delete = ON")
        schema.migrate(old, 2)
        old.execute("INSERT INTO tables VALUES (1, 't', 'g', ?, 1, '', '', '')", (pack_hash(b""),))
        old.execute("BEGIN")
        for seq in range(1, 3000):
            seat = chance.choice(("s1", "s2"))
            words = f"<{seat}>".encode() * chance.randint(1, chance.choice((5, 40, 2000)))
            old.execute(
                "INSERT INTO moves VALUES (1, ?, ?, NULL, 0, x'5b5d', ?)", (seq, seat, words)
            )
        old.execute("COMMIT")
    with closing(Database(tmp_path / FILE)) as new:
        new.commit([changes.erase_words(1, "s1")])
        new.shred()
        assert len(list(checked_moves(new, new.table("t")))) == 2999
    stored = (tmp_path / FILE).read_bytes()
    assert b"<s1>" not in stored and b"<s2>" in stored


async def test_an_old_table_takes_the_new_format_with_its_next_move(data):
    async with running(data) as api:
        ana, *_ = await api.table()
    sql(data, "UPDATE tables SET format = 1")
    async with running(data) as ana.api:
        await ana.look()
        assert sql(data, "SELECT format FROM tables") == [(1,)]
        await ana.do("start")
    assert sql(data, "SELECT format FROM tables") == [(schema.TABLE_FORMAT,)]


async def test_the_last_releases_backup_is_imported_whole_and_left_as_it_is(operator, tmp_path):
    (backup := tmp_path / "backup").write_bytes(whole := lzma.decompress(FIRST.read_bytes()))
    (old := tmp_path / "old").mkdir()
    (old / FILE).write_bytes(whole)
    moves = "SELECT seq, seat, receipt, at, events, words FROM moves ORDER BY table_number, seq"
    before = sql(old, moves)
    await operator("tables", "import", backup, "--data", tmp_path / "new")
    for folder in (old, tmp_path / "new"):
        assert {each["fault"] for each in await operator("tables", "--data", folder)} == {None}
        assert sql(folder, moves) == before
    assert backup.read_bytes() == whole


async def test_a_later_pack_goes_wherever_its_table_goes(api, data, operator, tmp_path):
    ana, *_ = await api.table()
    with closing(Database(data / FILE)) as database:
        database.commit(changes.add_pack(1, b"LATER PACK"))
    await operator("backup", tmp_path / "backup", "--data", data)
    moving = ("tables", "export", ana.opened["table"], "--remove", "--out", tmp_path / "export")
    await operator(*moving, "--data", data)
    assert b"LATER PACK" not in await every_byte(data)
    for name in ("backup", "export"):
        await operator("tables", "import", tmp_path / name, "--data", tmp_path / f"from-{name}")
        with closing(Database(tmp_path / f"from-{name}" / FILE)) as database:
            assert b"LATER PACK" in database.packs(*database.tables()).values()
