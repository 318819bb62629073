"""The table options."""

from dreamtable.core import post
from dreamtable.core.events import SeatId
from dreamtable.core.fields import Choice, Field, choice
from dreamtable.core.memo import remembered
from dreamtable.core.message import Text, msg
from dreamtable.core.sitting import Sitting
from dreamtable.games.dreamscapes.schema.pack import DreamscapesPack

DreamSitting = Sitting[DreamscapesPack]

GENERATED = "*new"
"""The choice of a generated mission. No pack can give a mission this id."""


def _option(name: str, label: Text, *choices: Choice) -> Field:
    return choice(name, label, choices, default=choices[0].value)


OPTIONS = (
    _option(
        "gm",
        msg("Game master"),
        Choice("host", msg("The host is the GM")),
        Choice(
            "none",
            msg("No GM"),
            msg("Our variant: the mission runs itself, for one player or more."),
        ),
    ),
    _option(
        "rest",
        msg("Rests"),
        Choice("half", msg("Halve the beats above resting")),
        Choice("d20", msg("Lower Heart Rate by a d20"), msg("Much harsher.")),
    ),
    _option(
        "arrest",
        msg("Past the maximum"),
        Choice("save", msg("Save against Malfunction")),
        Choice("instant", msg("Cardiac arrest at once"), msg("No crisis save.")),
    ),
    _option(
        "spare_die",
        msg("The other Careful or Reckless die"),
        Choice("ignored", msg("Adds nothing")),
        Choice("counts", msg("Is added to Heart Rate too")),
    ),
    _option(
        "real_dice",
        msg("Real dice"),
        Choice("allowed", msg("May be typed in"), msg("The journal marks them as typed.")),
        Choice("off", msg("The table rolls everything")),
    ),
    post.OPTION,
)
DEFAULTS = {field.name: str(field.default) for field in OPTIONS}


@remembered
def unpeopled(sitting: DreamSitting) -> DreamSitting:
    """Its pack and options alone, so that what is built from them serves every such table."""
    return _unpeopled(sitting.pack, tuple(sitting.options.items()))


@remembered
def _unpeopled(pack: DreamscapesPack, options: tuple[tuple[str, str], ...]) -> DreamSitting:
    return Sitting(pack, dict(options), "host", (), {})


def gm_of(sitting: DreamSitting) -> SeatId | None:
    """The GM's seat, or None when the mission runs itself."""
    return sitting.host if sitting.options["gm"] == "host" else None
