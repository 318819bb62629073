"""How much, how many and how often. The operator can set each."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from dreamtable.core.fields import LINE_LENGTH, PROSE_LENGTH
from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.table.membership import Membership

MAX_SEATS = 200
_RANGES = {
    "text_length": (LINE_LENGTH, PROSE_LENGTH),
    "seats": (1, MAX_SEATS),
    "data_bytes": (1, 2**62),
}


@dataclass(frozen=True)
class Limits:
    """Bounds that real play stays far below.

    Attributes:
        message_bytes: The largest command or request, packs apart.
        pack_bytes: The largest request that carries a pack, or shows a picture.
        draft_bytes: What one host's draft in the workshop may hold, pictures included.
        file_bytes: The largest file that a table is saved as, or opened from.
        text_length: Characters in one piece of writing. It can only be lowered.
        seats: People at one table, in play or handed over. It can only be lowered.
        moves: Moves and lines of talk at one table.
        table_bytes: What one table's moves and talk may add up to.
        seat_moves: Moves and lines of talk by one seat.
        seat_bytes: What one seat's moves and talk may add up to.
        table_picture_bytes: What one table's pictures may add up to. Past it, only hosts add any.
        seat_picture_bytes: What one seat's pictures may add up to, those in its packs included.
        data_bytes: What the data folder may hold. New tables stop at nine tenths of it.
        commands_per_minute: Commands from one seat.
        tables_per_hour: New tables from one address.
        wrong_codes_per_minute: Wrong spoken codes, or wrong return words, from one address.
        all_wrong_codes_per_minute: Wrong spoken codes from everyone, past which each network gets
            only a few an hour.
        jobs_per_minute: PDFs, exports, odds and simulations for one address.
        jobs: Such jobs running or waiting at once.
        sockets: Live connections in all.
        connections_per_address: Connections from one address, other than this computer's.
        sockets_per_seat: Live connections to one seat.
        watchers: Live connections of watchers at one table.
        backlog_bytes: Unread updates after which a connection is dropped, to reconnect.
    """

    message_bytes: int = 65_536
    pack_bytes: int = 8_000_000
    draft_bytes: int = 8_000_000
    file_bytes: int = 100_000_000
    text_length: int = PROSE_LENGTH
    seats: int = MAX_SEATS
    moves: int = 200_000
    table_bytes: int = 100_000_000
    seat_moves: int = 100_000
    seat_bytes: int = 10_000_000
    table_picture_bytes: int = 200_000_000
    seat_picture_bytes: int = 50_000_000
    data_bytes: int = 20_000_000_000
    commands_per_minute: int = 6_000
    tables_per_hour: int = 1_000
    wrong_codes_per_minute: int = 20
    all_wrong_codes_per_minute: int = 300
    jobs_per_minute: int = 600
    jobs: int = 16
    sockets: int = 20_000
    connections_per_address: int = 500
    sockets_per_seat: int = 16
    watchers: int = 200
    backlog_bytes: int = 1_048_576

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            least, most = _RANGES.get(name, (1, 2**31 - 1))
            if not least <= value <= most:
                flag = f"--limit.{name.replace('_', '-')}"
                raise Refusal("bad_setting", f"{flag} must be from {least} to {most}, not {value}.")

    def check_text(self, values: Mapping[str, object]) -> None:
        """Refuse writing past a lowered limit. Fields hold their own limits themselves."""
        most = self.text_length
        if most < PROSE_LENGTH and any(
            isinstance(each, str) and len(each) > most for each in values.values()
        ):
            message = msg("That is past this server's limit of {n} characters.", n=most)
            raise Refusal("bad_value", message)

    def check_seats(self, before: Membership, after: Membership) -> None:
        """Refuse one seat too many. Whoever leaves gives theirs back."""
        if _headcount(after) > max(self.seats, _headcount(before)):
            message = msg("This table is at its limit of {n} seats.", n=self.seats)
            raise Refusal("table_full", message)


def _headcount(membership: Membership) -> int:
    return max(len(membership.members), len(membership.sitting.seats))
