"""What follows from each command about seats."""

from collections.abc import Collection, Iterator

from dreamtable.core.events import Event, SeatId
from dreamtable.core.game import AnyGame
from dreamtable.core.offers import Command
from dreamtable.table import agreement, seating
from dreamtable.table import events as happened
from dreamtable.table.position import Position
from dreamtable.table.seat_offers import EVERYONE


def decide_seats(
    game: AnyGame, position: Position, seat: SeatId, command: Command, present: Collection[SeatId]
) -> Iterator[Event]:
    """The events of an answer to one of `seat_offers`."""
    membership, other = position.membership, command.text("seat")
    match command.kind:
        case "agree":
            yield from agreement.agree(game, position, seat)
        case "decline":
            yield happened.Declined(seat)
        case "go_ahead":
            yield from agreement.go_ahead(game, position, present)
        case "reissue_seat" if command.flag("afresh"):
            yield from seating.afresh(game, position, other)
        case "reissue_seat":
            yield from agreement.reissue(game, position, seat, other, present)
        case "hand_over_seat":
            if seat not in membership.moderators:
                seating.check_arrivals(membership)
            yield from agreement.hand_over(game, position, seat, other, command.text("to"), present)
        case "take_back_seat":
            yield from seating.take_back(game, position, seat)
        case "take_over":
            without_gm = command.text("gm") == "none"
            yield from agreement.take_over(game, position, seat, without_gm, present)
        case "take_back_hosting":
            change = happened.HostChanged(seat, dict(membership.owners_options))
            yield from seating.change_host(game, position, change)
        case "pass_hosting":
            change = happened.HostChanged(other, for_good=True)
            yield from seating.change_host(game, position, change)
        case "leave":
            yield from seating.leave(game, position, seat, removed=False)
        case "remove_seat":
            yield from seating.leave(game, position, other, removed=True)
            if other in membership.members:
                # They have seen all three links.
                yield happened.LinksChanged()
                if command.flag("erase"):
                    yield from seating.erase(membership, (other,), by_host=True)
        case "erase_words":
            yield from seating.erase(membership, (seat,), by_host=False)
        case "erase_guest_words":
            whose = membership.departed if other == EVERYONE else (other,)
            yield from seating.erase(membership, whose, by_host=True)
        case "add_stand_in":
            yield from seating.stand_ins(membership, 1)
        case "rename":
            name = seating.free_name(membership, command.text("name"), seat)
            yield happened.Renamed(seat, name, membership.sitting.names[seat])
        case "move_seat":
            seats = [each for each in membership.sitting.seats if each != other]
            seats.insert(int(command.text("place")) - 1, other)
            yield happened.Reordered(tuple(seats))
        case "lock" | "unlock":
            yield happened.Locked(command.kind == "lock")
        case "change_links":
            yield happened.LinksChanged()
        case "name_table":
            yield happened.TableNamed(command.text("name"))
