"""The fetcher's settings, apart from it so that reading them imports no network library."""

from ipaddress import ip_network
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=1)]


class Policy(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # The operator's address, for the User-Agent.
    contact: str | None = None
    # Seconds between the end of a request to a host and the next.
    host_delay: Annotated[float, Meta(ge=0, le=120)] = 1
    # CIDR ranges of private addresses that pages may be fetched from.
    allow_networks: tuple[str, ...] = ()
    # Seconds for a whole reply. A third of that in silence ends it too.
    page_timeout: Annotated[float, Meta(gt=0, le=3600)] = 30
    # Of a decoded page.
    page_bytes: Count = 10 * 1024 * 1024
    # Requests at once from one process.
    connections: Count = 384
    # Requests a second from one process.
    process_rate: Count = 2000

    def __post_init__(self) -> None:
        for network in self.allow_networks:
            try:
                ip_network(network, strict=False)
            except ValueError:
                raise ValueError(f"allow_networks: {network!r} is not a range like 10.0.0.0/8") from None
