"""Exact odds, beside tuned icepool models that must give the very same fractions."""

from time import process_time

from benchmarks.report import Row
from dreamtable.games.dreamscapes.model.heart import bands_for
from dreamtable.games.dreamscapes.odds import throws
from dreamtable.games.dreamscapes.odds.duel import Duel, Fighter, duel_odds
from dreamtable.games.dreamscapes.odds.endurance import endurance
from dreamtable.packs import builtin
from tests.support import icepool_models as models

AGE, RESTING = 28, 70
SECURITY, SUPPORT = (16, 7, 15, 8, 14), (12, 13, 17, 6, 8)
ELITE, BOSS = (8, 10, 18, 6, 1), (20, 9, 18, 6, 2)


def measure(repeats=3):
    """Rows of the best CPU time in `repeats` runs. Neither side keeps an answer between runs."""
    heart = builtin("dreamscapes").heart
    return [
        _every_age(heart, repeats),
        _duel("Security against an elite", heart, SECURITY, ELITE, "never", repeats),
        _duel("Security against an elite, rerolling", heart, SECURITY, ELITE, "failures", repeats),
        _duel("Support against a boss, rerolling", heart, SUPPORT, BOSS, "failures", 1),
    ]


def _every_age(heart, repeats):
    bands = [bands_for(heart, age, RESTING) for age in heart.ages]
    ours, our_ms = _best(lambda: endurance(bands), repeats)
    theirs, their_ms = _best(lambda: models.rolls_to_crisis(heart.ages, RESTING), repeats)
    same = [it.rolls.fractions() for it in ours] == list(map(models.chances, theirs.values()))
    return _row("Rolls to a crisis, for every age", our_ms, their_ms, same)


def _duel(name, heart, agent, foe, reroll, repeats):
    duel = Duel(
        Fighter(*agent[:3], f"d{agent[3]}"),
        Fighter(*foe[:3], f"d{foe[3]}", foe[4]),
        heart,
        bands_for(heart, AGE, RESTING),
        RESTING,
        malfunction=agent[4],
        reroll=reroll,
    )
    ours, our_ms = _best(lambda: duel_odds(duel), repeats)
    theirs, their_ms = _best(
        lambda: models.duel(agent, foe, AGE, RESTING, reroll=reroll == "failures"), repeats
    )
    same = (ours.win, ours.dropped, ours.arrest) == theirs
    return _row(f"Duel: {name}", our_ms, their_ms, same)


def _best(work, repeats):
    times = []
    for _ in range(repeats):
        for cached in (throws.d20_throws, throws.damage_throws, models.throw):
            cached.cache_clear()
        start = process_time()
        answer = work()
        times.append(1000 * (process_time() - start))
    return answer, min(times)


def _row(name, ours, theirs, same):
    if not same:
        raise AssertionError(f"{name}: the fractions differ from icepool's")
    return Row(name, "ms", ours, "icepool", theirs, 10)
