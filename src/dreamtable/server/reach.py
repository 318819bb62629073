"""Where friends can find this server. On a laptop, that changes while it runs."""

from collections.abc import Awaitable, Callable

from dreamtable.protocol.messages import Reached
from dreamtable.server.settings import Settings


class Reach:
    """`lan` has the local network's addresses, likeliest first. `tunnel` is None while down."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.lan: tuple[str, ...] = ()
        self.tunnel: str | None = None
        self.tunnel_lasts = False
        self.listeners: list[Callable[[], Awaitable[None]]] = []

    @property
    def base(self) -> str | None:
        """What links should start with, when the browser's own address may be the wrong one."""
        if self._settings.base_url:
            return str(self._settings.base)
        return self.tunnel or next(iter(self.lan), None)

    @property
    def kind(self) -> Reached:
        """Who can open a link that starts with `base`."""
        if self._settings.base_url:
            return "public"
        if self.tunnel:
            return "lasting_tunnel" if self.tunnel_lasts else "temporary_tunnel"
        if self._settings.tunnels:
            return "awaiting_tunnel"
        return "network" if self.lan else "computer"

    async def set_lan(self, addresses: tuple[str, ...]) -> None:
        """Note the addresses on the local network."""
        if addresses != self.lan:
            self.lan = addresses
            await self._tell()

    async def set_tunnel(self, address: str | None, lasts: bool = False) -> None:
        """Note the tunnel's address, or that it is down."""
        if address != self.tunnel:
            self.tunnel, self.tunnel_lasts = address, lasts
            await self._tell()

    async def _tell(self) -> None:
        for listener in self.listeners:
            await listener()
