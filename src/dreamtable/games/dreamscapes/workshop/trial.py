"""How hard a mission is for this table's team, from playing it out many times."""

from collections.abc import Iterator
from random import Random

from dreamtable.core.message import listed, msg, plural
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.model.agent import AgentFile, fresh_agent
from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.queries import next_team
from dreamtable.games.dreamscapes.model.recruiting import rolled_agent, stats_of
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.policies.policy import CAUTIOUS
from dreamtable.games.dreamscapes.simulation.danger import rating_of
from dreamtable.games.dreamscapes.simulation.playout import Playout, Run, sitting_for
from dreamtable.games.dreamscapes.simulation.summary import summarise
from dreamtable.workshop.guide import Difficulty, Figure, Path

MOST_RUNS = 100
MOST_MOVES = 6000
"""In all runs together, so that the answer comes while the writer is still looking."""
_USUAL_TEAM = 4
_RATINGS = {
    "easy": msg("Easy"),
    "risky": msg("Risky"),
    "dangerous": msg("Dangerous"),
    "deadly": msg("Deadly"),
}


def difficulty(state: State, sitting: DreamSitting, path: Path) -> Difficulty:
    """The next team plays it rested, cautiously and with no GM. The dice are always the same."""
    if len(path) != 2 or path[0] != "missions" or path[1] not in sitting.pack.missions:
        raise Refusal("bad_request", msg("There is no such mission."))
    going = next_team(state, sitting)
    team = [agent.file for agent in (*state.agents, *state.reserve) if agent.id in going]
    found = summarise(_runs(sitting, team, str(path[1])))
    if team:
        basis = plural(
            "From {n} simulated game by {names}, played cautiously.",
            "From {n} simulated games by {names}, played cautiously.",
            found.runs,
            names=listed(file.name for file in team),
        )
    else:
        basis = plural(
            "From {n} simulated game by four new agents, as this table has none yet.",
            "From {n} simulated games by four new agents, as this table has none yet.",
            found.runs,
        )
    rating = rating_of(found)
    figures = (
        Figure(msg("They finish it"), found.finished.value),
        Figure(msg("A heart crisis"), found.crisis.value),
        Figure(msg("Someone is ejected"), found.ejected.value),
        Figure(msg("Someone dies"), found.arrest.value),
    )
    return Difficulty(list(_RATINGS).index(rating), _RATINGS[rating], figures, basis)


def _runs(table: DreamSitting, team: list[AgentFile], mission: str) -> Iterator[Run]:
    pack, dice, moves = table.pack, Random(0), 0
    sitting = sitting_for(pack, table.options, len(team) or _USUAL_TEAM, "none")
    for _ in range(MOST_RUNS):
        files = team or [rolled_agent(pack, dice) for _ in range(_USUAL_TEAM)]
        agents = (fresh_agent(f"a{n}", f"s{n}", f, stats_of(pack, f)) for n, f in enumerate(files))
        playout = Playout(State(tuple(agents)), sitting, CAUTIOUS, dice)
        playout.command("start", mission=mission)
        yield (run := playout.mission())
        moves += run.moves
        if moves >= MOST_MOVES:
            return
