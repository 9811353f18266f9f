"""What a source is: facts about a service, the requests that it takes and how to read its replies."""

from abc import ABC, abstractmethod
from typing import ClassVar

from msgspec import Struct

from crawler.client import Client
from crawler.messages import Reply


class SourceSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """What a user may set for one source. None keeps the source's own value."""

    url: str | None = None
    key: str | None = None
    rate: float | None = None
    concurrency: int | None = None


class Source:
    name: ClassVar[str]


class Query(Struct, frozen=True):
    """Text to search for. Each engine writes it in its own syntax, so none of it is ever an operator."""

    phrases: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    year: int | None = None
    lang: str = "en"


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
    dates: ClassVar[bool] = False
    finds_lyrics: ClassVar[bool] = True

    @abstractmethod
    async def search(self, client: Client, query: Query, limit: int) -> Results:
        """The best `limit` hits; a limit of 0 asks for the count alone."""


class Capture(Struct, frozen=True):
    url: str
    timestamp: str  # 14 digits, UTC.
    link: str | None = None  # Where a person can open it.


class Archive(Source, ABC):
    """A source that knows when a URL was captured."""

    @abstractmethod
    async def captures(self, client: Client, url: str) -> list[Capture]:
        """One good capture for each year, oldest first."""

    @abstractmethod
    async def read(self, client: Client, url: str) -> Reply | None:
        """The latest good capture as its server sent it, or None if there is none."""
