"""What the archives share: choosing among the rows of a CDX index, and replaying a capture."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Iterable
from datetime import UTC, datetime
from typing import ClassVar
from urllib.parse import urljoin

from msgspec import DecodeError, Struct
from msgspec.json import Decoder
from msgspec.structs import replace

from crawler.client import Client
from crawler.messages import Failure, Reply, Request, Service, SourceError
from crawler.reasons import http_failure
from crawler.sources.base import Archive, Capture

REVISIT = "warc/revisit"
MAX_REDIRECTS = 5
YEARS_BACK = (1, 2, 4, 8, 16)  # In captured years. A domain may have been parked for most of its life.


class CdxRow(Struct, frozen=True, gc=False):
    timestamp: str
    url: str
    mime: str = ""
    status: str = ""
    digest: str = ""
    filename: str = ""  # With `offset` and `length`, where the record is.
    offset: str = ""
    length: str = ""


_decode_rows = Decoder(CdxRow).decode_lines


def literal(url: str) -> str:
    """To an index, a final star asks for every URL with that prefix."""
    return url.removesuffix("*") + "%2A" if url.endswith("*") else url


def read_rows(reply: Reply) -> list[CdxRow]:
    """An index reply in pywb's dialect, which Common Crawl and Arquivo.pt speak too."""
    if reply.status == 404 and b"No Captures found" in reply.body:
        return []
    if reply.status != 200:
        raise SourceError(http_failure(reply))
    try:
        return _decode_rows(reply.body)
    except (DecodeError, UnicodeDecodeError) as error:
        raise SourceError(Failure("bad_reply", f"not a CDX index: {error}")) from None


def good_rows(rows: Iterable[CdxRow]) -> list[CdxRow]:
    """Captures of the page itself, oldest first.

    A revisit says that the content was that of another capture. It keeps a year in which the page was
    unchanged, but may just as well repeat a redirect.
    """
    rows = sorted(rows, key=lambda row: row.timestamp)
    pages = {row.digest for row in rows if row.status == "200"}
    return [row for row in rows if row.status == "200" or (row.mime == REVISIT and row.digest in pages)]


def first_of_each_year(rows: Iterable[CdxRow]) -> list[CdxRow]:
    years: dict[str, CdxRow] = {}
    for row in good_rows(rows):
        if row.timestamp[:4] not in years and is_real_time(row.timestamp):
            years[row.timestamp[:4]] = row
    return list(years.values())


def is_real_time(timestamp: str) -> bool:
    """Indexes hold times such as 20000800241623, and some in the future."""
    try:
        time = datetime.fromisoformat(f"{timestamp[:8]}T{timestamp[8:]}Z")
    except ValueError:
        return False
    return len(timestamp) == 14 and time <= datetime.now(UTC)


class ReplayArchive(Archive, ABC):
    """An archive with a CDX index, and an address for each capture."""

    view_path: ClassVar[str] = ""
    raw_path: ClassVar[str] = ""

    @abstractmethod
    async def all_rows(self, client: Client, url: str) -> list[CdxRow]:
        """Enough of the index to find a good capture in each year that has one."""

    @abstractmethod
    async def latest_rows(self, client: Client, url: str) -> list[CdxRow]:
        """Enough of the index to find the latest good capture."""

    @property
    def replay_service(self) -> Service:
        return self.service

    def link(self, timestamp: str, url: str) -> str:
        return f"{self.base}{self.view_path}/{timestamp}/{url}"

    async def captures(self, client: Client, url: str) -> list[Capture]:
        rows = first_of_each_year(await self.all_rows(client, url))
        return [Capture(row.url, row.timestamp, self.link(row.timestamp, row.url)) for row in rows]

    async def copies(self, client: Client, url: str) -> AsyncIterator[Reply]:
        async for row in self._backwards(client, url):
            if reply := await _replay(client, self.replay_service, self.base + self.raw_path, row):
                yield reply

    async def _backwards(self, client: Client, url: str) -> AsyncIterator[CdxRow]:
        """The latest good row, then ever older years, which cost a further query."""
        if not (latest := good_rows(await self.latest_rows(client, url))):
            return
        yield latest[-1]
        years = first_of_each_year(await self.all_rows(client, url))
        if older := [row for row in years if row.timestamp < latest[-1].timestamp]:
            for back in sorted({min(back, len(older)) for back in YEARS_BACK}):
                yield older[-back]


async def _replay(client: Client, service: Service, prefix: str, row: CdxRow) -> Reply | None:
    """The capture's own bytes. Redirects lead to the nearest capture or were captured, and may loop."""
    url = f"{prefix}/{row.timestamp}id_/{row.url}"
    for _ in range(MAX_REDIRECTS):
        reply = await client.call(service, Request(url), _read_replay)
        if reply.status == 200:
            return replace(reply, url=row.url)
        if "location" not in reply.headers:
            return None
        url = urljoin(url, reply.headers["location"])
        if not url.startswith(f"{prefix}/"):  # The archive is trusted; where it points is not.
            return None
    return None


def _read_replay(reply: Reply) -> Reply:
    """With Memento-Datetime the status is history: a captured 429 is no reason to slow down."""
    if "memento-datetime" in reply.headers or reply.status < 400 or reply.status in (403, 404):
        return reply
    raise SourceError(http_failure(reply))
