"""The keys to one table: whom a secret makes someone, and which events void it."""

from collections.abc import Iterable

from msgspec import Struct

from dreamtable.core.events import Event, SeatId
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.server.auth.keys import hashed, same
from dreamtable.store import changes
from dreamtable.store.changes import Statement
from dreamtable.store.rows import Key
from dreamtable.table import events as happened
from dreamtable.table.journal import WATCHER

MOST_KEYS_A_SEAT = 500

CUT_OFF = ("bad_token", msg("This device or token does not hold a seat at this table."))

Keys = frozenset[Key]


class Caller(Struct, frozen=True, gc=False):
    """Whoever is asking: as `seat`, by a `secret` whose hash is `key` and that opens `held`."""

    seat: SeatId
    held: tuple[SeatId, ...]
    secret: str
    key: bytes


def identify(keys: Keys, watch: str, secret: str, wanted: SeatId | None) -> Caller:
    """Whoever holds this secret, as the seat that they want or else as their first."""
    hash = hashed(secret)
    opened = [key.seat for key in keys if key.hash == hash and key.kind == "seat"]
    held = tuple(sorted(filter(None, opened), key=lambda seat: (len(seat), seat)))
    if wanted in held or (held and wanted is None):
        return Caller(wanted or held[0], held, secret, hash)
    if not wanted and (opened or same(secret, watch)):
        return Caller(WATCHER, held, secret, hash)
    raise Refusal(*CUT_OFF)


def cut(seat: SeatId, *secrets: str | None) -> Keys:
    """Keys that open a seat to each of these secrets."""
    return frozenset(Key(hashed(secret), seat) for secret in secrets if secret)


def voided(keys: Keys, events: Iterable[Event]) -> Keys:
    """The keys that these events put an end to."""
    gone, reissued = set(), set()
    for event in events:
        match event:
            case happened.Left(seat):
                gone.add(seat)
            case happened.Reissued(seat):
                reissued.add(seat)
            case happened.LinksChanged():
                gone.add(WATCHER)
    # The host key outlives its seat's devices: it is the way back in.
    return frozenset(
        key for key in keys if key.seat in gone or (key.seat in reissued and key.kind != "host")
    )


def rekeying(table: int, old: Keys, new: Keys) -> list[Statement]:
    """The writes that turn one set of keys into another, unless it is too large."""
    for seat in {key.seat for key in new - old}:
        if sum(key.seat == seat for key in new) > MOST_KEYS_A_SEAT:
            message = msg("This seat is open on its limit of {n} devices.", n=MOST_KEYS_A_SEAT)
            raise Refusal("too_large", message)
    return [changes.drop_key(table, key) for key in old - new] + [
        changes.add_key(table, key) for key in new - old
    ]
