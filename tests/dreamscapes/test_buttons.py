"""Each button's figures, against seeded play of that button."""

from random import Random

import pytest

from dreamtable.core.offers import Command
from dreamtable.games.dreamscapes.model.checks import MANNERS
from dreamtable.games.dreamscapes.model.heart import Bands
from dreamtable.games.dreamscapes.odds.button import Roller, d20_button, dice_button
from dreamtable.games.dreamscapes.odds.roll import roll_odds
from dreamtable.games.dreamscapes.odds.throws import d20_throws, saving, under
from dreamtable.games.dreamscapes.offers.figures import for_a_d20, for_dice
from dreamtable.games.dreamscapes.rules.decide import played
from dreamtable.packs import read_pack
from tests.support.dreamscapes import GM, mission_with

TRIES = 1500


def press(game, seat, offer, **values):
    """The share of successes and of crises, and the mean beats, when nothing more is chosen."""
    sitting, dice, id = game.table.membership.sitting, Random(7), game.agent(seat).id
    successes = crises = beats = 0
    for _ in range(TRIES):
        state = played(
            game.state, sitting, seat, Command(offer.kind, offer.subject, values), dice
        ).state
        steps = state.agent(id).trace[len(game.agent(seat).trace) :]
        successes += any(step.outcome in ("success", "hit") for step in steps)
        while (agent := state.agent(id)).pending or agent.hit:
            forced = Command("keep" if agent.pending else "roll_damage", id, {})
            state = played(state, sitting, seat, forced, dice).state
        crises += agent.status == "crisis"
        beats += agent.heart_rate - game.agent(seat).heart_rate
    return successes / TRIES, crises / TRIES, beats / TRIES


def check(seen, success, crisis, beats):
    if success is not None:
        assert seen[0] == pytest.approx(success, abs=0.04)
    assert seen[1] == pytest.approx(crisis, abs=0.04 if crisis else 0)
    assert seen[2] == pytest.approx(beats, rel=0.06, abs=0.1)


def facing_a_foe(playbook, rate, orders="ask", age=28, **options):
    game, _ = mission_with("support", **options)
    seat = game.recruit(
        "Ana",
        playbook,
        age=age,
        **({"ability": "see-defence"} if playbook == "surveillance" else {}),
    )
    game.do(
        GM,
        "invent_foe",
        name="Usher",
        tier="boss",
        hp=99,
        defence=21 if playbook != "surveillance" else 16,
    )
    game.do(seat, "standing_orders", rerolls=orders)
    game.set(seat, heart_rate=rate)
    return game, seat


def test_an_attack_twenty_below_the_maximum_counts_its_damage():
    game, seat = facing_a_foe("security", 147, age=33)
    # Of 20 × 8 falls, a 13 and an 8 is the least that passes 167.
    assert game.offer(seat, "attack").data["crisis"]["plain"] == sum(range(1, 9)) / 160


@pytest.mark.parametrize(
    ("playbook", "rate", "orders", "manner", "spare_die"),
    [
        ("security", 150, "ask", "plain", "ignored"),
        ("security", 144, "ask", "reckless", "ignored"),
        ("security", 140, "always", "careful", "counts"),
        ("surveillance", 135, "always", "plain", "ignored"),
        ("surveillance", 130, "safe", "reckless", "ignored"),
    ],
)
def test_attacks_attributes_and_saves(playbook, rate, orders, manner, spare_die):
    game, seat = facing_a_foe(playbook, rate, orders, spare_die=spare_die)
    for kind, choice in ("attack", "f1"), ("roll_attribute", "charisma"), ("roll_save", "hacking"):
        offer = game.offer(seat, kind)
        price = offer.data["by_choice"][choice] if "by_choice" in offer.data else offer.data
        seen = press(game, seat, offer, manner=manner, **{offer.fields[0].name: choice})
        check(
            seen,
            offer.data["success"][choice][manner],
            price["crisis"][manner],
            price["beats"][manner],
        )
        assert offer.data["crisis"][manner] >= price["crisis"][manner]


@pytest.mark.parametrize(("rate", "bright"), [(100, "reroll"), (144, "keep")])
def test_the_reroll_of_a_miss_is_bright_only_if_no_crisis_can_follow(rate, bright):
    game, seat = facing_a_foe("security", rate)
    game.do(seat, "attack", target="f1", dice="6")
    reroll = game.offer(seat, "reroll")
    check(press(game, seat, reroll), *map(reroll.data.get, ("success", "crisis", "beats")))
    assert [offer.kind for offer in game.offers(seat) if offer.bright] == [bright]


def test_keeping_a_hit_its_damage_and_the_damages_reroll():
    game, seat = facing_a_foe("security", 150, "ask_always", age=33)
    game.do(seat, "attack", target="f1", dice="8")
    for kind, values in ("keep", {}), ("roll_damage", {"dice": "3"}), ("reroll", {}):
        offer = game.offer(seat, kind)
        assert offer.data["beats"] == 4.5
        check(press(game, seat, offer), None, offer.data["crisis"], offer.data["beats"])
        game.do(seat, kind, **values)


@pytest.mark.parametrize("orders", ["ask", "always"])
def test_a_called_roll_a_strike_and_the_tray(orders):
    game, seat = facing_a_foe("logistics", 155, orders, age=35)
    strike, tray = game.offer(seat, "strike"), game.offer(seat, "roll_free")
    check(press(game, seat, strike, target="f1"), None, strike.data["crisis"], strike.data["beats"])
    d12 = tray.data["d12"]
    check(press(game, seat, tray, expression="d12"), None, d12["crisis"], d12["beats"])
    game.do(GM, "call_roll", roll="trauma")
    call = game.offer(seat, "answer_call")
    figures = call.data["success"]["trauma"], call.data["crisis"], call.data["beats"]
    check(press(game, seat, call, manner="plain"), *(each["plain"] for each in figures))
    assert call.data["safest"] == (["careful"] if orders == "ask" else list(call.data["crisis"]))


def test_safe_orders_do_not_reroll_a_miss_whose_damage_could_bring_a_crisis():
    game, seat = facing_a_foe("security", 144, "safe")
    game.dice.faces = [6]
    game.do(seat, "attack", target="f1")
    assert game.agent(seat).heart_rate == 150


@pytest.mark.parametrize("spare_die", ["ignored", "counts"])
@pytest.mark.parametrize("damage", ["", "d6", "2d6"])
def test_the_simplest_terms_have_the_agents_own_odds_at_every_rate(spare_die, damage):
    roller = Roller(Bands(resting=60, low=91, high=153, maximum=169), spare_die)
    for rate in range(60, 180):
        terms = for_a_d20(roller, rate, damage)
        for manner in MANNERS:
            asked = under(11), manner, damage
            assert d20_button(*terms, *asked) == d20_button(roller, rate, *asked)
        if damage:
            terms = for_dice(roller, rate, damage)
            assert dice_button(*terms, damage) == dice_button(roller, rate, damage)


def test_a_pack_may_make_the_optimum_hundreds_of_beats_wide():
    heart = "optimum_base = 30\noptimum_per_year = 10\nmaximum_base = 300"
    _, pack = read_pack(f'game = "dreamscapes"\n[heart]\n{heart}', "a pack")
    game, ana = mission_with("security", pack=pack)
    game.dice.faces = [2]
    game.do(ana, "roll_save", save="hacking")
    stats = game.agent(ana).stats
    throws = d20_throws(saving(stats.scores["hacking"]), "plain", "ignored")
    exact = roll_odds(stats.bands, 72, throws, "failures")
    odds = game.offer(ana, "reroll").data["pushing_on"]
    assert odds["success"] == pytest.approx(float(exact.success), abs=0.0001)
    assert odds["beats"] == round(float(exact.mean_beats), 1)
