"""Who is at a table and what they have agreed: all that is not the game itself."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.core.sitting import Sitting
from dreamtable.core.topics import PackTopics, Topics, topics_in
from dreamtable.table import events as happened
from dreamtable.table.events import Request, TableEvent

HOST = "s1"
MAX_BOUNDARIES = 100
"""In the view. Earlier ones still hold."""


class Boundary(Struct, frozen=True, gc=False):
    """A line is kept out of the story altogether; a veil happens only off stage."""

    kind: str
    text: str
    topics: Topics


class Proposal(Struct, frozen=True, gc=False):
    """A request that is still waiting for `asked` to agree."""

    number: int
    seat: SeatId
    request: Request
    about: SeatId | None
    asked: tuple[SeatId, ...]


class Membership(Struct, frozen=True, gc=False):
    """`members` may read and talk, in play or not. `away` maps a seat to who took its place."""

    sitting: Sitting[Any]
    members: tuple[SeatId, ...] = ()
    away: Mapping[SeatId, SeatId] = {}
    vacant: tuple[SeatId, ...] = ()
    reissued: tuple[SeatId, ...] = ()
    locked: bool = False
    paused: bool = False
    pauses: int = 0
    boundaries: tuple[Boundary, ...] = ()
    proposal: Proposal | None = None
    proposals: int = 0
    topics: PackTopics = PackTopics()

    @property
    def next_seat(self) -> SeatId:
        """The id for the next to sit down. None is ever used twice."""
        return f"s{len(self.sitting.names) + 1}"

    def successor(self, seat: SeatId) -> SeatId:
        """Whoever is now in the place that this seat had."""
        while seat in self.away:
            seat = self.away[seat]
        return seat


def evolve(membership: Membership, event: TableEvent) -> Membership:
    """The membership after an event; the same object if it is untouched."""
    match event:
        case happened.Said() | happened.Whispered():
            return membership
        case happened.SatDown():
            return _sat_down(membership, event)
        case happened.Left(seat):
            return _left(membership, seat)
        case happened.CameBack(seat, replacing):
            return _came_back(membership, seat, replacing)
        case happened.OptionsSet(options):
            return _seated(membership, options={**membership.sitting.options, **options})
        case happened.Renamed(seat, name):
            return _seated(membership, names={**membership.sitting.names, seat: name})
        case happened.Reordered(seats):
            return _seated(membership, seats=seats)
        case happened.Paused():
            return replace(membership, paused=True, pauses=membership.pauses + 1)
        case happened.Resumed():
            return replace(membership, paused=False)
        case happened.BoundarySet(kind, text, topics):
            drawn = Boundary(kind, text, topics_in(text) if topics is None else topics)
            boundaries = (*membership.boundaries[1 - MAX_BOUNDARIES :], drawn)
            return _ruling_out(replace(membership, boundaries=boundaries), drawn.topics)
        case happened.RuledOut(topics):
            return _ruling_out(membership, topics)
        case happened.Asked(seat, request, asked, about):
            proposal = Proposal(membership.proposals + 1, seat, request, about, asked)
            return replace(membership, proposal=proposal, proposals=proposal.number)
        case happened.Agreed(seat) if membership.proposal:
            asked = _without(membership.proposal.asked, seat)
            return replace(
                membership, proposal=replace(membership.proposal, asked=asked) if asked else None
            )
        case happened.Declined():
            return replace(membership, proposal=None)
        case happened.Reissued(seat):
            return replace(membership, reissued=(*_without(membership.reissued, seat), seat))
        case happened.Reclaimed(seat):
            return replace(membership, reissued=_without(membership.reissued, seat))
        case happened.Vacated(seat):
            return replace(membership, vacant=(*_without(membership.vacant, seat), seat))
        case happened.Locked(locked):
            return replace(membership, locked=locked)
    return membership


def _without(seats: tuple[SeatId, ...], seat: SeatId | None) -> tuple[SeatId, ...]:
    return tuple(other for other in seats if other != seat)


def _seated(membership: Membership, **changes: Any) -> Membership:
    return replace(membership, sitting=replace(membership.sitting, **changes))


def _ruling_out(membership: Membership, topics: Topics) -> Membership:
    return _seated(membership, ruled_out=membership.sitting.ruled_out.union(topics))


def _swapped(membership: Membership, leaving: SeatId, arriving: SeatId) -> Membership:
    seats = tuple(arriving if seat == leaving else seat for seat in membership.sitting.seats)
    # A pending request may name, or be waiting on, the one who has gone.
    membership = replace(membership, vacant=_without(membership.vacant, leaving), proposal=None)
    return _seated(membership, seats=seats)


def _sat_down(membership: Membership, event: happened.SatDown) -> Membership:
    sitting, seat = membership.sitting, event.seat
    membership = _seated(membership, names={**sitting.names, seat: event.name})
    if event.stand_in:
        membership = _seated(membership, stand_ins=sitting.stand_ins | {seat})
    else:
        membership = replace(membership, members=(*membership.members, seat))
    if event.replacing is None:
        return _seated(membership, seats=(*sitting.seats, seat))
    membership = replace(membership, away={**membership.away, event.replacing: seat})
    return _swapped(membership, event.replacing, seat)


def _came_back(membership: Membership, seat: SeatId, replacing: SeatId | None) -> Membership:
    if replacing is None:
        return replace(membership, vacant=_without(membership.vacant, seat))
    # Those who held the place since lose their claim to it; those who held it before keep theirs.
    away, holder = dict(membership.away), seat
    while holder in away:
        holder = away.pop(holder)
    return _swapped(replace(membership, away=away), replacing, seat)


def _left(membership: Membership, seat: SeatId) -> Membership:
    membership = replace(
        membership,
        members=_without(membership.members, seat),
        vacant=_without(membership.vacant, seat),
        reissued=_without(membership.reissued, seat),
        proposal=None,
    )
    return _seated(membership, seats=_without(membership.sitting.seats, seat))
