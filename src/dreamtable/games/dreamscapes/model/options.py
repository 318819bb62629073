"""The table options."""

from dreamtable.core.events import SeatId
from dreamtable.core.fields import Choice, Field, choice
from dreamtable.core.sitting import Sitting
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

DreamSitting = Sitting[DreamscapesPack]

GENERATED = "*new"
"""The choice of a generated mission. No pack can give a mission this id."""


def _option(name: str, label: str, *choices: Choice) -> Field:
    return choice(name, label, choices, default=choices[0].value)


OPTIONS = (
    _option(
        "gm",
        "Game master",
        Choice("host", "The host is the GM"),
        Choice("none", "No GM", "Our variant: the mission runs itself, for one player or more."),
    ),
    _option(
        "rest",
        "Rests",
        Choice("half", "Halve the beats above resting"),
        Choice("d20", "Lower Heart Rate by a d20", "Much harsher."),
    ),
    _option(
        "arrest",
        "Past the maximum",
        Choice("save", "Save against Malfunction"),
        Choice("instant", "Cardiac arrest at once", "No crisis save."),
    ),
    _option(
        "spare_die",
        "The other Careful or Reckless die",
        Choice("ignored", "Adds nothing"),
        Choice("counts", "Is added to Heart Rate too"),
    ),
    _option(
        "real_dice",
        "Real dice",
        Choice("allowed", "May be typed in", "The journal marks them as typed."),
        Choice("off", "The table rolls everything"),
    ),
)
DEFAULTS = {field.name: str(field.default) for field in OPTIONS}


def gm_of(sitting: DreamSitting) -> SeatId | None:
    """The GM's seat, or None when the mission runs itself."""
    return sitting.host if sitting.options["gm"] == "host" else None
