"""The numbers that a GM fills in on a form."""

from collections.abc import Iterable

from dreamtable.core.message import msg
from dreamtable.core.offers import Command
from dreamtable.core.refusal import Refusal


def given(command: Command, names: Iterable[str]) -> dict[str, int]:
    """Those of these that were not left blank."""
    return {name: value for name in names if (value := command.number(name)) is not None}


def nothing_to_correct() -> Refusal:
    """For a form that was left blank."""
    return Refusal("bad_value", msg("Give at least one number to correct."))
