"""How far the GM has got with the written mission, and where it leads next."""

from collections.abc import Collection

from dreamtable.games.dreamscapes.model.state import Progress
from dreamtable.games.dreamscapes.schema.missions import Mission


def unread(progress: Progress, marks: frozenset[str]) -> str:
    """What is still to be read out: `orders`, `place` or nothing. Going on counts as reading."""
    here = progress.place
    if progress.own_scene or not marks.isdisjoint(
        (f"read:{here}", f"hazard:{here}", f"foes:{here}")
    ):
        return ""
    return "orders" if progress.steps <= 1 and "read_orders" not in marks else "place"


def first_step(mission: Mission, here: str, goals: Collection[str]) -> str | None:
    """The place next door that lies on the way to the nearest of these."""
    steps = {there: there for there in mission.neighbours(here)}
    queue = list(steps)
    for place in queue:
        if place in goals:
            return steps[place]
        for there in mission.neighbours(place):
            if there != here and there not in steps:
                steps[there] = steps[place]
                queue.append(there)
    return None
