"""Our variant with no GM: the mission runs itself, and the team makes the choices.

Each module has one of the GM's jobs. A new choice is a handler in its module's `HANDLERS`, and
what comes of a roll that it calls for is filed in `AFTER_ROLLS` under the call's purpose.
"""

from dreamtable.games.dreamscapes.model.queries import occupied
from dreamtable.games.dreamscapes.rules.no_gm import (
    dream_moves,
    foes,
    leads,
    oracle,
    places,
    target,
    travel,
)
from dreamtable.games.dreamscapes.rules.play import Play

HANDLERS = (
    dream_moves.HANDLERS
    | target.HANDLERS
    | foes.HANDLERS
    | leads.HANDLERS
    | oracle.HANDLERS
    | travel.HANDLERS
)
AFTER_ROLLS = dream_moves.AFTER_ROLLS | foes.AFTER_ROLLS | leads.AFTER_ROLLS


def carry_on(play: Play) -> None:
    """Do whatever a GM would do now, until the mission is waiting on someone again."""
    state = play.state
    if any(map(occupied, state.team)):
        return
    if state.attempt:
        foes.settle_attempt(play, state.attempt)
    elif not state.team:
        return
    elif not state.round:
        places.explore(play)
    elif all(agent.acted for agent in state.team):
        foes.end_round(play)
