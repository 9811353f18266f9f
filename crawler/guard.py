"""Which addresses pages may be fetched from."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from aiohttp import AddrInfoType

GLOBAL_UNICAST = IPv6Network("2000::/3")
NAT64 = IPv6Network("64:ff9b::/96")
# Ranges that `is_global` lets through in some releases of Python, and Azure's host agent.
NOT_PUBLIC = [ip_network(network) for network in ("192.0.0.0/24", "168.63.129.16/32", "3fff::/20")]


class ForbiddenAddressError(OSError):
    """Always bare, because aiohttp keeps an error's type only if every address of a host fails alike."""


class Guard:
    """Public addresses pass, and so do those in the allowed networks."""

    def __init__(self, allow_networks: Iterable[str]) -> None:
        self._allowed = [ip_network(network, strict=False) for network in allow_networks]

    def allows(self, resolved: str) -> bool:
        try:
            address = _destination(ip_address(resolved))
        except ValueError:
            return False
        return any(address in network for network in self._allowed) or _is_public(address)

    def open_socket(self, info: AddrInfoType) -> socket.socket:
        """Checking here, after the last look-up, covers every spelling and every DNS answer."""
        family, kind, protocol, _, address = info
        if not self.allows(address[0]):
            raise ForbiddenAddressError
        return socket.socket(family, kind, protocol)


def _destination(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Some IPv6 addresses only wrap an IPv4 one."""
    if isinstance(address, IPv4Address):
        return address
    if address in NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    unicast = not address.is_multicast if address.version == 4 else address in GLOBAL_UNICAST
    return unicast and address.is_global and not any(address in network for network in NOT_PUBLIC)
