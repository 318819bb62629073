"""What the built-in missions are tuned for. docs/simulation.md has the figures from more runs."""

from functools import cache

import pytest

from dreamtable.games.dreamscapes.model.options import GENERATED
from dreamtable.games.dreamscapes.simulation.study import Study, runs_of
from dreamtable.games.dreamscapes.simulation.summary import summarise
from tests.support.dreamscapes import PACK

MISSIONS = [*PACK.missions, GENERATED]
# One begins at its target, and the other has no foes to read.
ALWAYS_FINISHED = ("factor-of-safety", "trying-to-connect-you")


@cache
def played(mission, policy):
    study = Study(PACK, tuple(PACK.classes), mission, policy=policy)
    runs = {"cautious": 120, "bright": 40}.get(policy, 25)
    return list(runs_of(study, runs, MISSIONS.index(mission), workers=1))


def season(policy):
    return summarise(run for mission in MISSIONS for run in played(mission, policy))


@pytest.mark.parametrize("mission", MISSIONS)
def test_a_cautious_team_usually_meets_a_crisis_and_seldom_loses_anyone(mission):
    found = summarise(played(mission, "cautious"))
    crises = [figures.crises.value for figures in found.classes.values()]
    assert found.crisis.value > 0.5
    assert found.arrest.value <= 0.2
    assert max(crises) < 2 * min(crises)


@pytest.mark.parametrize("mission", [id for id in MISSIONS if id not in ALWAYS_FINISHED])
def test_reading_tells_and_using_the_law_beats_the_bright_button(mission):
    cautious, bright = (summarise(played(mission, name)) for name in ("cautious", "bright"))
    assert cautious.finished.value >= bright.finished.value + 0.25


def test_where_anyone_can_stamp_the_target_the_bright_button_costs_lives():
    cautious, bright = (summarise(played("factor-of-safety", n)) for n in ("cautious", "bright"))
    assert bright.arrest.value >= cautious.arrest.value + 0.25


def test_no_manner_is_usually_best():
    chosen = season("cautious").manners
    assert len(chosen) == 3
    assert max(chosen.values()) <= 0.6 * sum(chosen.values())


def test_going_a_little_deeper_pays_and_going_far_does_not():
    assert season("diving-3").crisis.value < season("cautious").crisis.value
    assert season("diving-12").finished.value < season("cautious").finished.value
