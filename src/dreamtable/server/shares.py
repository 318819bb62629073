"""Sharing out a table's space, so that whoever uses too much stops nobody else."""

from collections.abc import Mapping

from dreamtable.core.events import SeatId
from dreamtable.core.message import msg, number
from dreamtable.core.refusal import Refusal
from dreamtable.server.limits import Limits
from dreamtable.store.stored_table import StoredTable
from dreamtable.table import events as happened
from dreamtable.table.membership import Membership
from dreamtable.table.position import Record

SPARE_MOVES = 1_000
"""Past every limit, for a guest to erase their words, answer a request or leave."""
SHARES = 10
"""At a full table, a seat may still use this fraction of it."""

_REMEDIES = frozenset(
    {
        happened.Agreed,
        happened.Asked,
        happened.Declined,
        happened.Erased,
        happened.HostChanged,
        happened.Left,
        happened.LinksChanged,
        happened.Locked,
        happened.Reclaimed,
        happened.Reissued,
        happened.WentAhead,
    }
)


def check_share(limits: Limits, stored: StoredTable, record: Record, all_data: int) -> None:
    """Refuse a move that its seat has no room for. Safety tools name no seat, and always fit."""
    seat, membership = record.seat, stored.table.membership
    if seat is None or seat in membership.sitting.stand_ins:
        return
    if (
        refusal := _past_own(limits, stored, seat)
        or _past_tables(limits, stored, seat)
        or _past_servers(limits, all_data)
    ):
        spare = seat in membership.moderators or (
            stored.usage.moves[seat] < limits.seat_moves + SPARE_MOVES
        )
        if not spare or _REMEDIES.isdisjoint(map(type, record.events)):
            raise refusal


def check_room_for_a_table(limits: Limits, all_data: int) -> None:
    """Keep the last of the data folder for the tables that are under way."""
    if all_data >= limits.data_bytes - limits.data_bytes // SHARES:
        message = msg(
            "This server is near its limit of {n} bytes, and has no room for another table. Ask "
            "its operator to make some.",
            n=number(limits.data_bytes),
        )
        raise Refusal("too_large", message)


def check_room_on_server(limits: Limits, all_data: int) -> None:
    """For what is stored beside a table's moves."""
    if refusal := _past_servers(limits, all_data):
        raise refusal


def flooded(limits: Limits, stored: StoredTable) -> bool:
    """Whether the anonymous tools have been used far more than any play would."""
    return stored.usage.moves[None] >= limits.seat_moves // SHARES


def _past_own(limits: Limits, stored: StoredTable, seat: SeatId) -> Refusal | None:
    if stored.usage.moves[seat] >= limits.seat_moves:
        message = msg("Your seat has made its limit of {n} moves.", n=number(limits.seat_moves))
    elif stored.usage.size[seat] >= limits.seat_bytes:
        message = msg(
            "Your seat has used its limit of {n} bytes. Erasing what you wrote gives them back.",
            n=number(limits.seat_bytes),
        )
    else:
        return None
    return Refusal("too_large", message)


def _past_tables(limits: Limits, stored: StoredTable, seat: SeatId) -> Refusal | None:
    usage, membership = stored.usage, stored.table.membership
    if stored.moves >= limits.moves and _squeezed(usage.moves, limits.moves, membership, seat):
        message = msg(
            "This table has reached its limit of {n} moves. The host can make room by erasing a "
            "former guest's words.",
            n=number(limits.moves),
        )
    elif stored.size >= limits.table_bytes and _squeezed(
        usage.size, limits.table_bytes, membership, seat
    ):
        message = msg(
            "This table has reached its limit of {n} bytes. Erasing words makes room.",
            n=number(limits.table_bytes),
        )
    else:
        return None
    return Refusal("too_large", message)


def _past_servers(limits: Limits, all_data: int) -> Refusal | None:
    if all_data < limits.data_bytes:
        return None
    message = msg(
        "This server has reached its limit of {n} bytes. Nothing is lost. Ask its operator to "
        "make room.",
        n=number(limits.data_bytes),
    )
    return Refusal("too_large", message)


def _squeezed(
    used: Mapping[SeatId | None, int], most: int, membership: Membership, seat: SeatId
) -> bool:
    """Whether the table is full, and this seat is a newcomer's or has had its share."""
    if seat in membership.members and used[seat] < most // SHARES:
        return False
    counted = (*membership.members, *membership.departed, *membership.sitting.stand_ins)
    return sum(used[each] for each in counted) >= most
