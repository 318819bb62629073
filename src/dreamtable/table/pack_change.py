"""Whether a table may go on with another pack."""

from typing import Any

from dreamtable.core.events import SeatId
from dreamtable.core.game import AnyGame
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.table.position import Position

MAX_PACKS = 100
"""A table keeps each pack that it has used, on disk and in memory."""


def check_host(position: Position, seat: SeatId) -> None:
    """Raise a `Refusal` unless this is the host's seat."""
    if seat != position.membership.sitting.host:
        raise Refusal("forbidden", msg("Only the host can change the pack."))


def check(game: AnyGame, position: Position, seat: SeatId, pack: Any) -> None:
    """Raise a `Refusal` unless this seat may change to this pack now."""
    sitting = position.membership.sitting
    check_host(position, seat)
    for field in game.option_fields(pack):
        if all(choice.value != sitting.options.get(field.name) for choice in field.choices):
            text = msg(
                "That pack does not allow this table's choice for “{option}”.", option=field.label
            )
            raise Refusal("pack_in_use", text)
    if position.play != game.begin(sitting.pack):
        game.check_pack_change(position.play, sitting, pack)
