"""What a user may set for one source. Every command loads this, so it imports little."""

from msgspec import Struct


class SourceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """None keeps the source's own value."""

    url: str | None = None  # The base address, or the endpoint itself.
    key: str | None = None
    rate: float | None = None  # Requests a minute; 0 lifts the limit.
    concurrency: int | None = None  # Requests at once; 0 lifts the limit.
    enabled: bool | None = None
