"""Many games of Dreamscapes & Deletions, for those who are changing it."""

from collections.abc import Mapping, Sequence
from typing import Literal

from dreamtable.games.dreamscapes.model.options import GENERATED
from dreamtable.games.dreamscapes.questions.asking import pack_or_builtin
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack
from dreamtable.games.dreamscapes.simulation.study import Study, runs_of
from dreamtable.games.dreamscapes.simulation.summary import Summary, summarise
from dreamtable.library.rolling import dice_from


def simulate(
    party: Sequence[str],
    *,
    mission: str = GENERATED,
    foes: Mapping[str, int] | None = None,
    policy: Literal["cautious", "daring"] = "cautious",
    runs: int = 1000,
    options: Mapping[str, str] | None = None,
    pack: DreamscapesPack | None = None,
    seed: int | None = None,
    workers: int | None = 1,
) -> Summary:
    """Play a mission, or one fight, many times by the real rules.

    Each figure of the result, such as `finished` or `crisis`, has a `value` and the `low` and
    `high` ends of its 95% confidence interval.

    Args:
        party: The agents' classes, such as `["security", "support"]`.
        mission: A mission's id. If left out, each run has a new one.
        foes: Play one fight instead, against foes or tiers such as `{"boss": 1, "minion": 3}`.
        policy: How the agents play.
        runs: How many times to play.
        options: Table options, such as `{"rest": "d20"}`.
        pack: A pack from `load_pack`.
        seed: The same seed gives the same figures, on any number of cores.
        workers: How many cores to use, or None for all. With more than one, a script must keep
            its work under `if __name__ == "__main__":`.
    """
    team = (party,) if isinstance(party, str) else tuple(party)
    study = Study(pack_or_builtin(pack), team, mission, dict(foes or {}), policy, options or {})
    seed = dice_from(None).getrandbits(64) if seed is None else seed
    return summarise(runs_of(study, runs, seed, workers))
