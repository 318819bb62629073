"""Who is at a table and what they have agreed: all that is not the game itself."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.core.sitting import Sitting
from dreamtable.table import events as happened
from dreamtable.table.events import Request, TableEvent

HOST = "s1"


class Boundary(Struct, frozen=True, gc=False):
    """A line is kept out of the story altogether; a veil happens only off stage."""

    kind: str
    text: str


class Proposal(Struct, frozen=True, gc=False):
    """A request that is still waiting for `asked` to agree."""

    number: int
    seat: SeatId
    request: Request
    about: SeatId | None
    asked: tuple[SeatId, ...]


class Company(Struct, frozen=True, gc=False):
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

    @property
    def next_seat(self) -> SeatId:
        """The id for the next to sit down. None is ever used twice."""
        return f"s{len(self.sitting.names) + 1}"

    def successor(self, seat: SeatId) -> SeatId:
        """Whoever is now in the place that this seat had."""
        while seat in self.away:
            seat = self.away[seat]
        return seat


def evolve(company: Company, event: TableEvent) -> Company:
    """The company after an event; the same object if it is untouched."""
    match event:
        case happened.Said() | happened.Whispered():
            return company
        case happened.SatDown():
            return _sat_down(company, event)
        case happened.Left(seat):
            return _left(company, seat)
        case happened.CameBack(seat, replacing):
            return _came_back(company, seat, replacing)
        case happened.OptionsSet(options):
            return _seated(company, options={**company.sitting.options, **options})
        case happened.Renamed(seat, name):
            return _seated(company, names={**company.sitting.names, seat: name})
        case happened.Reordered(seats):
            return _seated(company, seats=seats)
        case happened.Paused():
            return replace(company, paused=True, pauses=company.pauses + 1)
        case happened.Resumed():
            return replace(company, paused=False)
        case happened.BoundarySet(kind, text):
            return replace(company, boundaries=(*company.boundaries, Boundary(kind, text)))
        case happened.Asked(seat, request, asked, about):
            proposal = Proposal(company.proposals + 1, seat, request, about, asked)
            return replace(company, proposal=proposal, proposals=proposal.number)
        case happened.Agreed(seat) if company.proposal:
            asked = _without(company.proposal.asked, seat)
            return replace(
                company, proposal=replace(company.proposal, asked=asked) if asked else None
            )
        case happened.Declined():
            return replace(company, proposal=None)
        case happened.Reissued(seat):
            return replace(company, reissued=(*_without(company.reissued, seat), seat))
        case happened.Reclaimed(seat):
            return replace(company, reissued=_without(company.reissued, seat))
        case happened.Vacated(seat):
            return replace(company, vacant=(*_without(company.vacant, seat), seat))
        case happened.Locked(locked):
            return replace(company, locked=locked)
    return company


def _without(seats: tuple[SeatId, ...], seat: SeatId | None) -> tuple[SeatId, ...]:
    return tuple(other for other in seats if other != seat)


def _seated(company: Company, **changes: Any) -> Company:
    return replace(company, sitting=replace(company.sitting, **changes))


def _swapped(company: Company, leaving: SeatId, arriving: SeatId) -> Company:
    seats = tuple(arriving if seat == leaving else seat for seat in company.sitting.seats)
    # A pending request may name, or be waiting on, the one who has gone.
    company = replace(company, vacant=_without(company.vacant, leaving), proposal=None)
    return _seated(company, seats=seats)


def _sat_down(company: Company, event: happened.SatDown) -> Company:
    sitting, seat = company.sitting, event.seat
    company = _seated(company, names={**sitting.names, seat: event.name})
    if event.stand_in:
        company = _seated(company, stand_ins=sitting.stand_ins | {seat})
    else:
        company = replace(company, members=(*company.members, seat))
    if event.replacing is None:
        return _seated(company, seats=(*sitting.seats, seat))
    company = replace(company, away={**company.away, event.replacing: seat})
    return _swapped(company, event.replacing, seat)


def _came_back(company: Company, seat: SeatId, replacing: SeatId | None) -> Company:
    if replacing is None:
        return replace(company, vacant=_without(company.vacant, seat))
    # Those who held the place since lose their claim to it; those who held it before keep theirs.
    away, holder = dict(company.away), seat
    while holder in away:
        holder = away.pop(holder)
    return _swapped(replace(company, away=away), replacing, seat)


def _left(company: Company, seat: SeatId) -> Company:
    company = replace(
        company,
        members=_without(company.members, seat),
        vacant=_without(company.vacant, seat),
        reissued=_without(company.reissued, seat),
        proposal=None,
    )
    return _seated(company, seats=_without(company.sitting.seats, seat))
