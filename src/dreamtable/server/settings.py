"""What the operator can set."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path

from yarl import URL

from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.server.auth.codes import DIGITS
from dreamtable.server.limits import Limits

PORT = 8765
_PEER = re.compile(r"([0-9a-f])(?:-([0-9a-f]))?=(.+)")
_ORIGIN = re.compile(r"https?://[^/]+/?")


@dataclass(frozen=True)
class Settings:
    """One server. `tunnels` names the programs that may share it, best first.

    Each of `peers` is another process, with the first digits of its tables' ids: `8-f=URL`.
    """

    data: Path
    base_url: str | None = None
    lan: bool = False
    tunnels: tuple[str, ...] = ()
    allowed_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ()
    peers: tuple[str, ...] = ()
    notice_hosts: tuple[str, ...] = ()
    create_key: str | None = None
    idle_seconds: float = 300
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        if self.base_url:
            _check_url("--base-url", self.base_url)
        for name in self.allowed_hosts:
            if not re.fullmatch(r"[\w.-]+", name):
                raise _bad("--allow-host", name, "a bare name such as games.example.org")
        for origin in self.notice_hosts:
            if not _ORIGIN.fullmatch(origin):
                raise _bad("--notice-host", origin, "an address such as https://push.example.org")
            _check_url("--notice-host", origin)
        if self.create_key is not None and not 0 < len(self.create_key) <= 200:
            # An unset shell variable must not leave a public server open.
            raise Refusal("bad_setting", "--create-key needs from 1 to 200 characters.")
        if self.tunnels and (self.base_url or self.trusted_proxies):
            message = (
                "--share brings its own address and proxy. Drop --base-url and --trusted-proxy."
            )
            raise Refusal("bad_setting", message)
        if len(self.peer_urls) == len(DIGITS):
            raise Refusal("bad_setting", "--peer leaves this process no digits of its own.")
        if not self.proxies and self.peers:
            raise Refusal("bad_setting", "--peer needs --trusted-proxy, for the proxy and peers.")

    @cached_property
    def base(self) -> URL:
        """Where browsers find the server, if the operator has said."""
        return URL((self.base_url or "").rstrip("/") + "/")

    @cached_property
    def notice_origins(self) -> tuple[URL, ...]:
        """Where notices may be sent, besides the services' own hosts."""
        return tuple(map(URL, self.notice_hosts))

    @cached_property
    def proxies(self) -> list[IPv4Network | IPv6Network]:
        """Whose forwarded headers are believed."""
        return list(map(_network, self.trusted_proxies))

    @cached_property
    def peer_urls(self) -> dict[str, str]:
        """The peer for each first digit that is not this process's own."""
        urls: dict[str, str] = {}
        for peer in self.peers:
            found = _PEER.fullmatch(peer)
            if not found or (found[2] or found[1]) < found[1]:
                raise _bad("--peer", peer, "digits and an address: 8-f=http://127.0.0.1:8766")
            _check_url("--peer", found[3])
            for digit in DIGITS[int(found[1], 16) : int(found[2] or found[1], 16) + 1]:
                if digit in urls:
                    raise Refusal("bad_setting", f"--peer gives the digit {digit} to two peers.")
                urls[digit] = found[3].rstrip("/")
        return urls

    def is_proxy(self, address: str) -> bool:
        """Whether this address's forwarded headers are believed."""
        try:
            return any(ip_address(address) in each for each in self.proxies)
        except ValueError:
            return False

    def check_held(self, table: str) -> None:
        """Refuse an id that is a peer's: "no such table" would tell players that it is gone."""
        if table[:1] in self.peer_urls:
            message = "This reached the wrong process. The operator should check the routing."
            raise Refusal("wrong_process", message)


def _bad(flag: str, given: str, wanted: str) -> Refusal:
    return Refusal("bad_setting", f"{flag} cannot be {quoted(given)}. It takes {wanted}.")


def _check_url(flag: str, given: str) -> None:
    problem = _bad(flag, given, "a full address such as https://example.org/games/")
    try:
        url = URL(given)
    except ValueError:
        raise problem from None
    plain = re.fullmatch(r"[\w./~-]*", url.path) and not (url.query or url.fragment or url.user)
    if url.scheme not in ("http", "https") or not url.host or not plain:
        raise problem


def _network(given: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(given, strict=False)
    except ValueError:
        raise _bad("--trusted-proxy", given, "an IP address, or a range like 10.0.0.0/8") from None
