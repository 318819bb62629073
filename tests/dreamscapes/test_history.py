"""The record of past missions."""

from msgspec.structs import replace

from dreamtable.games.dreamscapes.model.history import id_of
from dreamtable.games.dreamscapes.model.options import GENERATED
from tests.support.dreamscapes import GM, PACK, mission_with

MISSION = PACK.missions["losing-its-identity"]


def kill(game, seat):
    game.set(seat, heart_rate=game.agent(seat).stats.bands.maximum)
    while game.agent(seat).status != "arrest":
        kind = next(k for k in ("crisis_save", "keep", "roll_save") if k in game.kinds(seat))
        game.do(seat, kind, **({"save": "hacking"} if kind == "roll_save" else {}))


def test_a_mission_is_on_record_once_it_is_over():
    game, ana, _ = mission_with("security", "support")
    game.do(GM, "move_to", place="ward")
    game.do(GM, "reveal", what=game.choices(GM, "reveal", "what")[0])
    kill(game, ana)
    assert game.state.history == ()
    game.do(GM, "end_mission", ending="spared")
    game.do(GM, "next_mission", mission=GENERATED)
    (record,) = game.state.history
    assert (record.id, record.number, record.title) == ("losing-its-identity", 1, MISSION.title)
    assert (record.ending, record.epilogue) == ("spared", MISSION.epilogues.spared)
    assert record.places == (MISSION.places[MISSION.start].name, MISSION.places["ward"].name)
    assert len(record.findings) == 1
    assert [member.name for member in record.team] == ["Agent 1", "Agent 2"]
    assert [member.name for member in record.fallen] == ["Agent 1"]
    game.do(GM, "end_mission", ending="deleted")
    assert [id_of(PACK, each) for each in game.state.history] == ["losing-its-identity", ""]
    assert id_of(PACK, replace(record, id="")) == "losing-its-identity"


def test_a_lost_mission_that_is_taken_up_again_is_not_over():
    game, ana = mission_with("security")
    kill(game, ana)
    assert [record.ending for record in game.state.history] == ["lost"]
    game.recruit("Second", seat=ana)
    assert game.state.history == ()
    game.do(GM, "end_mission", ending="deleted")
    (record,) = game.state.history
    assert [(m.name, m.status) for m in record.team] == [
        ("Agent 1", "arrest"),
        ("Second", "active"),
    ]
