"""Every setting and its default. The front door loads them and passes them down."""

from typing import Annotated, Literal

from msgspec import Meta, field

from crawler.policy import Policy
from crawler.sources.settings import SourceSettings

NotNegative = Annotated[float, Meta(ge=0, le=1e9)]
Seconds = Annotated[float, Meta(gt=0, le=1e6)]

SHORTEST_TOKEN = 16  # Characters. Nothing slows a guesser down, so the token must.


class Settings(Policy, frozen=True, kw_only=True, forbid_unknown_fields=True):
    home: str  # The data folder, as an absolute path.
    redis_url: str | None = None  # None starts a private Redis.
    database_url: str | None = None  # None is SQLite in the data folder.
    sources: dict[str, SourceSettings] = field(default_factory=dict)
    extractor: Literal["fast", "trafilatura"] = "fast"
    reuse_days: NotNegative = 7  # A job asks again for any reply older than this.
    keep_days: NotNegative = 30  # Then finished jobs and kept replies are removed.
    parse_seconds: Seconds = 10  # Of CPU for one page; the slowest real ones take 1.
    token: str | None = None  # Opens the explorer and the HTTP API; needed on any address but 127.0.0.1.
    log_format: Literal["auto", "text", "json"] = "auto"  # `auto` is text on a terminal.

    def __repr__(self) -> str:
        return f"Settings(home={self.home!r}, ...)"  # The rest may hold keys and passwords.
