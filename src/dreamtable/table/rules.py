"""What follows from each of the table's own commands."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from dreamtable.core.events import Event, SeatId
from dreamtable.core.fields import read_values
from dreamtable.core.game import AnyGame
from dreamtable.core.offers import Command
from dreamtable.table import agreement, pictures
from dreamtable.table import events as happened
from dreamtable.table.position import Position
from dreamtable.table.seat_rules import decide_seats


def decide(
    game: AnyGame, position: Position, seat: SeatId, command: Command, present: Collection[SeatId]
) -> Iterator[Event]:
    """The events of a move that the table offered."""
    match command.kind:
        case "say":
            yield happened.Said(seat, command.words("text"), command.text("voice"))
        case "whisper":
            yield happened.Whispered(seat, command.text("to"), command.words("text"))
        case "withdraw_picture":
            yield from pictures.withdraw(position.membership, seat, command.text("picture"))
        case "pause":
            yield happened.Paused()
        case "resume":
            yield happened.Resumed()
        case "undo":
            yield from agreement.undo(game, position, seat)
        case "set_options":
            yield happened.OptionsSet({name: command.text(name) for name in command.values})
        case _:
            yield from decide_seats(game, position, seat, command, present)


def read_options(game: AnyGame, pack: Any, given: Mapping[str, Any]) -> dict[str, str]:
    """Every table option, checked. A list such as [6, 12, 18] stands for "6,12,18"."""
    flat = {
        name: ",".join(map(str, value)) if isinstance(value, list | tuple) else value
        for name, value in given.items()
    }
    return {name: str(value) for name, value in read_values(game.option_fields(pack), flat).items()}
