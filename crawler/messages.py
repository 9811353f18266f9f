"""What goes into the fetcher and what comes out."""

from collections.abc import Mapping
from typing import Protocol

from msgspec import Struct

from extractors.errors import EntrawlError
from extractors.packing import unpack


class Request(Struct, frozen=True):
    """A call to a service. Secrets stand apart so that they reach no cache key, log or other host."""

    url: str
    query: Mapping[str, str | int] = {}
    headers: Mapping[str, str] = {}
    json: Mapping[str, object] | None = None  # Sent as the body of a POST.
    secret_query: Mapping[str, str] = {}
    secret_headers: Mapping[str, str] = {}


class Reply(Struct, frozen=True):
    """A server's answer."""

    url: str  # After redirects, and without secrets.
    status: int
    headers: dict[str, str]  # Names are in lower case.
    packed: bytes  # The decoded body, compressed once for Redis and the store.
    fetched_at: float

    @property
    def body(self) -> bytes:
        return unpack(self.packed)

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")


class Failure(Struct, frozen=True):
    """Why there is no usable answer."""

    reason: str  # Stable, such as `robots_forbidden` or `http_404`.
    detail: str = ""
    passing: bool = False  # Asking again later may help.
    reply: Reply | None = None  # The error page, if there was one.


class SourceError(EntrawlError):
    """A source could not answer. Jobs report it as a named problem."""

    def __init__(self, failure: Failure, pause: float | None = None) -> None:
        super().__init__(failure.detail or failure.reason)
        self.failure = failure
        self.pause = pause  # Seconds for which the whole fleet must leave the service alone.


class Service(Struct, frozen=True):
    """The limits of a documented API. Services with one `name` share them."""

    name: str
    rate: float  # Requests a minute over the whole fleet; 0 lifts the limit.
    concurrency: int  # Requests at once over the whole fleet; 0 lifts the limit.
    timeout: float = 60


class ReplyCache(Protocol):
    """The replies that one job may reuse."""

    async def get(self, key: str) -> Reply | None: ...

    async def put(self, key: str, reply: Reply) -> None: ...
