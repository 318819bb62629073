"""Every way that one throw can fall: what it costs in beats, and what it does."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product
from math import gcd
from typing import Literal, NamedTuple

from dreamtable.games.dreamscapes.model import checks
from dreamtable.games.dreamscapes.model.checks import Manner
from dreamtable.games.dreamscapes.schema.values import throw_of

Reroll = Literal["never", "failures"]
Passing = frozenset[int]
"""The faces of a d20 that succeed."""

FACES = range(1, checks.D20 + 1)


class Fall(NamedTuple):
    """`result` is 1 or 0 for a d20's success or failure, and the amount for damage."""

    beats: int
    result: int
    ways: int


class Throws(NamedTuple):
    """The falls of a throw. Their ways add up to `total`."""

    falls: tuple[Fall, ...]
    total: int


@lru_cache(maxsize=1024)
def hitting(to_hit: int, defence: int = checks.NO_DEFENCE) -> Passing:
    """The faces that hit."""
    return _faces(lambda die: checks.attack_verdict(die, to_hit, defence) == "hit")


@lru_cache(maxsize=256)
def saving(need: int) -> Passing:
    """The faces that pass a save."""
    return _faces(lambda die: checks.save_passes(die, need))


@lru_cache(maxsize=256)
def under(score: int) -> Passing:
    """The faces that pass an attribute roll."""
    return _faces(lambda die: checks.attribute_passes(die, score))


@lru_cache(maxsize=2048)
def d20_throws(passing: Passing, manner: Manner, spare_die: str) -> Throws:
    """A d20 roll in this manner."""
    return tallied(
        ((beats, int(kept in passing)), ways) for (beats, kept), ways in _d20s(manner, spare_die)
    )


@lru_cache(maxsize=256)
def damage_throws(dice: str) -> Throws:
    """A pack's dice, such as `2d6+1`. The faces are the beats; the bonus adds none."""
    number, sides, bonus = throw_of(dice)
    sums = Counter({0: 1})
    for _ in range(number):
        earlier, sums = sums, Counter()
        for (so_far, ways), face in product(earlier.items(), range(1, sides + 1)):
            sums[so_far + face] += ways
    return tallied(((faces, faces + bonus), ways) for faces, ways in sums.items())


def tallied(falls: Iterable[tuple[tuple[int, int], int]]) -> Throws:
    """Gather ((beats, result), ways) into `Throws`, in lowest terms."""
    tally: Counter[tuple[int, int]] = Counter()
    for fall, ways in falls:
        tally[fall] += ways
    shared = gcd(*tally.values())
    reduced = tuple(Fall(*fall, ways // shared) for fall, ways in sorted(tally.items()) if ways)
    return Throws(reduced, tally.total() // shared)


def _faces(passes: Callable[[int], bool]) -> Passing:
    return frozenset(filter(passes, FACES))


@lru_cache(maxsize=16)
def _d20s(manner: Manner, spare_die: str) -> tuple[tuple[tuple[int, int], int], ...]:
    tally = Counter(
        (checks.beats_added(faces, manner, spare_die), checks.kept_die(faces, manner))
        for faces in product(FACES, repeat=checks.dice_thrown(manner))
    )
    return tuple(tally.items())
