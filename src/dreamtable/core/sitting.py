"""What a game knows of the table that it is played at."""

from collections.abc import Mapping
from functools import cached_property
from typing import Generic, TypeVar

from dreamtable.core.events import SeatId
from dreamtable.core.memo import ByIdentity
from dreamtable.core.post import by_post

Pack = TypeVar("Pack")


class Sitting(ByIdentity, Generic[Pack], frozen=True, dict=True):
    """The pack, the table options and the people.

    `seats` are those in play, in seat order; the next one sits to the left. `names` also holds
    everyone who has left. `options` has a value for each of the game's option fields.
    Content that is tagged with a topic in `ruled_out` must not come up.
    """

    pack: Pack
    options: Mapping[str, str]
    host: SeatId
    seats: tuple[SeatId, ...]
    names: Mapping[SeatId, str]
    stand_ins: frozenset[SeatId] = frozenset()
    ruled_out: frozenset[str] = frozenset()

    @cached_property
    def people(self) -> tuple[SeatId, ...]:
        """The seats in play that are not stand-ins."""
        return tuple(seat for seat in self.seats if seat not in self.stand_ins)

    @cached_property
    def by_post(self) -> bool:
        """Whether the table plays in writing."""
        return by_post(self.options)
