"""Which players a move leaves with the very view and offers that they had.

In a fight most moves concern one agent and the GM. Any change that is not listed here as harmless
counts as touching everyone, so a new field of the state cannot make a screen stale.
"""

from operator import attrgetter

from msgspec import Struct

from dreamtable.core.events import SeatId
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.options import DreamSitting, gm_of
from dreamtable.games.dreamscapes.model.queries import needs
from dreamtable.games.dreamscapes.model.state import Figure, State, Threat


def _all_but(kind: type[Struct], *harmless: str) -> "attrgetter[object]":
    return attrgetter(*(name for name in kind.__struct_fields__ if name not in harmless))


_STATE = _all_but(State, "agents", "foes", "threats", "fighters", "counts")
_FOE = _all_but(Figure, "wounds")
_THREAT = _all_but(Threat, "hp", "attacks_made", "attacker")
_IN_A_TURN = "moment", "trace", "pending", "hit", "call", "acted", "follow_through", "may_rest"
_ALLY = _all_but(Agent, "heart_rate", "hp", "uses", *_IN_A_TURN)


def untouched(before: State, after: State, sitting: DreamSitting) -> set[SeatId]:
    """With no GM there are none, since the team's own offers depend on everyone."""
    gm = gm_of(sitting)
    if not (gm and len(before.agents) == len(after.agents) and _same_scene(before, after)):
        return set()
    touched = {gm}
    for was, now in zip(before.agents, after.agents, strict=True):
        if was is now:
            continue
        if _ALLY(was) != _ALLY(now):
            return set()
        touched.add(now.seat)
        for patch in "heal", "calm":
            if needs(was, patch) != needs(now, patch):
                touched.update(agent.seat for agent in after.agents if agent.can(patch))
    return set(sitting.seats) - touched


def _same_scene(before: State, after: State) -> bool:
    if _STATE(before) != _STATE(after):
        return False
    if before.foes is not after.foes and [*map(_FOE, before.foes)] != [*map(_FOE, after.foes)]:
        return False
    old, new = before.threats, after.threats
    return old is new or (
        old.keys() == new.keys() and [*map(_THREAT, old.values())] == [*map(_THREAT, new.values())]
    )
