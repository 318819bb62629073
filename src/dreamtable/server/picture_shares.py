"""Sharing out a table's room for pictures, which never uses up anyone's room for moves."""

from collections.abc import Sequence

from dreamtable.core.message import msg, number
from dreamtable.core.refusal import Refusal
from dreamtable.server.limits import Limits
from dreamtable.store import pictures
from dreamtable.store.changes import Statement
from dreamtable.store.stored_table import StoredTable


def check_pictures(limits: Limits, stored: StoredTable, statements: Sequence[Statement]) -> None:
    """Refuse statements that add pictures which their seat has no room for."""
    if not (added := pictures.added_by(statements)):
        return
    seat, used = added[0].seat, pictures.sizes([*stored.pictures, *added])
    hosts = seat in stored.table.membership.moderators
    if used[seat] > limits.seat_picture_bytes:
        message = msg(
            "That would pass your seat's limit of {n} bytes of pictures.",
            n=number(limits.seat_picture_bytes),
        )
    elif used.total() > limits.table_picture_bytes and not hosts:
        message = msg(
            "That would pass this table's limit of {n} bytes of pictures.",
            n=number(limits.table_picture_bytes),
        )
    else:
        return
    raise Refusal("too_large", message)
