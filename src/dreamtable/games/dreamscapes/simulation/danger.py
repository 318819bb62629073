"""How dangerous a fight is for a team as it stands. The answer is for the GM alone."""

from collections.abc import Iterator
from random import Random
from typing import Literal

from msgspec import Struct

from dreamtable.games.dreamscapes.model.options import DreamSitting
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.policies.policy import CAUTIOUS
from dreamtable.games.dreamscapes.simulation.playout import Playout, Run, reseated, sitting_for
from dreamtable.games.dreamscapes.simulation.summary import Estimate, Summary, summarise

Rating = Literal["easy", "risky", "dangerous", "deadly"]

MOST_RUNS = 200
MOST_MOVES = 6000
"""In all runs together, so that the largest fight takes no longer than a small one."""


class Danger(Struct, frozen=True):
    """`crisis`, `arrest` and `ejected` are the chances that anyone meets that.

    A `prospective` fight is with the foes written for this place, who are not yet in.
    """

    rating: Rating
    runs: int
    win: Estimate
    crisis: Estimate
    arrest: Estimate
    ejected: Estimate
    rounds: Estimate
    prospective: bool


def fight_in_prospect(state: State, sitting: DreamSitting) -> bool:
    """Whether there is a fight to judge: hostile foes are here, or are written to be."""
    if not (state.playing and state.team and state.mission and state.progress):
        return False
    here = state.progress.place
    written = (sitting.pack.foes[kind] for kind in state.mission.places[here].foes)
    waiting = f"foes:{here}" not in state.marks and any(foe.hostile for foe in written)
    return bool(state.hostiles) or waiting


def danger(state: State, sitting: DreamSitting) -> Danger | None:
    """Play the fight out many times, cautiously. The same state always gets the same answer.

    It takes a fair part of a second, so a server should call it in another process.
    """
    if not fight_in_prospect(state, sitting):
        return None
    found = summarise(_runs(reseated(state), sitting))
    return Danger(
        rating_of(found),
        found.runs,
        found.finished,
        found.crisis,
        found.arrest,
        found.ejected,
        found.rounds,
        prospective=not state.hostiles,
    )


def _runs(state: State, table: DreamSitting) -> Iterator[Run]:
    sitting, dice, moves = (
        sitting_for(table.pack, table.options, len(state.agents), "host"),
        Random(0),
        0,
    )
    for _ in range(MOST_RUNS):
        playout = Playout(state, sitting, CAUTIOUS, dice)
        if not state.hostiles:
            playout.command("bring_foes")
        run = playout.fight()
        yield run
        moves += run.moves
        if moves >= MOST_MOVES:
            return


def rating_of(found: Summary) -> Rating:
    """One word for how a fight or a mission went."""
    win, crisis = found.finished.value, found.crisis.value
    losses = found.arrest.value + found.ejected.value
    if win < 0.6:
        return "deadly"
    if win < 0.9 or losses > 0.5:
        return "dangerous"
    return "risky" if crisis > 0.2 or losses > 0.15 else "easy"
