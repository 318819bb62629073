"""Sitting down, leaving, and taking one another's places."""

from collections.abc import Iterator, Sequence
from itertools import count

from dreamtable.core import names
from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import read_value
from dreamtable.core.game import AnyGame
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.table import events as happened
from dreamtable.table.membership import Membership, evolve
from dreamtable.table.position import Position
from dreamtable.table.seat_offers import NAME

MAX_ARRIVALS = 1_000
"""By one invite. The host is not held to it, and a new invite starts the count again."""
_STAND_INS = ("Wren", "Ash", "Vesper", "Moth", "Lark", "Sable")


def join(game: AnyGame, position: Position, name: str) -> Iterator[Event]:
    """A person takes the place that is waiting for them, or a new one."""
    if reason := why_closed(game, position):
        raise reason
    membership = position.membership
    check_arrivals(membership)
    replacing = membership.vacant[0] if membership.vacant else None
    yield from _arrive(game, position, free_name(membership, name), False, replacing)


def why_closed(game: AnyGame, position: Position) -> Refusal | None:
    """Why nobody can sit down now, if that is so."""
    membership = position.membership
    if membership.vacant:
        return None
    if membership.locked:
        message = msg("The host has locked this table. Ask them to unlock it.")
        return Refusal("table_locked", message)
    if game.free_seats(position.play, membership.sitting) > 0:
        return None
    if game.stage(position.play) == "lobby":
        message = msg("This table is full. Ask the host for the watchers' link.")
    else:
        message = msg(
            "This game has begun and has no free seat. If one of the seats is yours, your return "
            "words open it."
        )
    return Refusal("table_full", message)


def check_arrivals(membership: Membership) -> None:
    """Refuse endless coming and going."""
    if membership.arrivals >= MAX_ARRIVALS:
        message = msg(
            "This invite has seated its limit of {most}. Ask the host to change it.",
            most=MAX_ARRIVALS,
        )
        raise Refusal("table_full", message)


def free_name(membership: Membership, name: object, seat: SeatId | None = None) -> str:
    """A checked name that nobody else here goes by, so that no line or list is ambiguous."""
    clean = str(read_value(NAME, name))
    if names.key(clean) in _names_in_use(membership, seat):
        raise Refusal(
            "name_taken",
            msg(
                "Someone here is already called {name}. Choose another name or, if that seat is "
                "yours, open it with your return words.",
                name=quoted(clean),
            ),
        )
    return clean


def stand_ins(membership: Membership, number: int) -> Iterator[Event]:
    """Stand-ins take new places."""
    first = len(membership.sitting.names) + 1
    for at, name in zip(range(first, first + number), _stand_in_names(membership), strict=False):
        yield happened.SatDown(f"s{at}", name, stand_in=True)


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


def afresh(game: AnyGame, position: Position, seat: SeatId, ticket: str = "") -> Iterator[Event]:
    """Reissue a seat as a new one of the same name, which has none of its secrets."""
    membership = position.membership
    name, place = membership.sitting.names[seat], membership.successor(seat)
    if place not in membership.sitting.seats:
        message = msg("{name} has no place in the game to come back to.", name=name)
        raise Refusal("bad_value", message)
    yield from _arrive(game, position, name, False, place)
    yield happened.Left(seat)
    yield happened.Reissued(membership.next_seat, afresh=True, was=seat, ticket=ticket)


def erase(membership: Membership, seats: Sequence[SeatId], by_host: bool) -> Iterator[Event]:
    """All that these people wrote, in every seat that they have had."""
    for seat in seats:
        for each in membership.lineage(seat):
            yield happened.Erased(each, by_host, quietly=each != seat)


def change_host(game: AnyGame, position: Position, change: happened.HostChanged) -> Iterator[Event]:
    """Someone else hosts. Where the host is the GM, that goes with it."""
    play, before = position.play, position.membership.sitting
    yield change
    gm = game.gm(play, evolve(position.membership, change).sitting)
    if gm != game.gm(play, before):
        yield from game.replace_gm(play, before, gm)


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
    seat = membership.next_seat
    yield happened.SatDown(seat, name, stand_in, replacing)
    if replacing:
        yield from game.substitute(position.play, membership.sitting, replacing, seat)


def _names_in_use(membership: Membership, but: SeatId | None = None) -> set[str]:
    here = {*membership.members, *membership.sitting.seats} - {but}
    return {names.key(name) for seat, name in membership.sitting.names.items() if seat in here}


def _stand_in_names(membership: Membership) -> Iterator[str]:
    taken = _names_in_use(membership)
    for lap in count(1):
        pool = (name if lap == 1 else f"{name} {lap}" for name in _STAND_INS)
        yield from (name for name in pool if names.key(name) not in taken)
