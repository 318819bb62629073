"""What the operator can set."""

from dataclasses import dataclass, field
from pathlib import Path

from yarl import URL

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted


@dataclass(frozen=True)
class Limits:
    """Bounds that real play stays far below.

    Attributes:
        message_bytes: The largest command or request, packs apart.
        pack_bytes: The largest request that carries a pack.
        moves: Moves and journal lines at one table.
        commands_per_minute: Commands from one seat.
        tables_per_hour: New tables from one address.
        wrong_codes_per_minute: Wrong spoken codes from one address.
        jobs_per_minute: PDFs, exports, odds and simulations for one address.
        jobs: Such jobs running or waiting at once.
        sockets: Live connections in all.
        sockets_per_seat: Live connections to one seat.
        watchers: Live connections of watchers at one table.
        backlog_bytes: Unread updates after which a connection is dropped, to reconnect.
    """

    message_bytes: int = 65_536
    pack_bytes: int = 1_048_576
    moves: int = 200_000
    commands_per_minute: int = 6_000
    tables_per_hour: int = 1_000
    wrong_codes_per_minute: int = 20
    jobs_per_minute: int = 600
    jobs: int = 16
    sockets: int = 20_000
    sockets_per_seat: int = 16
    watchers: int = 200
    backlog_bytes: int = 1_048_576


@dataclass(frozen=True)
class Settings:
    """One server. `share_url` is its address on the local network, for links and QR codes."""

    data: Path
    base_url: str | None = None
    share_url: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    create_key: str | None = None
    idle_seconds: float = 300
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        if self.base_url and (self.base.scheme not in ("http", "https") or not self.base.host):
            example = "such as https://example.org/games/"
            raise Refusal("bad_setting", f"{quoted(self.base_url)} is not a full URL, {example}.")

    @property
    def base(self) -> URL:
        """Where browsers find the server, if the operator has said."""
        return URL((self.base_url or "").rstrip("/") + "/")

    @property
    def address_to_share(self) -> str | None:
        """What links should start with, when the browser's own address may be the wrong one."""
        return str(self.base) if self.base_url else self.share_url
