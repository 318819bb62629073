"""Asking everyone's leave to save the whole table, secrets and all, as one file."""

from collections.abc import Iterator

from dreamtable.core.events import Event, SeatId
from dreamtable.core.game import AnyGame
from dreamtable.core.message import listed, msg
from dreamtable.core.refusal import Refusal
from dreamtable.table import events as happened
from dreamtable.table.position import Position


def check_may_save(position: Position, seat: SeatId) -> None:
    """Refuse all but those who look after the table."""
    if seat not in position.membership.moderators:
        raise Refusal("forbidden", msg("Only the host can save the table as a file."))


def ask(game: AnyGame, position: Position, seat: SeatId) -> Iterator[Event]:
    """Everyone who has a seat is asked, here or not. Asking again changes nothing."""
    membership = position.membership
    check_may_save(position, seat)
    if proposal := membership.proposal:
        if (proposal.request, proposal.seat) == ("save", seat):
            return
        message = msg("The table is deciding something else. Ask again in a moment.")
        raise Refusal("table_busy", message)
    _check_secrets(game, position, membership.members)
    if others := tuple(other for other in membership.members if other != seat):
        yield happened.Asked(seat, "save", others, seat)
    else:
        yield allowed(game, position, seat, ())


def allowed(game: AnyGame, position: Position, seat: SeatId, agreed: tuple[SeatId, ...]) -> Event:
    """Leave to save, from these. The private words of anyone else stay out of the file."""
    _check_secrets(game, position, (seat, *agreed))
    return happened.SaveAllowed(seat, (seat, *agreed))


def _check_secrets(game: AnyGame, position: Position, agreeing: tuple[SeatId, ...]) -> None:
    sitting = position.membership.sitting
    others = (s for s in sitting.names if s not in agreeing and s not in sitting.stand_ins)
    if names := [sitting.names[s] for s in others if game.keeps_secret(position.play, sitting, s)]:
        message = msg(
            "The file cannot leave out the secrets of {names}, so it cannot be made without "
            "their agreement.",
            names=listed(names),
        )
        raise Refusal("needs_agreement", message)
