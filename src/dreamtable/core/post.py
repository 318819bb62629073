"""Play by post, as a game sees it. A game that can be played so lists `OPTION` among its own."""

from collections.abc import Mapping

from msgspec import Struct

from dreamtable.core import fields
from dreamtable.core.events import SeatId
from dreamtable.core.fields import Choice
from dreamtable.core.message import msg

_BY_POST = "post"

OPTION = fields.choice(
    "play",
    msg("How you play"),
    (
        Choice("aloud", msg("Aloud"), msg("In one room, or on a call.")),
        Choice(
            _BY_POST,
            msg("By post"),
            msg("In writing, over an evening or a month. The table says whose turn it is."),
        ),
    ),
    default="aloud",
)


def by_post(options: Mapping[str, str]) -> bool:
    """Whether a table with these options plays in writing."""
    return options.get(OPTION.name) == _BY_POST


class Talk(Struct, frozen=True, gc=False):
    """A stretch of play in which people write to each other. All of it is public.

    Attributes:
        moment: Names the stretch. When it changes, every "Over to you" so far lapses.
        between: Who takes part. A turn goes to all the others, unless its writer names one.
        lead: Who has every turn back instead, as a GM does.
        owing: Who owes the game a move, and so is waited on whoever is writing.
    """

    moment: str
    between: tuple[SeatId, ...]
    lead: SeatId | None = None
    owing: tuple[SeatId, ...] = ()
