"""Which of this computer's addresses a phone in the same room can reach."""

import asyncio
import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from dreamtable.server.reach import Reach

CHECK_SECONDS = 5
# Linux and macOS name a device; Windows describes its driver.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|feth|flannel|ham|ipsec|lx[cd]|podman|ppp|tap|u?tun|vboxnet|veth"
    r"|virbr|vmnet|vnic|wg|zt)|anyconnect|fortinet|hamachi|mullvad|nordlynx|pangp|proton|tailscale"
    r"|tunnel|virtual|vmware|vpn|warp|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_CARRIER_GRADE = IPv4Network("100.64.0.0/10")


def ranked(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Every usable IPv4 address, likeliest first."""
    doubts: dict[str, tuple[bool, ...]] = {}
    for adapter in adapters:
        for each in adapter.ips:
            if not isinstance(each.ip, str):
                continue
            ip = IPv4Address(each.ip)
            if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
                doubts[each.ip] = (
                    bool(_VIRTUAL.search(adapter.nice_name)),
                    # A VPN's network has room for nobody else, or is in the range that many use.
                    each.network_prefix >= 30 or ip in _CARRIER_GRADE,
                    # On a real network that is the router; on a virtual one, this computer.
                    each.ip.endswith(".1"),
                    not _WIRELESS.search(adapter.nice_name),
                )
    return sorted(doubts, key=doubts.__getitem__)


async def addresses(host: str, port: int) -> tuple[str, ...]:
    """Where a server that listens on `host` can be found."""
    found = ranked(await asyncio.to_thread(ifaddr.get_adapters))
    return tuple(f"http://{ip}:{port}/" for ip in found if host in ("0.0.0.0", ip))


async def follow_addresses(host: str, port: int, reach: Reach) -> None:
    """Keep up as the laptop moves from one network to another."""
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        await reach.set_lan(await addresses(host, port))
