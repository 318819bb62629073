"""Sitting down, leaving, and taking one another's places."""

from collections.abc import Iterator
from itertools import count

from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import read_value
from dreamtable.core.game import AnyGame
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.table import events as happened
from dreamtable.table.membership import Membership
from dreamtable.table.offers import NAME
from dreamtable.table.position import Position

MAX_SEATS_EVER = 200
_STAND_INS = ("Wren", "Ash", "Vesper", "Moth", "Lark", "Sable")


def join(game: AnyGame, position: Position, name: str) -> Iterator[Event]:
    """A person takes the place that is waiting for them, or a new one."""
    if reason := why_closed(game, position):
        raise reason
    membership = position.membership
    replacing = membership.vacant[0] if membership.vacant else None
    yield from _arrive(game, position, free_name(membership, name), False, replacing)


def why_closed(game: AnyGame, position: Position) -> Refusal | None:
    """Why nobody can sit down now, if that is so."""
    membership = position.membership
    if membership.locked:
        return Refusal("table_locked", "The host has locked this table. Ask them to unlock it.")
    if membership.vacant or game.free_seats(position.play, membership.sitting) > 0:
        return None
    if game.stage(position.play) == "lobby":
        return Refusal("table_full", "This table is full. Ask the host for the watchers' link.")
    return Refusal(
        "table_full",
        "This game has begun and has no free seat. If one of the seats is yours, ask the host "
        "to reissue it.",
    )


def free_name(membership: Membership, name: object, seat: SeatId | None = None) -> str:
    """A checked name that nobody else here goes by, so that no line or list is ambiguous."""
    clean = str(read_value(NAME, name))
    if clean.casefold() in _names_in_use(membership, seat):
        raise Refusal(
            "name_taken",
            f"Someone here is already called {quoted(clean)}. Choose another name or, if that "
            "seat is yours, ask the host to reissue it.",
        )
    return clean


def stand_ins(membership: Membership, number: int) -> Iterator[Event]:
    """Stand-ins take new places."""
    first = len(membership.sitting.names) + 1
    for at, name in zip(range(first, first + number), _stand_in_names(membership), strict=False):
        yield happened.SatDown(_within_limit(f"s{at}", membership), name, stand_in=True)


def stand_in_for(game: AnyGame, position: Position, seat: SeatId) -> Iterator[Event]:
    """A stand-in takes a seat's place."""
    yield from _arrive(game, position, next(_stand_in_names(position.membership)), True, seat)


def leave(game: AnyGame, position: Position, seat: SeatId, removed: bool) -> Iterator[Event]:
    """A seat goes for good. A game in play is not left a player short."""
    sitting = position.membership.sitting
    if seat in sitting.seats:
        if game.stage(position.play) == "lobby":
            yield from game.substitute(position.play, sitting, seat, None)
        else:
            yield from stand_in_for(game, position, seat)
    yield happened.Left(seat, removed)


def afresh(game: AnyGame, position: Position, seat: SeatId) -> Iterator[Event]:
    """Reissue a seat as a new one of the same name, which has none of its secrets."""
    membership = position.membership
    yield from _arrive(game, position, membership.sitting.names[seat], False, seat)
    yield happened.Left(seat)
    yield happened.Reissued(membership.next_seat, afresh=True)


def take_back(game: AnyGame, position: Position, seat: SeatId) -> Iterator[Event]:
    """Someone whose place was handed over, or was about to be, returns to it."""
    membership = position.membership
    if seat not in membership.away:
        yield happened.CameBack(seat)
        return
    holder = membership.successor(seat)
    yield happened.CameBack(seat, holder)
    yield from game.substitute(position.play, membership.sitting, holder, seat)


def _arrive(
    game: AnyGame, position: Position, name: str, stand_in: bool, replacing: SeatId | None
) -> Iterator[Event]:
    membership = position.membership
    seat = _within_limit(membership.next_seat, membership)
    yield happened.SatDown(seat, name, stand_in, replacing)
    if replacing:
        yield from game.substitute(position.play, membership.sitting, replacing, seat)


def _within_limit(seat: SeatId, membership: Membership) -> SeatId:
    if len(membership.sitting.names) >= MAX_SEATS_EVER:
        raise Refusal("table_full", f"This table has seated its limit of {MAX_SEATS_EVER} in all.")
    return seat


def _names_in_use(membership: Membership, but: SeatId | None = None) -> set[str]:
    here = {*membership.members, *membership.sitting.seats} - {but}
    return {name.casefold() for seat, name in membership.sitting.names.items() if seat in here}


def _stand_in_names(membership: Membership) -> Iterator[str]:
    taken = _names_in_use(membership)
    for lap in count(1):
        names = (name if lap == 1 else f"{name} {lap}" for name in _STAND_INS)
        yield from (name for name in names if name.casefold() not in taken)
