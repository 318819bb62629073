from fractions import Fraction

import pytest
from msgspec.structs import replace

from dreamtable import odds
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model.heart import bands_for
from dreamtable.games.dreamscapes.odds.button import ButtonOdds, Roller, d20_button, dice_button
from dreamtable.games.dreamscapes.odds.throws import hitting, saving
from dreamtable.packs import builtin
from tests.support import icepool_models as models

PACK = builtin("dreamscapes")
WAYS = [
    ("plain", "ignored"),
    ("careful", "ignored"),
    ("reckless", "ignored"),
    ("careful", "counts"),
]


def with_heart(**numbers):
    return replace(PACK, heart=replace(PACK.heart, **numbers))


@pytest.mark.parametrize(
    ("age", "resting", "to_crisis", "in_optimum"),
    [(21, 60, 12.0317, 4.045), (28, 70, 10.4127, 5.454), (36, 60, 10.6032, 6.572)],
)
def test_known_means(age, resting, to_crisis, in_optimum):
    answer = odds.heart(age=age, resting=resting)
    assert round(float(answer.mean_rolls_to_crisis), 4) == to_crisis
    assert round(float(answer.mean_rolls_in_optimum), 3) == in_optimum


@pytest.mark.parametrize(
    ("manner", "chance"), [("plain", "7/20"), ("careful", "91/400"), ("reckless", "189/400")]
)
def test_known_chances_to_hit(manner, chance):
    attack = {"age": 28, "heart_rate": 70, "need": 11}
    assert odds.roll(**attack, defence=18, manner=manner).success == Fraction(chance)
    assert odds.defences(**attack).manners[manner][18].success == Fraction(chance)


@pytest.mark.parametrize(("manner", "spare_die"), WAYS)
def test_rolls_to_a_crisis_are_icepools(manner, spare_die):
    asked = {"resting": 60, "manner": manner, "spare_die": spare_die}
    expected = models.rolls_to_crisis(range(21, 37), **asked)
    every_age = odds.ages(**asked).ages
    assert {it.age: it.mean_rolls_to_crisis for it in every_age} == {
        age: die.mean() for age, die in expected.items()
    }
    oldest = odds.heart(age=36, **asked)
    assert oldest.distribution == models.chances(expected[36])
    assert oldest.survival[9] == expected[36].probability(">", 9)
    assert oldest.mean_rolls_in_optimum == models.rolls_in_optimum(36, **asked)
    assert oldest.mean_rolls_in_optimum == every_age[-1].mean_rolls_in_optimum


@pytest.mark.parametrize(("manner", "spare_die"), WAYS)
@pytest.mark.parametrize("reroll", ["never", "failures"])
@pytest.mark.parametrize(
    ("asked", "passes"),
    [
        ({"need": 11, "defence": 18}, lambda face: 11 <= face < 18),
        ({"need": 20}, lambda face: face == 20),
        ({"under": 6}, lambda face: face <= 6),
        ({"need": 13, "defence": 13}, lambda face: False),
    ],
)
def test_one_roll_is_icepools_at_every_edge(asked, passes, reroll, manner, spare_die):
    for age, rates in {28: (87, 88, 144, 145, 172), 36: (96, 150, 164)}.items():
        model = models.roller(age, passes, manner, reroll == "failures", spare_die)
        for rate in rates:
            success, after = model(rate).marginals
            answer = odds.roll(
                age=age, heart_rate=rate, manner=manner, reroll=reroll, spare_die=spare_die, **asked
            )
            assert answer.success == success.probability(True)
            assert answer.crisis == after.probability(">", 200 - age)
            assert answer.mean_beats == after.mean() - rate


@pytest.mark.parametrize(
    ("agent", "foe", "age", "rate", "manner", "reroll", "spare_die", "arrest"),
    [
        ("security", "minion", 21, 70, "plain", "never", "ignored", "save"),
        ("support", "elite", 36, 140, "reckless", "failures", "ignored", "save"),
        ("logistics", "boss", 30, 125, "careful", "failures", "counts", "instant"),
    ],
)
def test_duels_are_icepools(agent, foe, age, rate, manner, reroll, spare_die, arrest):
    ours, theirs = PACK.classes[agent], PACK.tiers[foe]
    foe_hp = min(theirs.hp, 4)
    expected = models.duel(
        (ours.hp, ours.to_hit, ours.defence, int(ours.damage[1:]), ours.saves.malfunction),
        (foe_hp, theirs.to_hit, theirs.defence, int(theirs.damage[1:]), theirs.attacks),
        *(age, rate, manner, reroll == "failures", spare_die, arrest == "save"),
    )
    answer = odds.duel(
        agent=agent,
        foe=foe,
        age=age,
        heart_rate=rate,
        foe_hp=foe_hp,
        manner=manner,
        reroll=reroll,
        spare_die=spare_die,
        arrest=arrest,
    )
    assert (answer.win, answer.dropped, answer.arrest) == expected


def test_with_no_crisis_save_every_crisis_is_an_arrest():
    saved, instant = (
        odds.duel(agent="security", foe="elite", arrest=a) for a in ("save", "instant")
    )
    assert saved.arrest < saved.crisis == instant.crisis == instant.arrest


def test_a_named_foe_fights_as_its_tier():
    id, foe = next(iter(PACK.foes.items()))
    named, tier = (odds.duel(agent="Security", foe=it, foe_hp=2) for it in (id, foe.tier))
    assert (named.foe, named.win) == (foe.name, tier.win)


def test_a_pack_changes_the_answers():
    hardier = odds.heart(age=31, resting=60, pack=with_heart(maximum_base=210))
    assert hardier.distribution == odds.heart(age=21, resting=60).distribution


def test_buttons_round_the_same_odds_but_never_to_a_false_certainty():
    roller = Roller(bands_for(PACK.heart, 28, 70))
    assert d20_button(roller, 160, hitting(11, 18)) == ButtonOdds(0.35, 0.4, 10.5)
    assert dice_button(roller, 162, "2d6+3") == ButtonOdds(1, round(3 / 36, 4), 7)
    assert d20_button(roller, 88, saving(2), pushing_on=True).success == 0.9999


@pytest.mark.parametrize(
    ("question", "asked", "cause"),
    [
        (odds.heart, {"age": 20, "resting": 60}, "Age must be from 21 to 36"),
        (odds.heart, {"age": 28, "resting": 0}, "must be 60 or 70"),
        (odds.ages, {"resting": 60, "manner": "bold"}, "plain, careful or reckless"),
        (odds.ages, {"resting": 60, "spare_die": "x"}, "ignored or counts"),
        (odds.roll, {"age": 28, "heart_rate": 173, "need": 5}, "from 1 to 172"),
        (odds.roll, {"age": 28, "heart_rate": 90}, "either need"),
        (odds.roll, {"age": 28, "heart_rate": 90, "need": 5, "under": 5}, "either need"),
        (odds.roll, {"age": 28, "heart_rate": 90, "under": 5, "defence": 5}, "either need"),
        (odds.duel, {"agent": "bard", "foe": "boss"}, "class must be security"),
        (odds.duel, {"agent": "support", "foe": "boss", "hp": 200, "foe_hp": 200}, "simulate"),
        (
            odds.duel,
            {"agent": "support", "foe": "boss", "pack": with_heart(crisis_step=0)},
            "never get harder",
        ),
    ],
)
def test_bad_questions_name_their_cause(question, asked, cause):
    with pytest.raises(Refusal, match=cause):
        question(**asked)
