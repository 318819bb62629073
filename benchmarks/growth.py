"""Loading a pack and simulating, at the usual size and at ten times that."""

from itertools import count

from benchmarks.report import growth
from dreamtable.games.dreamscapes.simulation.study import Study, runs_of
from dreamtable.games.dreamscapes.simulation.summary import summarise
from dreamtable.packs import builtin, read_pack
from dreamtable.packs.loading import builtin_document
from dreamtable.packs.writing import as_toml

GAME = "dreamscapes"

# Odds are remembered, so a short run that was repeated would seem quicker than a long one.
_seeds = count()


def measure():
    pack = builtin(GAME)
    yield growth("Loading a pack", "missions", 4, _loading)
    for name, foes in (("missions", {}), ("fights", {"elite": 2})):
        study = Study(pack, tuple(pack.classes), foes=foes)
        yield growth("Simulating on one core", name, 20, lambda n, s=study: _simulating(s, n))


def _loading(missions):
    mission = next(iter(builtin_document(GAME)["missions"].values()))
    copies = {f"copy-{n}": mission for n in range(missions)}
    text = as_toml({"game": GAME, "extends": GAME, "missions": copies})
    return lambda: read_pack(text, "pack.toml")


def _simulating(study, runs):
    return lambda: summarise(runs_of(study, runs, seed=next(_seeds), workers=1))
