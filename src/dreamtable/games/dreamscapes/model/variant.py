"""The numbers of our variant with no GM."""

from dreamtable.core.message import Text, msg, plural
from dreamtable.games.dreamscapes.model.agent import Agent
from dreamtable.games.dreamscapes.model.queries import can_use
from dreamtable.games.dreamscapes.model.state import Progress, State
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

CLUES_TO_A_TRUTH = 2
STEPS_TO_A_TICK = 5
ROUNDS_TO_A_TICK = 3
DISTORTS_ON = 5
"""The d20 on which a quiet place, with no hazard or foe written for it, has a distortion."""
LIKELIHOODS = {"even": 11, "likely": 6, "unlikely": 16}
"""The d20 that the oracle needs for a yes."""
OUT_OF_THE_DREAM = "*out"
"""Where an exit may lead besides a place. No pack can give a place this id."""
WATCHING = msg("The unnoticed cannot fail, but watching the others try adds a d20 in beats.")
"""Without it, an unnoticed agent would go through a mission with a tenth of the others' crises."""

_NARROWLY = 2
_ROUNDLY = 2


def step_ticks(progress: Progress) -> bool:
    """Whether the team's next move will tick the clock."""
    return progress.steps % STEPS_TO_A_TICK == 0


def strain_words(mission: Mission) -> Text:
    """What going further in costs."""
    return plural(
        "Each new place adds {n} beat to every heart.",
        "Each new place adds {n} beats to every heart.",
        mission.strain,
    )


def passes_needed(team: int) -> int:
    """How many must succeed for the team to get past a foe: more than half."""
    return team // 2 + 1


def strolling(state: State, pack: DreamscapesPack) -> list[Agent]:
    """The agents who get past foes with no roll."""
    return [agent for agent in state.team if can_use(pack, agent, "unnoticed")]


def item_holder(state: State, pack: DreamscapesPack) -> Agent | None:
    """Who would spend an item to get the team past. None is spent where none is needed."""
    if len(strolling(state, pack)) >= passes_needed(len(state.team)):
        return None
    return next((agent for agent in state.team if agent.items), None)


def oracle_answer(face: int, need: int) -> str:
    """Which of the oracle's lists a d20 picks. Near misses get a “but”, and extremes an “and”."""
    if face >= need:
        return (
            "yes_but" if face < need + _NARROWLY else "yes_and" if face > 20 - _ROUNDLY else "yes"
        )
    return "no_but" if face >= need - _NARROWLY else "no_and" if face <= _ROUNDLY else "no"
