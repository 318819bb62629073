"""What the team may put to the target, and the third way that its findings may open."""

from dreamtable.games.dreamscapes.model.dream_moves import tally
from dreamtable.games.dreamscapes.model.state import State
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.games.dreamscapes.schema.moves import Question, ThirdWay

FREE_QUESTIONS = 2
"""Each one after these ticks the clock."""


def questions_of(mission: Mission) -> tuple[Question, ...]:
    """A target with none written can be asked the mission's own, and owns up to the truth."""
    return mission.target.questions or tuple(
        Question(secret.question, secret.truth, id) for id, secret in mission.secrets.items()
    )


def unasked(state: State) -> list[tuple[int, Question, bool]]:
    """Each question that is left, after its index and before whether the team could ask it."""
    assert state.mission
    mission, marks = state.mission, state.marks
    return [
        (n, each, not each.about or _raised(marks, each.about))
        for n, each in enumerate(questions_of(mission))
        if f"asked:{n}" not in marks
        and (mission.target.questions or f"truth:{each.about}" not in marks)
    ]


def _raised(marks: frozenset[str], secret: str) -> bool:
    return f"truth:{secret}" in marks or tally(marks, f"clue:{secret}") > 0


def third_way(state: State) -> ThirdWay | None:
    """The third way, if the team knows enough to think of it."""
    assert state.mission
    way = state.mission.target.third_way
    return way if way and all(f"truth:{id}" in state.marks for id in way.needs) else None
