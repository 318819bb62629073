import csv
import json
import pickle
import shlex
from collections import Counter

import pytest
from msgspec.structs import replace

from dreamtable.cli import main
from dreamtable.games.dreamscapes.simulation.danger import danger
from dreamtable.games.dreamscapes.simulation.study import Study, runs_of
from dreamtable.games.dreamscapes.simulation.summary import Estimate, mean, share, summarise
from tests.support.dreamscapes import GM, PACK, Session, mission_with

PARTY = tuple(PACK.classes)


def test_a_seed_gives_the_same_runs_on_any_number_of_cores():
    study = Study(PACK, ("security",), foes={"elite": 1}, policy="daring")
    alone = list(runs_of(study, 230, 5, workers=1))
    assert alone == list(runs_of(study, 230, 5, workers=2))
    assert alone != list(runs_of(study, 230, 6, workers=1))


def test_options_change_the_answer():
    def found(**options):
        # The cautious stop rolling two dice once both count, so only the daring pay for it.
        study = Study(PACK, ("security",), foes={"boss": 1}, policy="daring", options=options)
        return summarise(runs_of(study, 100, 1))

    instant = found(arrest="instant")
    assert instant.arrest == instant.crisis
    assert found(spare_die="counts").crisis.value > found().crisis.value > 0


def test_a_fight_that_nobody_can_win_still_stops():
    ghost = replace(PACK.tiers["boss"], defence=2, to_hit=20)
    hearts = replace(PACK.heart, crisis_step=0)
    steady = replace(
        PACK.classes["security"], saves=replace(PACK.classes["security"].saves, malfunction=1)
    )
    pack = replace(
        PACK, tiers=PACK.tiers | {"boss": ghost}, heart=hearts, classes={"security": steady}
    )
    (run,) = runs_of(Study(pack, ("security",), foes={"boss": 1}), 1, 1)
    assert run.ending == "unfinished"


def test_the_intervals():
    assert share(5, 10) == Estimate(0.5, 0.2366, 0.7634)
    assert share(0, 100) == Estimate(0, 0, 0.037)
    assert mean(Counter([2, 4, 4, 4, 5, 5, 7, 9])) == Estimate(5, 3.5184, 6.4816)


def test_danger_follows_the_team_as_it_stands():
    game, *seats = mission_with(*PARTY)

    def judged():
        return danger(*pickle.loads(pickle.dumps((game.state, game.table.membership.sitting))))

    assert judged() is None
    game.do(GM, "move_to", place="lighthouse")
    fresh = judged()
    assert fresh.prospective
    game.do(GM, "bring_foes")
    game.set(seats[0], heart_rate=140, hp=4)
    game.do(seats[0], "attack", target="f1", dice="1")
    for seat in seats[1:]:
        game.set(seat, heart_rate=165, hp=1, uses=0)
    worn = judged()
    assert worn == judged()
    assert (fresh.rating, worn.rating, worn.prospective) == ("easy", "deadly", False)


def test_the_command_says_the_same_in_words_json_and_csv(capsys):
    asked = ["simulate", "--foes", "Boss, 3x gull", "--party", "security, Support"]
    asked += ["--runs", "40", "--seed", "3"]
    outputs = []
    for flags in ([], ["--json"], ["--csv"]):
        assert main(asked + flags) == 0
        outputs.append(capsys.readouterr())
    (result,) = json.loads(outputs[1].out)["results"]
    row = next(csv.DictReader(outputs[2].out.splitlines()))
    assert (row["figure"], float(row["value"])) == ("finished", result["finished"]["value"])
    assert f"{result['finished']['value']:.1%}" in outputs[0].out
    assert result["subject"] == "1 boss, 3 gull"
    assert not any(output.err for output in outputs)


def test_with_no_subject_it_plays_every_mission(capsys):
    main(["simulate", "--runs", "2", "--policy", "both", "--json"])
    results = json.loads(capsys.readouterr().out)["results"]
    assert [result["subject"] for result in results[::2]] == list(PACK.missions)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate --mission mr-gravey", "Did you mean “mr-gravy”"),
        ("simulate --party wizard", "class “wizard”"),
        ("simulate --party " + ",".join(["support"] * 7), "1 to 6"),
        ("simulate --foes '25 gull'", "24 at most"),
        ("simulate --foes '0 gull'", "at least 1"),
        ("simulate --foes ,", "Cannot read"),
        ("simulate --runs 0", "runs"),
        ("simulate --workers 0", "workers"),
        ("simulate --rest long", "half or d20"),
        ("simulate --json --csv", "not both"),
        ("agent --class suport", "Did you mean “support”"),
    ],
)
def test_bad_input(arguments, cause, capsys):
    assert main(shlex.split(arguments)) == 2
    assert cause in capsys.readouterr().err


def test_a_rolled_agent_repeats_by_seed_and_can_be_imported(capsys):
    main(["agent", "--seed", "4"])
    words = capsys.readouterr().out
    main(["agent", "--seed", "4", "--json"])
    game = Session()
    game.do(GM, "import_agent", file=capsys.readouterr().out)
    agent = game.agent(GM)
    assert words.startswith(f"{agent.name}, {agent.file.age}")
