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
    """A request that is still waiting for `needed` more of `asked` to agree."""

    number: int
    seat: SeatId
    request: Request
    about: SeatId | None
    asked: tuple[SeatId, ...]
    needed: int
    ticket: str
    agreed: tuple[SeatId, ...] = ()


class Membership(Struct, frozen=True, gc=False):
    """Who is here.

    Attributes:
        members: Those who may read and talk, in play or not.
        away: For each seat that was handed over, who took its place.
        owner: The host by right. `sitting.host` differs while someone hosts in their absence.
        trusted: Whether anyone agreed to that, so that they may remove people and lock the table.
        owners_options: The options as they were before that, for when the owner is back.
        met: How many seats had ever been taken when each member was last known to be here.
        earlier: For a seat that was reissued afresh, the one that its person had before.
        departed: People who have gone for good, and whose words have not been erased.
        tickets: For each reissued seat, the ticket of the device that asked for it, if one did.
        arrivals: Seats taken since the invite last changed.
        saver: Whom the table has agreed may save it as a file, since it was last asked.
        origin: For a table opened from a file, the id that it first had.
        pictures: Every showing of a picture on the spot.
        withdrawn: The places in `pictures` of those that were taken back.
    """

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
    name: str = ""
    owner: SeatId = HOST
    trusted: bool = True
    owners_options: Mapping[str, str] = {}
    met: Mapping[SeatId, int] = {}
    earlier: Mapping[SeatId, SeatId] = {}
    departed: tuple[SeatId, ...] = ()
    tickets: Mapping[SeatId, str] = {}
    arrivals: int = 0
    saver: SeatId | None = None
    origin: str = ""
    pictures: tuple[happened.PictureShown, ...] = ()
    withdrawn: frozenset[int] = frozenset()

    @property
    def moderators(self) -> tuple[SeatId, ...]:
        """Who may remove people, reissue seats and change the ways in."""
        return (self.owner, self.sitting.host) if self.trusted else (self.owner,)

    @property
    def next_seat(self) -> SeatId:
        """The id for the next to sit down. None is ever used twice."""
        return f"s{len(self.sitting.names) + 1}"

    def successor(self, seat: SeatId) -> SeatId:
        """Whoever is now in the place that this seat had."""
        while seat in self.away:
            seat = self.away[seat]
        return seat

    def witnesses(self, seat: SeatId) -> tuple[SeatId, ...]:
        """Who can vouch for a seat. Anyone who came while it was away could be the asker again."""
        met = self.met.get(seat, len(self.sitting.names))
        return tuple(other for other in self.members if other != seat and int(other[1:]) <= met)

    def lineage(self, seat: SeatId) -> tuple[SeatId, ...]:
        """Every seat that this one's person has had, the latest first."""
        seats = [seat]
        while seats[-1] in self.earlier:
            seats.append(self.earlier[seats[-1]])
        return tuple(seats)

    def seen_by(self, *seats: SeatId | None) -> "Membership":
        """These are here now, and so have met everyone. The same object if they had already."""
        everyone = len(self.sitting.names)
        met = self.met
        for seat in seats:
            if seat and met.get(seat) != everyone and seat in self.members:
                met = {**met, seat: everyone}
        return self if met is self.met else replace(self, met=met)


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
        case happened.PictureShown():
            return replace(membership, pictures=(*membership.pictures, event))
        case happened.PictureWithdrawn(_, number):
            return replace(membership, withdrawn=membership.withdrawn | {number})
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
        case happened.Asked(seat, request, asked, about, enough, ticket):
            number, needed = membership.proposals + 1, enough or len(asked)
            proposal = Proposal(number, seat, request, about, asked, needed, ticket)
            saver = None if request == "save" else membership.saver
            return replace(membership, proposal=proposal, proposals=number, saver=saver)
        case happened.SaveAllowed(seat):
            return replace(membership, saver=seat, proposal=None)
        case happened.Moved(origin):
            # What the file says about seats changing hands may not be so.
            return replace(
                membership, origin=origin, saver=None, proposal=None, reissued=(), tickets={}
            )
        case happened.Agreed(seat) if membership.proposal:
            return replace(membership, proposal=_agreed(membership.proposal, seat))
        case happened.Declined() | happened.WentAhead():
            return replace(membership, proposal=None)
        case happened.Reissued():
            return _reissued(membership, event)
        case happened.Reclaimed(seat):
            tickets = {other: each for other, each in membership.tickets.items() if other != seat}
            reissued = _without(membership.reissued, seat)
            return replace(membership, reissued=reissued, tickets=tickets)
        case happened.HostChanged():
            return _host_changed(membership, event)
        case happened.TableNamed(name):
            return replace(membership, name=name)
        case happened.LinksChanged():
            return replace(membership, arrivals=0)
        case happened.Erased(seat) if seat in membership.departed:
            return replace(membership, departed=_without(membership.departed, seat))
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
    membership = replace(membership, arrivals=membership.arrivals + 1)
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


def _agreed(proposal: Proposal, seat: SeatId) -> Proposal | None:
    if proposal.needed == 1:
        return None
    asked, agreed = _without(proposal.asked, seat), (*proposal.agreed, seat)
    return replace(proposal, asked=asked, needed=proposal.needed - 1, agreed=agreed)


def _reissued(membership: Membership, event: happened.Reissued) -> Membership:
    seat = event.seat
    membership = replace(
        membership,
        reissued=(*_without(membership.reissued, seat), seat),
        tickets={**membership.tickets, seat: event.ticket},
    )
    if not event.afresh:
        return membership
    # Older records do not say, but in them the new seat always took its person's own place.
    was = event.was or next(old for old, new in membership.away.items() if new == seat)
    earlier = {**membership.earlier, seat: was}
    return replace(membership, earlier=earlier, departed=_without(membership.departed, was))


def _host_changed(membership: Membership, event: happened.HostChanged) -> Membership:
    options = membership.sitting.options
    owner = event.seat if event.for_good else membership.owner
    before = {name: options[name] for name in event.options} | dict(membership.owners_options)
    membership = replace(
        membership,
        owner=owner,
        trusted=event.trusted,
        owners_options={} if event.seat == owner else before,
        proposal=None,
    )
    return _seated(membership, host=event.seat, options={**options, **event.options})


def _left(membership: Membership, seat: SeatId) -> Membership:
    if seat in membership.members:
        membership = replace(membership, departed=(*membership.departed, seat))
    membership = replace(
        membership,
        members=_without(membership.members, seat),
        vacant=_without(membership.vacant, seat),
        reissued=_without(membership.reissued, seat),
        proposal=None,
    )
    return _seated(membership, seats=_without(membership.sitting.seats, seat))
