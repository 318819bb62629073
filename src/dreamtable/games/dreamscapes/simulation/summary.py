"""What many runs come to, with 95% confidence intervals."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import sqrt

from msgspec import Struct

from dreamtable.games.dreamscapes.simulation.playout import Run

_Z = 1.959964


class Estimate(Struct, frozen=True):
    """A share or a mean, and its 95% confidence interval."""

    value: float
    low: float
    high: float


class ClassSummary(Struct, frozen=True):
    """For one agent of a class, in one run: how many crises, and the chance of each way out."""

    crises: Estimate
    arrest: Estimate
    ejected: Estimate


class Summary(Struct, frozen=True):
    """`crisis`, `arrest` and `ejected` are the shares of runs in which anyone met that.

    `manners` counts how often each was chosen, where all three approaches were open.
    """

    runs: int
    finished: Estimate
    crisis: Estimate
    arrest: Estimate
    ejected: Estimate
    rounds: Estimate
    rests: Estimate
    endings: dict[str, int]
    classes: dict[str, ClassSummary]
    manners: dict[str, int] = {}


def share(hits: int, trials: int) -> Estimate:
    """With Wilson's interval, which stays honest near 0 and 1."""
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    spread = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return _estimate(hits / trials, centre - spread, min(centre + spread, 1))


def mean(tally: Counter[int]) -> Estimate:
    """The mean of the values tallied, with the normal interval."""
    count = tally.total()
    average = sum(value * times for value, times in tally.items()) / count
    squares = sum((value - average) ** 2 * times for value, times in tally.items())
    spread = _Z * sqrt(squares / max(count - 1, 1) / count)
    return _estimate(average, average - spread, average + spread)


def summarise(runs: Iterable[Run]) -> Summary:
    """Tally runs as they come, keeping none."""
    seen: Counter[str] = Counter()
    endings: Counter[str] = Counter()
    manners: Counter[str] = Counter()
    rounds: Counter[int] = Counter()
    rests: Counter[int] = Counter()
    crises: defaultdict[str, Counter[int]] = defaultdict(Counter)
    statuses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for run in runs:
        endings[run.ending] += 1
        manners.update(run.manners)
        rounds[run.rounds] += 1
        rests[run.rests] += 1
        seen["finished"] += run.finished
        seen["crisis"] += any(agent.crises for agent in run.agents)
        seen.update({agent.status for agent in run.agents} & {"arrest", "ejected"})
        for agent in run.agents:
            crises[agent.playbook][agent.crises] += 1
            statuses[agent.playbook][agent.status] += 1
    total = endings.total()
    classes = {
        id: ClassSummary(
            mean(crises[id]),
            share(ends["arrest"], ends.total()),
            share(ends["ejected"], ends.total()),
        )
        for id, ends in statuses.items()
    }
    shares = {
        name: share(seen[name], total) for name in ("finished", "crisis", "arrest", "ejected")
    }
    return Summary(
        total,
        **shares,
        rounds=mean(rounds),
        rests=mean(rests),
        endings=dict(endings),
        classes=classes,
        manners=dict(manners),
    )


def _estimate(value: float, low: float, high: float) -> Estimate:
    return Estimate(round(value, 4), round(max(0.0, low), 4), round(high, 4))
