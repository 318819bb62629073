"""Network addresses, as limits count them."""

from ipaddress import IPv6Network, ip_address


def household(address: str) -> str | None:
    """An IPv4 address, or the /64 that one home has in IPv6. None if it is neither."""
    try:
        ip = ip_address(address)
    except ValueError:
        return None
    if ip.version == 4:
        return str(ip)
    return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
