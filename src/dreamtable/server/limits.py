"""How much, how many and how often. The operator can set each."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from dreamtable.core.fields import LINE_LENGTH, PROSE_LENGTH
from dreamtable.core.refusal import Refusal
from dreamtable.table.membership import Membership

MAX_SEATS_EVER = 200
SPARE_MOVES = 1_000
_RANGES = {"text_length": (LINE_LENGTH, PROSE_LENGTH), "seats": (1, MAX_SEATS_EVER)}


@dataclass(frozen=True)
class Limits:
    """Bounds that real play stays far below.

    Attributes:
        message_bytes: The largest command or request, packs apart.
        pack_bytes: The largest request that carries a pack.
        text_length: Characters in one piece of writing. It can only be lowered.
        seats: Seats ever taken at one table. It can only be lowered.
        moves: Moves and lines of talk at one table.
        table_bytes: What one table's moves and talk may add up to.
        commands_per_minute: Commands from one seat.
        tables_per_hour: New tables from one address.
        wrong_codes_per_minute: Wrong spoken codes from one address.
        all_wrong_codes_per_minute: Wrong spoken codes from all addresses together.
        jobs_per_minute: PDFs, exports, odds and simulations for one address.
        jobs: Such jobs running or waiting at once.
        sockets: Live connections in all.
        sockets_per_seat: Live connections to one seat.
        watchers: Live connections of watchers at one table.
        backlog_bytes: Unread updates after which a connection is dropped, to reconnect.
    """

    message_bytes: int = 65_536
    pack_bytes: int = 1_048_576
    text_length: int = PROSE_LENGTH
    seats: int = MAX_SEATS_EVER
    moves: int = 200_000
    table_bytes: int = 100_000_000
    commands_per_minute: int = 6_000
    tables_per_hour: int = 1_000
    wrong_codes_per_minute: int = 20
    all_wrong_codes_per_minute: int = 300
    jobs_per_minute: int = 600
    jobs: int = 16
    sockets: int = 20_000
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
            raise Refusal("bad_value", f"That is past this server's limit of {most} characters.")

    def check_seats(self, before: Membership, after: Membership) -> None:
        """Refuse one seat too many."""
        if len(after.sitting.names) > max(self.seats, len(before.sitting.names)):
            raise Refusal("table_full", f"This table has seated its limit of {self.seats} in all.")

    def check_table(self, moves: int, size: int, spare: bool) -> None:
        """Refuse to grow a full table. It keeps `spare` room to erase words and recover seats."""
        if spare and moves < self.moves + SPARE_MOVES:
            return
        if moves >= self.moves:
            raise Refusal("too_large", f"This table has reached its limit of {self.moves} moves.")
        if size >= self.table_bytes:
            limit = f"limit of {self.table_bytes} bytes"
            raise Refusal("too_large", f"This table has reached its {limit}.")
