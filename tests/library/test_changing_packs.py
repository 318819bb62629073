"""A pack can change in mid-campaign."""

import pytest

import dreamtable
from dreamtable.core.refusal import Refusal

BASE = 'game = "dreamscapes"\nextends = "dreamscapes"\n'
AGENT = {"class": "security", "resting": 70}


@pytest.fixture
def renamed(tmp_path):
    (path := tmp_path / "renamed.toml").write_text(f'{BASE}[classes.security]\nname = "Bouncer"\n')
    return path


def lines(seat):
    return [str(line.text) for line in seat.look(after=0).lines]


def under_way(gm, player):
    player.do("create_agent", name="Vic", **AGENT)
    gm.do("start")


def test_old_lines_stay_and_undo_cannot_cross_the_change(seat_people, renamed):
    gm, player = seat_people("dreamscapes", "Gil", "Ana")
    under_way(gm, player)
    before = lines(player)
    assert gm.can("undo")
    gm.change_pack(renamed)
    gm.change_pack(renamed)
    assert lines(player) == [*before, "The host has changed the pack."]
    assert "Bouncer" in str(player.view)
    assert not gm.can("undo")


def test_only_the_host_may_and_only_if_play_can_go_on(seat_people, renamed, tmp_path):
    gm, player = seat_people("dreamscapes", "Gil", "Ana")
    under_way(gm, player)
    (lacking := tmp_path / "lacking.toml").write_text(f'{BASE}[drop]\nclasses = ["security"]\n')
    before = lines(gm)
    with pytest.raises(Refusal, match="Only the host"):
        player.change_pack(renamed)
    with pytest.raises(Refusal, match="lacks the class `security`, which is Vic's"):
        gm.change_pack(lacking)
    with pytest.raises(Refusal):
        gm.change_pack("afterdamp")
    assert lines(gm) == before


def test_a_save_replays_with_the_pack_of_the_time(tmp_path, renamed):
    with dreamtable.Table("dreamscapes", "Gil", "Ana", save=tmp_path / "save") as table:
        table["Ana"].do("create_agent", name="Vic", **AGENT)
        table.host.change_pack(renamed)
        table.join("Bo").do("create_agent", name="Wyn", **AGENT)
        told = lines(table.host)
    renamed.unlink()
    assert ["Bouncer" in line for line in told if "Vic" in line or "Wyn" in line] == [False, True]
    with dreamtable.Table.resume(tmp_path / "save") as table:
        assert lines(table.host) == told


def test_a_game_that_has_not_begun_begins_again_from_the_new_pack(seat_people):
    host, *_ = seat_people("tears-in-rain", "Ana", "Bo", "Cy")
    fresh, *_ = seat_people("tears-in-rain", "Ana", "Bo", "Cy", pack="afterdamp")
    host.change_pack("afterdamp")
    assert host.view["oracles"] == fresh.view["oracles"]
