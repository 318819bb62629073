"""Making agents, and a GM's mission from the start to the next."""

import json

import msgspec
import pytest

from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.games.dreamscapes.model.options import GENERATED
from tests.support.dreamscapes import GM, PACK, Session, mission_with

MISSION = PACK.missions["losing-its-identity"]


def test_the_public_kinds_alone_reach_an_ending():
    game = Session()
    seat = game.sit("Ana")
    game.do(seat, "create_agent", name="Ana", resting="60", **{"class": "surveillance"})
    game.do(GM, "start")
    while not game.view.ending:
        kind = next(k for k in ("crisis_save", "keep", "roll_save") if k in game.kinds(seat))
        game.do(seat, kind, **({"save": "hacking"} if kind == "roll_save" else {}))
    assert GAME.stage(game.state) == "ended"
    assert game.agent(seat).status == "arrest"


@pytest.mark.parametrize("mission", [*PACK.missions, GENERATED])
def test_a_gm_can_run_any_mission_from_the_offers_alone(mission):
    game = Session()
    game.recruit("Ana")
    game.do(GM, "start", mission=mission)
    whole = game.private(GM).screen.mission
    for id, place in whole.places.items():
        if id != game.view.mission.place:
            game.do(GM, "move_to", place=id)
        assert ("bring_foes" in game.kinds(GM)) == bool(place.foes)
        assert ("spring_hazard" in game.kinds(GM)) == bool(place.hazard)
    while "reveal" in game.kinds(GM):
        game.do(GM, "reveal", what=game.choices(GM, "reveal", "what")[0])
    game.do(GM, "end_mission", ending="spared", debrief="Nobody speaks.", epilogue=True)
    texts = [clue.text for secret in whole.secrets.values() for clue in secret.clues]
    texts += [place.text for place in whole.places.values()]
    texts += [whole.target.text, whole.exit.text, whole.epilogues.spared, "Nobody speaks."]
    assert all(game.told().count(text) == 1 for text in texts)


def test_a_hazard_costs_only_those_who_fail():
    game, ana, bo = mission_with("security", "support")
    game.do(GM, "move_to", place="ward")
    game.do(GM, "spring_hazard")
    game.do(ana, "answer_call", dice="7")
    game.do(bo, "answer_call", dice="8")
    assert [agent.conditions for agent in game.view.agents] == [("shaken",), ()]


def test_the_last_tick_ends_the_dream():
    game, _ = mission_with("security")
    for _ in MISSION.clock:
        assert game.view.ending is None
        game.do(GM, "tick_clock")
    assert (game.view.ending, game.view.mission.epilogue) == ("late", MISSION.epilogues.late)


def test_survivors_advance_and_begin_the_next_mission_afresh():
    game, ana, bo, cy = mission_with("security", "logistics", "support")
    game.set(ana, heart_rate=150, hp=2, crises=1)
    game.set(bo, uses=0)
    game.do(bo, "eject")
    game.set(cy, heart_rate=200)
    game.do(cy, "crisis_save", dice="1")
    game.do(GM, "end_mission", ending="deleted")
    game.do(ana, "take_advance", advance="scar-tissue")
    assert "take_advance" not in game.kinds(ana) | game.kinds(cy)
    assert "create_agent" in game.kinds(cy)
    game.do(GM, "next_mission")
    assert game.view.mission.title == PACK.missions["mr-gravy"].title
    fresh = [(a.status, a.heart_rate, a.hp, a.uses, a.crises, a.trace) for a in game.view.agents]
    assert fresh == [("active", 70, 20, 0, 0, ()), ("active", 70, 8, 3, 0, ())]


def test_a_new_agent_takes_up_a_lost_mission_and_it_counts_once():
    game, ana = mission_with("security")
    game.do(ana, "eject")
    assert game.view.ending == "lost"
    game.recruit("Second", seat=ana)
    assert game.view.phase == "mission"
    game.do(GM, "end_mission", ending="spared")
    assert [agent.file.missions for agent in game.view.agents] == [1, 1]
    game.do(GM, "next_mission")
    assert [agent.name for agent in game.view.agents] == ["Second"]


def test_latecomers_and_the_gms_paper_players_fill_six_places():
    game, _ = mission_with("security")
    late = game.recruit("Late")
    for name in "WXYZ":
        game.recruit(name, seat=GM)
    assert "roll_save" in game.kinds(late)
    assert "create_agent" not in game.kinds(GM)
    with pytest.raises(Refusal, match="no free seat"):
        game.sit("One too many")
    game.do(GM, "roll_save:a4", save="trauma", dice="5")
    assert [agent.heart_rate for agent in game.view.agents] == [70, 70, 70, 75, 70, 70]


def test_whoever_takes_a_seat_gets_its_agent_and_pending_roll_but_no_private_briefing():
    game, ana, _ = mission_with("security", "support")
    game.do(GM, "release_briefing", briefing=next(iter(PACK.briefings)), to=ana)
    game.set(ana, heart_rate=100)
    game.do(ana, "roll_save", save="trauma", dice="1")
    game.do(GM, "hand_over_seat", seat=ana)
    stand_in = game.view.agents[0].seat
    assert stand_in != ana
    assert game.private(stand_in).briefings == ()
    game.let_stand_ins_move()
    assert game.agent(stand_in).pending is None
    assert game.agent(stand_in).trace[2].again


def veteran():
    game, ana = mission_with("security")
    game.do(GM, "end_mission", ending="spared")
    game.do(ana, "take_advance", advance="range-time")
    return game.agent(ana), msgspec.to_builtins(game.agent(ana).file)


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps,
        lambda file: "\ufeff" + json.dumps(file, indent=4, sort_keys=True).replace("\n", "\r\n"),
        lambda file: (
            "\n"
            + json.dumps(
                file | {"portrait": "none", "class": "Security ", "age": "28"}, indent="\t"
            )
            + "\n\n"
        ),
    ],
)
def test_an_agent_moves_to_another_table(saved):
    agent, file = veteran()
    game = Session()
    seat = game.sit("Ana")
    game.do(seat, "import_agent", file=saved(file))
    assert (game.agent(seat).file, game.agent(seat).stats) == (agent.file, agent.stats)
    assert agent.stats.to_hit == 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"class": "wizard"}, "“wizard” for “class”"),
        ({"age": 20}, "“age” is “20”, outside 21 to 36"),
        ({"resting": 40}, "“40” for “resting”"),
        ({"charisma": 99}, "charisma"),
        ({"willpower": "high"}, "willpower"),
        ({"advances": ["wings"]}, "“wings” for “advances”"),
        ({"advances": ["range-time"] * 2}, "twice"),
        ({"ability": "wiretap"}, "ability"),
        ({"version": 2}, "newer"),
        ({"format": "other"}, "not a saved agent"),
        ({"name": " "}, "no “name”"),
        ("[" * 3000, "not a saved agent"),
        ("{}", "not a saved agent"),
    ],
)
def test_a_bad_agent_file_is_refused_with_its_cause(change, cause):
    game = Session()
    saved = change if isinstance(change, str) else json.dumps(veteran()[1] | change)
    with pytest.raises(Refusal, match=cause):
        game.do(game.sit("Ana"), "import_agent", file=saved)


def test_the_rules_in_words_follow_the_pack_and_the_options():
    def words(pack, **options):
        return " ".join(str(rule.text) for part in GAME.rules(pack, options) for rule in part.rules)

    rooms = msgspec.structs.replace(
        PACK, heart=msgspec.structs.replace(PACK.heart, maximum_base=220)
    )
    assert "200 − age" in words(PACK)
    assert "220 − age" in words(rooms)
    assert "by a d20" in words(PACK, rest="d20")
    assert "by a d20" not in words(PACK)
