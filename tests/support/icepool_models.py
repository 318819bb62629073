"""The games modelled afresh in icepool from the written rules. Nothing of ours is imported."""

from fractions import Fraction
from functools import cache

import icepool
from icepool import Die, d, d20

EXPLOSIONS = 20


def chances(die):
    return {outcome: die.probability(outcome) for outcome, ways in die.items() if ways}


def exploding_pool(count, sides, pick):
    """Every chain as its separate dice, then `pick` from all of them, sorted."""
    chains = {(sides,) * (EXPLOSIONS + 1): 1}
    for tops in range(EXPLOSIONS + 1):
        for last in range(1, sides):
            chains[(last,) + (sides,) * tops] = sides ** (EXPLOSIONS - tops)
    return (count @ Die(chains)).map(lambda faces: sum(pick(sorted(faces))), star=False)


@cache
def throw(manner="plain", spare_die="ignored"):
    """(the kept die, the beats)"""
    if manner == "plain":
        return d20.map(lambda face: (face, face))
    keep = min if manner == "careful" else max
    counts = spare_die == "counts"
    return icepool.map(lambda a, b: (keep(a, b), a + b if counts else keep(a, b)), d20, d20)


def in_optimum(age, rate):
    return age + 60 <= rate <= min(3 * age + 60, 200 - age)


def rolls_to_crisis(ages, resting, manner="plain", spare_die="ignored"):
    """Tuned: all ages share one running sum, which is cut off at the highest maximum."""
    beats = throw(manner, spare_die).marginals[1]
    rooms = {age: 200 - age - resting for age in ages}
    over = max(rooms.values()) + 1
    sums = [Die([0])]
    while sums[-1].min_outcome() < over:
        sums.append((sums[-1] + beats).clip(None, over))
    last = len(sums) - 1
    answers = {}
    for age, room in rooms.items():
        fits = [die.quantity("<=", room) for die in sums]
        total = beats.denominator()
        ways = {
            n: (fits[n - 1] * total - fits[n]) * total ** (last - n) for n in range(1, last + 1)
        }
        answers[age] = Die(ways)
    return answers


def rolls_in_optimum(age, resting, manner="plain", spare_die="ignored"):
    beats = throw(manner, spare_die).marginals[1]
    rate, mean = Die([resting]), Fraction()
    while rate.min_outcome() <= 200 - age:
        mean += rate.map(lambda it: in_optimum(age, it)).probability(True)
        rate = (rate + beats).clip(None, 201 - age)
    return mean


def roller(age, passes, manner, reroll, spare_die):
    """From a Heart Rate to (success, the Heart Rate after any rerolls)."""

    @cache
    def roll(rate):
        def settle(kept, beats):
            after = rate + beats
            if not passes(kept) and reroll and in_optimum(age, rate) and after <= 200 - age:
                return roll(after)
            return passes(kept), after

        return throw(manner, spare_die).map(settle, star=True).simplify()

    return roll


def duel(agent, foe, age, rate, manner="plain", reroll=False, spare_die="ignored", saves=True):
    """Tuned: the foe's blows do not depend on the agent's, so each is a chain of its own.

    `agent` is (HP, to hit, Defence, damage die, Malfunction); `foe` ends with attacks instead.
    """
    hp, to_hit, defence, damage, malfunction = agent
    foe_hp, foe_to_hit, foe_defence, foe_damage, attacks = foe
    maximum = 200 - age
    attack = roller(age, lambda face: to_hit <= face < foe_defence, manner, reroll, spare_die)
    won, arrested = (0, 0, 0), (-1, 0, 0)

    @cache
    def blow(rate):
        def land(hit, after):
            if not hit:
                return 0, min(after, maximum + 1)
            return d(damage).map(lambda dealt: (dealt, min(after + dealt, maximum + 1)))

        return attack(rate).map(land, star=True).simplify()

    @cache
    def turn(state):
        left, rate, crises = state
        if left <= 0:
            return icepool.Reroll

        def settle(dealt, after):
            if after <= maximum:
                return (left - dealt, after, crises) if dealt < left else won
            holds = max(0, 21 - malfunction - 3 * crises) if saves else 0
            held = (left - dealt, maximum - 20, crises + 1) if dealt < left else won
            return Die({held: holds, arrested: 20 - holds})

        return blow(rate).map(settle, star=True)

    wound = attacks @ d20.map(lambda face: d(foe_damage) if foe_to_hit <= face < defence else 0)
    fight, wounds = Die([(foe_hp, rate, 0)]), Die([0])
    going, win, arrest = Fraction(1), Fraction(), Fraction()
    while going:
        fight = fight.map(turn, star=False).simplify()
        standing = going * wounds.probability("<", hp)
        win += standing * fight.probability(won)
        arrest += standing * fight.probability(arrested)
        going *= 1 - fight.probability(won) - fight.probability(arrested)
        wounds = (wounds + wound).clip(None, hp)
    return win, 1 - win - arrest, arrest


def candle_scenes(weights, mark, scenes):
    """The scene in which the spent beads reach `mark`, or `scenes` + 1 if they never do."""
    return Die([1, 2, 3], times=weights).time_to_sum(mark, max_time=scenes, dnf=scenes + 1)
