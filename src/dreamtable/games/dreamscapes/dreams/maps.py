"""The shape of a rolled dream. The printed sheet gives the same steps, for real dice.

A road runs through three places to the target's. Each further place is joined on by a d6, and the
first always makes a loop. Places are numbered from 0, in the order in which they are added.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

START, GATE, LAIR = 0, 2, 3
ROAD = 4
FOES_ON_A_ROUTE = 2

Pair = tuple[int, int]


@dataclass
class Plan:
    """`links` are open to all, and `ways` need a class. In each pair the lower number is first."""

    size: int = ROAD
    links: set[Pair] = field(default_factory=lambda: {(n, n + 1) for n in range(ROAD - 1)})
    ways: set[Pair] = field(default_factory=set)

    def add(self, *neighbours: int) -> int:
        """A new place, linked to these."""
        self.links.update((each, self.size) for each in neighbours)
        self.size += 1
        return self.size - 1

    def near(self, place: int) -> list[int]:
        """The places that are one link away."""
        return sorted(a + b - place for a, b in self.links if place in (a, b))

    def routes(self, so_far: tuple[int, ...] = (START,)) -> Iterator[tuple[int, ...]]:
        """Every walk by links to the target that does not double back."""
        if so_far[-1] == LAIR:
            yield so_far
            return
        for place in self.near(so_far[-1]):
            if place not in so_far:
                yield from self.routes((*so_far, place))

    def locked(self) -> list[int]:
        """The places that only a class can reach."""
        return [place for place in range(self.size) if not self.near(place)]

    def dead_ends(self) -> list[int]:
        """The places off the road with one link."""
        return [place for place in range(ROAD, self.size) if len(self.near(place)) == 1]

    def guard_post(self) -> int:
        """Where the harder foe waits: at the gate, unless that can be missed or comes first."""
        held = all(GATE in route[2:] for route in self.routes())
        return GATE if held else LAIR

    def ambushes(self, dice: Random) -> list[int]:
        """Where the easier foes wait, so that no route meets too few."""
        manned = [self.guard_post()]
        while short := [r for r in self.routes() if len({*r} & {*manned}) < FOES_ON_A_ROUTE]:
            count = Counter(place for route in short for place in route[1:-1])
            most = max(n for place, n in count.items() if place not in manned)
            manned.append(
                dice.choice([p for p, n in count.items() if n == most and p not in manned])
            )
        return manned[1:]

    def outline(self) -> str:
        """The same for any two plans of one shape, and nearly always different otherwise."""
        marks = dict.fromkeys(range(self.size), "")
        for _ in range(3):
            marks = {p: f"({''.join(sorted(marks[n] for n in self.near(p)))})" for p in marks}
        return "".join(sorted(marks.values()))


def roll_plan(dice: Random, size: int, *, with_ways: bool = True) -> Plan:
    """A map of `size` places, on which links alone lead to the target by two routes or more."""
    plan = Plan()
    dice.choice(_JOINS[:2])(plan, dice)
    while plan.size < size:
        join = dice.choice(_JOINS)
        (_dead_end if join is _locked_room and (plan.ways or not with_ways) else join)(plan, dice)
    if dice.randrange(3) == 0 and (gaps := _gaps(plan)):
        plan.links.add(dice.choice(gaps))
    if with_ways and (gaps := _gaps(plan)):
        plan.ways.add(dice.choice(gaps))
    return plan


def _gaps(plan: Plan) -> list[Pair]:
    """Pairs that are two steps apart, which a short cut might join. None leads to the target."""
    return [
        (a, b)
        for a, b in combinations(range(plan.size), 2)
        if LAIR not in (a, b) and (a, b) not in plan.links and {*plan.near(a)} & {*plan.near(b)}
    ]


def _open_place(plan: Plan, dice: Random) -> int:
    return dice.choice([place for place in range(plan.size) if plan.near(place)])


def _detour(plan: Plan, dice: Random) -> None:
    stop = dice.randrange(LAIR)
    plan.add(stop, stop + 1)


def _back_road(plan: Plan, dice: Random) -> None:
    stop = dice.randrange(GATE)
    plan.add(stop, stop + 2)


def _halt(plan: Plan, dice: Random) -> None:
    link = dice.choice(sorted(plan.links))
    plan.links.remove(link)
    plan.add(*link)


def _dead_end(plan: Plan, dice: Random) -> None:
    plan.add(_open_place(plan, dice))


def _locked_room(plan: Plan, dice: Random) -> None:
    plan.ways.add((_open_place(plan, dice), plan.add()))


_JOINS: tuple[Callable[[Plan, Random], None], ...] = (
    *(_detour, _back_road, _halt),
    *(_dead_end, _dead_end, _locked_room),
)
