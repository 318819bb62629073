from fractions import Fraction

import pytest
from msgspec.structs import replace

from dreamtable import odds
from dreamtable.core.refusal import Refusal
from dreamtable.packs import builtin
from tests.support.icepool_models import candle_scenes, chances


def test_known_values():
    answer = odds.tears()
    assert answer.slumber == Fraction(1507, 19683) == 1 - answer.death
    assert min(answer.death_by_scene.items()) == (5, Fraction(1, 243))
    assert odds.tears(weights="1,0,0").slumber == 1
    assert odds.tears(weights="0,1,0").death_by_scene == {8: 1}


@pytest.mark.parametrize(
    ("weights", "candles", "players", "marks"),
    [
        ((5, 2, 1), (5, 10, 15), 3, (5, 10, 15)),
        ((1, 0, 9), (9, 18, 27), 3, (9, 18, 27)),
        ((1, 1, 1), (5, 10, 15), 4, (7, 14, 20)),
        ((1, 2, 3), (1, 2, 12), 2, (1, 2, 8)),
    ],
)
def test_every_candle_is_icepools(weights, candles, players, marks):
    answer, scenes = odds.tears(weights=weights, candles=candles, players=players), 3 * players
    expected = [chances(candle_scenes(weights, mark, scenes)) for mark in marks]
    never = [candle.pop(scenes + 1, 0) for candle in expected]
    assert answer.candles_by_scene == expected
    assert (answer.death_by_scene, answer.slumber) == (expected[-1], never[-1])


def test_a_pack_moves_the_candles():
    pack = replace(builtin("tears-in-rain"), candles=(6, 12, 18))
    assert odds.tears(pack=pack) == odds.tears(candles="[6, 12, 18]") != odds.tears()


@pytest.mark.parametrize("weights", ["0.5,.25,0.25", "1/2 1/4 1/4", "2:1:1", (0.5, 0.25, 0.25)])
def test_weights_are_only_proportions(weights):
    assert odds.tears(weights=weights) == odds.tears(weights="2,1,1")


@pytest.mark.parametrize("weights", ["", "1,1", "1,1,1,1", "0,0,0", "-1,1,1", "1e9,1,1", "1/0,1,1"])
def test_bad_weights_are_refused(weights):
    with pytest.raises(Refusal, match="weights must be three numbers"):
        odds.tears(weights=weights)


@pytest.mark.parametrize("candles", ["5,10", "10,5,15", "0,5,10", "5,10,28", "5,10.5,15", "x"])
def test_bad_candles_are_refused(candles):
    with pytest.raises(Refusal, match="three rising whole numbers"):
        odds.tears(candles=candles)
