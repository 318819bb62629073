"""The limit on connections from one address."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from typing import cast

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.messages import Problem, Refused, encode
from dreamtable.server.addresses import household
from dreamtable.server.settings import Settings

_THIS_COMPUTER = ("127.0.0.1", household("::1"))
_TOO_MANY = (
    b"HTTP/1.1 429 Too Many Requests\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n"
)


class Connections:
    """Counts a direct connection from when it opens, and one through a proxy once it is live."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._open: defaultdict[str, set[asyncio.BaseTransport]] = defaultdict(set)

    def count(self, address: str, transport: asyncio.BaseTransport) -> None:
        """Count a connection, once however often it is given, or refuse it."""
        # Every player may be behind either of these.
        if address in _THIS_COMPUTER or self._settings.is_proxy(address):
            return
        most = self._settings.limits.connections_per_address
        held = self._open[address] = _still_open(self._open[address])
        if transport not in held and len(held) >= most:
            message = msg("Your network is at its limit of {most} connections.", most=most)
            raise Refusal("too_fast", message)
        held.add(transport)

    def forget_closed(self) -> None:
        """Free the memory of those who have gone."""
        for address, held in list(self._open.items()):
            self._open[address] = _still_open(held)
            if not self._open[address]:
                del self._open[address]


class Counted(asyncio.Protocol):
    """Counts a new connection, then hands it over to HTTP."""

    def __init__(self, connections: Connections, http: Callable[[], asyncio.Protocol]) -> None:
        self._connections, self._http = connections, http

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        peer = transport.get_extra_info("peername")
        try:
            self._connections.count((peer and household(peer[0])) or "", transport)
        except Refusal as refusal:
            body = encode(Refused(Problem(refusal.code, refusal.text)))
            cast(asyncio.Transport, transport).write(_TOO_MANY + body)
            transport.close()
        else:
            protocol = self._http()
            transport.set_protocol(protocol)
            protocol.connection_made(transport)


def _still_open(transports: set[asyncio.BaseTransport]) -> set[asyncio.BaseTransport]:
    return {each for each in transports if not each.is_closing()}
