"""What a move does to the ways into a table, and to those who came in by them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dreamtable.core.events import Event, SeatId
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Problem
from dreamtable.server.auth import keyring
from dreamtable.server.auth.keyring import Caller, Keys
from dreamtable.server.auth.keys import new_links
from dreamtable.server.rooms.broadcast import Broadcast
from dreamtable.store import changes
from dreamtable.store.changes import Statement
from dreamtable.store.rows import Links, TableRow
from dreamtable.table import events as happened

_REKEYING = frozenset({happened.Left, happened.Reissued, happened.LinksChanged})


class Rekeying(NamedTuple):
    """A table's keys and links after a move, and the writes that make them so."""

    keys: Keys
    links: Links
    statements: list[Statement]


def rekeying(
    row: TableRow, old: Keys, events: Sequence[Event], add: Keys, drop: Keys
) -> Rekeying | None:
    """None for most moves, which change neither."""
    if not (add or drop) and _REKEYING.isdisjoint(map(type, events)):
        return None
    keys, links = old - drop - keyring.voided(old, events) | add, row.links
    statements = keyring.rekeying(row.number, old, keys)
    if any(isinstance(event, happened.LinksChanged) for event in events):
        links = new_links(row.id)
        statements.append(changes.set_links(row.number, links))
    return Rekeying(keys, links, statements)


def check_connections(broadcast: Broadcast, identify: Callable[[str, SeatId], Caller]) -> None:
    """Send away whoever has been cut off, and note which seats the others hold now."""
    for connection in broadcast:
        was = connection.caller
        try:
            connection.caller = replace(was, held=identify(was.secret, was.seat).held)
        except Refusal as refusal:
            broadcast.dismiss(connection, Problem(refusal.code, refusal.text))
