"""What follows from each of the table's own commands."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import read_values
from dreamtable.core.game import AnyGame
from dreamtable.core.offers import Command
from dreamtable.table import agreement, seating
from dreamtable.table import events as happened
from dreamtable.table.position import Position


def decide(
    game: AnyGame, position: Position, seat: SeatId, command: Command, present: Collection[SeatId]
) -> Iterator[Event]:
    """The events of a move that the table offered."""
    membership = position.membership
    match command.kind:
        case "say":
            yield happened.Said(seat, command.words("text"), command.text("voice"))
        case "whisper":
            yield happened.Whispered(seat, command.text("to"), command.words("text"))
        case "pause":
            yield happened.Paused()
        case "resume":
            yield happened.Resumed()
        case "undo":
            yield from agreement.undo(game, position, seat)
        case "agree":
            yield from agreement.agree(game, position, seat)
        case "decline":
            yield happened.Declined(seat)
        case "reissue_seat":
            yield from agreement.reissue(game, position, seat, command.text("seat"), present)
        case "hand_over_seat":
            absent, to = command.text("seat"), command.text("to")
            yield from agreement.hand_over(game, position, seat, absent, to, present)
        case "take_back_seat":
            yield from seating.take_back(game, position, seat)
        case "leave":
            yield from seating.leave(game, position, seat, removed=False)
        case "remove_seat":
            yield from seating.leave(game, position, command.text("seat"), removed=True)
        case "add_stand_in":
            yield from seating.stand_ins(membership, 1)
        case "rename":
            name = seating.free_name(membership, command.text("name"), seat)
            yield happened.Renamed(seat, name, membership.sitting.names[seat])
        case "move_seat":
            seats = [other for other in membership.sitting.seats if other != command.text("seat")]
            seats.insert(int(command.text("place")) - 1, command.text("seat"))
            yield happened.Reordered(tuple(seats))
        case "set_options":
            yield happened.OptionsSet({name: command.text(name) for name in command.values})
        case "lock" | "unlock":
            yield happened.Locked(command.kind == "lock")
        case "change_links":
            yield happened.LinksChanged()
        case "erase_words":
            yield happened.Erased(seat)


def read_options(game: AnyGame, pack: Any, given: Mapping[str, Any]) -> dict[str, str]:
    """Every table option, checked. A list such as [6, 12, 18] stands for "6,12,18"."""
    flat = {
        name: ",".join(map(str, value)) if isinstance(value, list | tuple) else value
        for name, value in given.items()
    }
    return {name: str(value) for name, value in read_values(game.option_fields(pack), flat).items()}
