import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import dreamtable
from dreamtable import Refusal, Table
from dreamtable.store.database import FILE


def solo(**more):
    table = Table("tears-in-rain", "Ana", **more)
    table.host.do("add_stand_in")
    table.host.do("start")
    return table


def test_a_seed_gives_the_same_game_and_no_seed_another():
    first, again, unseeded, another = (solo(seed=seed).host.journal for seed in (1, 1, None, None))
    assert first == again
    assert unseeded != another


def test_a_saved_game_comes_back_whole_though_its_pack_file_has_gone(tmp_path):
    pack, folder = tmp_path / "mine.toml", tmp_path / "game"
    pack.write_text('game = "tears-in-rain"\ntitle = "Mine"\n')
    with solo(save=folder, pack=pack) as table:
        table.host.do("judge", effort="negative", answer="No.")
        table.host.do("undo")
        before = table.host.look(after=0)
    pack.unlink()
    with Table.resume(folder) as table:
        assert table.host.look() == before
        assert table.host.journal == before.lines
        table.host.do("judge", effort="neutral")
    with Table.resume(folder) as table:
        assert (table.host.view["setting"], table.host.view["beads_spent"]) == ("Mine", 2)


def test_erased_words_are_in_no_file(tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    with solo(save=tmp_path) as table:
        table.host.say("a regretted thing")
        assert b"regretted" in on_disk()
        table.host.do("erase_words")
        assert b"regretted" not in on_disk()


def test_a_save_is_never_shared_overwritten_or_played_on_unsaved(tmp_path):
    with solo(save=tmp_path) as table, pytest.raises(Refusal, match="open in another"):
        Table.resume(tmp_path)
    with pytest.raises(Refusal, match="has been closed"):
        table.host.say("Hello?")
    with pytest.raises(Refusal, match="already holds a game"):
        Table("dreamscapes", "Bo", save=tmp_path)
    with Table.resume(tmp_path) as again:
        assert again.host.journal == table.host.journal


def test_a_refused_table_or_a_wrong_path_makes_no_folder(tmp_path):
    with pytest.raises(Refusal, match="already called"):
        Table("tears-in-rain", "Ana", "ana", save=tmp_path / "game")
    with pytest.raises(Refusal, match="no saved game"):
        Table.resume(tmp_path / "game")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("harm", "code"),
    [
        ("DELETE FROM moves WHERE seq = 2", "damaged"),
        ("DELETE FROM moves", "damaged"),
        ("DELETE FROM packs", "damaged"),
        ("UPDATE moves SET events = x'5b' WHERE seq = 2", "damaged"),
        ("UPDATE moves SET events = (SELECT events FROM moves WHERE seq = 5)", "damaged"),
        ("UPDATE tables SET format = 99", "newer_data"),
    ],
)
def test_a_save_that_cannot_be_read_says_why(tmp_path, harm, code):
    solo(save=tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE)) as database, database:
        database.execute(harm)
    for _ in range(2):
        with pytest.raises(Refusal) as refused:
            Table.resume(tmp_path)
        assert refused.value.code == code


def test_every_public_name_loads_and_is_documented():
    assert all(getattr(dreamtable, name).__doc__ for name in dir(dreamtable))
    assert not hasattr(dreamtable, "tabel")


def test_a_local_game_loads_no_http_client_and_no_terminal():
    code = "import sys, dreamtable; dreamtable.Table('tears-in-rain', 'Ana'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "dreamtable.library.local" in loaded
    assert not {"aiohttp", "rich", "prompt_toolkit", "typst"} & set(loaded)


def test_a_loaded_pack_changes_the_odds_and_a_seed_fixes_a_simulation(tmp_path):
    (tmp_path / "mine.toml").write_text('game = "tears-in-rain"\ncandles = [9, 18, 27]\n')
    pack = dreamtable.load_pack(tmp_path / "mine.toml")
    assert dreamtable.odds.tears(pack=pack).slumber > dreamtable.odds.tears().slumber
    first, again = (dreamtable.simulate("support", foes={"boss": 1}, runs=20, seed=1) for _ in "12")
    assert first == again
