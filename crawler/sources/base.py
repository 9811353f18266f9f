"""What a source is: facts about a service, the requests that it takes and how to read its replies."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct

from crawler.messages import Reply, Service
from crawler.sources.settings import SourceSettings as SourceSettings

if TYPE_CHECKING:  # Listing the sources must not pay for aiohttp.
    from crawler.client import Client


class Source:
    name: ClassVar[str]
    address: ClassVar[str] = ""  # The public service, if there is one.
    path: ClassVar[str] = ""  # From the base address to the endpoint.
    needs: ClassVar[Literal["url", "key"] | None] = None  # The setting without which it stays off.
    rate: ClassVar[float] = 60  # Requests a minute.
    concurrency: ClassVar[int] = 2

    def __init__(self, settings: SourceSettings | None = None, contact: str | None = None) -> None:
        settings = settings or SourceSettings()
        self.base = (settings.url or self.address).rstrip("/").removesuffix(self.path.rstrip("/"))
        self.endpoint = self.base + self.path
        self.key = settings.key or ""
        own = self.limits(contact)
        self.service = Service(
            own.name,
            own.rate if settings.rate is None else settings.rate,
            own.concurrency if settings.concurrency is None else settings.concurrency,
            own.timeout,
        )

    def limits(self, contact: str | None) -> Service:
        """What the service allows, before the user's settings."""
        return Service(self.name, self.rate, self.concurrency)


class Query(Struct, frozen=True):
    """Text to search for. Each engine writes it in its own syntax, so none of it is ever an operator."""

    phrases: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    year: int | None = None
    lang: str = "en"  # The code of a Wikipedia.

    @property
    def language(self) -> str:
        """The code that other engines know."""
        return "en" if self.lang == "simple" else self.lang.partition("-")[0]


class Hit(Struct, frozen=True):
    url: str
    title: str = ""
    snippet: str = ""
    timestamp: str | None = None  # 14 digits, from engines that search dated captures.
    document: int | None = None  # Set when the page is in the store and needs no fetch.


class Results(Struct, frozen=True):
    hits: list[Hit]
    total: int | None = None  # None means that the engine gives no count, which is not zero.


class Engine(Source, ABC):
    """A source that answers text queries."""

    phrases: ClassVar[bool] = False
    counts: ClassVar[bool] = False
    finds_lyrics: ClassVar[bool] = True

    @property
    def voter(self) -> str:
        """The name under which its hits vote."""
        return self.name

    @abstractmethod
    async def search(self, client: Client, query: Query, limit: int) -> Results:
        """The best `limit` hits; a limit of 0 asks for the count alone."""


class Capture(Struct, frozen=True):
    url: str
    timestamp: str  # 14 digits, UTC.
    link: str | None = None  # Where a person can open it.


class Archive(Source, ABC):
    """A source that knows when a URL was captured."""

    requests_per_url: ClassVar[int] = 1

    @abstractmethod
    async def captures(self, client: Client, url: str) -> list[Capture]:
        """One good capture for each year, oldest first."""

    @abstractmethod
    def copies(self, client: Client, url: str) -> AsyncIterator[Reply]:
        """Good captures as their server sent them: the latest, then a few older ones, each on demand."""
