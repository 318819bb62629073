"""What to simulate, and the many runs of it."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random

from msgspec import Struct

from dreamtable.core.fields import read_values
from dreamtable.core.refusal import Refusal
from dreamtable.core.spelling import suggestion
from dreamtable.core.text import quoted
from dreamtable.games.dreamscapes.model.agent import fresh_agent
from dreamtable.games.dreamscapes.model.options import GENERATED, OPTIONS
from dreamtable.games.dreamscapes.model.recruiting import rolled_agent, stats_of
from dreamtable.games.dreamscapes.model.state import MOST_AGENTS, MOST_FOES, State
from dreamtable.games.dreamscapes.policies.policy import POLICIES
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.simulation.playout import Playout, Run, sitting_for

MOST_RUNS = 1_000_000
_BATCH = 50
_WORTH_A_POOL = 200


class Study(Struct, frozen=True):
    """A fight against `foes` if there are any, or else a whole `mission`.

    `party` holds class ids; each run rolls its agents afresh. `options` are table options.
    """

    pack: DreamscapesPack
    party: tuple[str, ...]
    mission: str = GENERATED
    foes: dict[str, int] = {}
    policy: str = "cautious"
    options: Mapping[str, str] = {}

    def __post_init__(self) -> None:
        pack = self.pack
        if not 1 <= len(self.party) <= MOST_AGENTS:
            raise Refusal("bad_value", f"A party has 1 to {MOST_AGENTS} agents.")
        if self.foes and not (min(self.foes.values()) > 0 and sum(self.foes.values()) <= MOST_FOES):
            raise Refusal(
                "bad_value", f"A fight has at least 1 of each foe, and {MOST_FOES} at most."
            )
        asked: list[tuple[str, str, Mapping[str, object]]] = [("policy", self.policy, POLICIES)]
        asked += [("class", id, pack.classes) for id in self.party]
        asked += [("foe or tier", id, pack.tiers | pack.foes) for id in self.foes]
        asked += [("mission", self.mission, pack.missions)] * (self.mission != GENERATED)
        for noun, id, known in asked:
            if id not in known:
                raise Refusal(
                    "bad_value", f"There is no {noun} {quoted(id)}.{suggestion(id, known)}"
                )
        read_values(OPTIONS, self.options)


def runs_of(study: Study, runs: int, seed: int, workers: int | None = None) -> Iterator[Run]:
    """Each run, in order. The same seed gives the same runs on any number of cores."""
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal("bad_value", f"The number of runs must be from 1 to {MOST_RUNS:,}.")
    if workers is not None and workers < 1:
        raise Refusal("bad_value", "The number of workers must be 1 or more.")
    batches = [range(first, min(first + _BATCH, runs)) for first in range(0, runs, _BATCH)]
    workers = min(workers or len(batches), os.cpu_count() or 1, len(batches))
    if workers == 1 or runs < _WORTH_A_POOL:
        for batch in batches:
            yield from _play(study, seed, batch)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        for results in pool.map(partial(_play, study, seed), batches):
            yield from results
    finally:
        pool.shutdown(cancel_futures=True)


def _play(study: Study, seed: int, numbers: range) -> list[Run]:
    pack = study.pack
    options = {name: str(value) for name, value in read_values(OPTIONS, study.options).items()}
    sitting = sitting_for(pack, options, len(study.party), "host" if study.foes else "none")
    runs = []
    for number in numbers:
        dice = Random(f"{seed}:{number}")
        files = [rolled_agent(pack, dice, id) for id in study.party]
        agents = [fresh_agent(f"a{n}", f"s{n}", f, stats_of(pack, f)) for n, f in enumerate(files)]
        playout = Playout(State(tuple(agents)), sitting, POLICIES[study.policy], dice)
        runs.append(_fight(study, playout) if study.foes else _mission(study, playout))
    return runs


def _mission(study: Study, playout: Playout) -> Run:
    playout.command("start", mission=study.mission)
    return playout.mission()


def _fight(study: Study, playout: Playout) -> Run:
    """Foes are just as given, not scaled. A resident fights here as though provoked."""
    playout.command("start", mission=next(iter(study.pack.missions)))
    for id, count in study.foes.items():
        foe = study.pack.foes.get(id)
        if foe and foe.hostile:
            playout.command("add_foe", foe=id, count=count)
        else:
            tier = foe.tier if foe else id
            playout.command("invent_foe", name=id, tier=tier, count=count, hostile=True)
    return playout.fight()
