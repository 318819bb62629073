"""Moves that others must agree to: undoing a roll, reissuing a seat, handing one over."""

from collections.abc import Collection, Iterator

from dreamtable.core.events import Event, SeatId
from dreamtable.core.game import AnyGame
from dreamtable.core.refusal import Refusal
from dreamtable.table import events as happened
from dreamtable.table import seating
from dreamtable.table.events import Request
from dreamtable.table.history import must_agree
from dreamtable.table.position import Position


def undo(game: AnyGame, position: Position, seat: SeatId) -> Iterator[Event]:
    """Take back the latest move, or ask to."""
    sitting = position.membership.sitting
    gm = game.gm(position.play, sitting)
    step = position.history.latest_for(seat)
    assert step
    asked = must_agree(step, seat, gm, sitting)
    return _ask(game, position, happened.Asked(seat, "undo", asked))


def reissue(
    game: AnyGame, position: Position, seat: SeatId, lost: SeatId, present: Collection[SeatId]
) -> Iterator[Event]:
    """The host will hold a link to the seat, so it keeps its secrets only if someone agrees."""
    asked = _others(position, (seat, lost), present) or ((lost,) if lost in present else ())
    if not asked and seat != game.gm(position.play, position.membership.sitting):
        return seating.afresh(game, position, lost)
    return _ask(game, position, happened.Asked(seat, "reissue", asked, lost))


def hand_over(
    game: AnyGame,
    position: Position,
    seat: SeatId,
    absent: SeatId,
    to: str,
    present: Collection[SeatId],
) -> Iterator[Event]:
    """Give an absent player's place to a stand-in or a newcomer."""
    sitting = position.membership.sitting
    if absent in present:
        raise Refusal("not_absent", f"{sitting.names[absent]} is here, so the seat stays theirs.")
    if absent in sitting.stand_ins and to == "stand_in":
        raise Refusal("bad_value", f"{sitting.names[absent]} is a stand-in already.")
    by_gm = seat == game.gm(position.play, sitting)
    asked = () if by_gm else _others(position, (seat, absent), present)
    request: Request = "stand_in" if to == "stand_in" else "vacate"
    return _ask(game, position, happened.Asked(seat, request, asked, absent))


def agree(game: AnyGame, position: Position, seat: SeatId) -> Iterator[Event]:
    """One more agrees. The last to do so settles it."""
    proposal = position.membership.proposal
    assert proposal
    yield happened.Agreed(seat)
    if proposal.asked == (seat,):
        yield from _grant(game, position, proposal.seat, proposal.request, proposal.about)


def _others(
    position: Position, but: tuple[SeatId, ...], present: Collection[SeatId]
) -> tuple[SeatId, ...]:
    """The other players who are here; when none is, all of them, and it waits for them."""
    others = tuple(seat for seat in position.membership.sitting.people if seat not in but)
    return tuple(seat for seat in others if seat in present) or others


def _ask(game: AnyGame, position: Position, asking: happened.Asked) -> Iterator[Event]:
    if asking.asked:
        yield asking
    else:
        yield from _grant(game, position, asking.seat, asking.request, asking.about)


def _grant(
    game: AnyGame, position: Position, seat: SeatId, request: Request, about: SeatId | None
) -> Iterator[Event]:
    if about is None:
        yield happened.Undone(seat, position.history.passed_over(seat))
    elif request == "reissue":
        yield happened.Reissued(about)
    elif request == "vacate":
        yield happened.Vacated(about)
    else:
        yield from seating.stand_in_for(game, position, about)
