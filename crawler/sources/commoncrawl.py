"""Common Crawl: an index for each crawl, and records read by byte range."""

from collections.abc import AsyncIterator
from io import BytesIO
from urllib.parse import quote

from msgspec import Struct

from crawler.client import Client, read_json
from crawler.messages import Failure, Reply, Request, Service, SourceError
from crawler.reasons import http_failure
from crawler.sources.base import Archive, Capture
from crawler.sources.captures import CdxRow, first_of_each_year, good_rows, literal, read_rows
from extractors.packing import pack

DATA_ADDRESS = "https://data.commoncrawl.org"
ROWS = 50  # A crawl seldom has a URL more than a few times.
MAX_RECORD = 10 * 2**20  # Bytes. Common Crawl cuts bodies off at 5 MiB.


class _Crawl(Struct):
    id: str  # Such as CC-MAIN-2025-33.


class CommonCrawl(Archive):
    name = "commoncrawl"
    address = "https://index.commoncrawl.org"
    path = "/collinfo.json"
    rate = 60  # The index is one overloaded server.
    concurrency = 1
    requests_per_url = 4  # Each of over 100 crawls needs its own query, so they are sampled.

    async def captures(self, client: Client, url: str) -> list[Capture]:
        rows = [row for crawl in await self._crawls(client) for row in await self._rows(client, crawl, url)]
        return [Capture(row.url, row.timestamp) for row in first_of_each_year(rows)]  # It has no viewer.

    async def copies(self, client: Client, url: str) -> AsyncIterator[Reply]:
        for crawl in await self._crawls(client):
            rows = good_rows(await self._rows(client, crawl, url))
            if records := [
                row for row in rows if row.status == "200" and (row.offset + row.length).isdecimal()
            ]:
                yield await self._record(client, records[-1])

    async def _crawls(self, client: Client) -> list[str]:
        """The newest crawl, and others spread evenly over the years before it."""
        crawls = await client.call(self.service, Request(self.endpoint), lambda r: read_json(r, list[_Crawl]))
        newest_of_year: dict[str, str] = {}
        for crawl in crawls:
            newest_of_year.setdefault(crawl.id.removeprefix("CC-MAIN-")[:4], crawl.id)
        years = list(newest_of_year.values())
        return years[:: -(-len(years) // self.requests_per_url) or 1]

    async def _rows(self, client: Client, crawl: str, url: str) -> list[CdxRow]:
        index = f"{self.base}/{quote(crawl, safe='')}-index"
        request = Request(index, {"url": literal(url), "output": "json", "limit": ROWS})
        return await client.call(self.service, request, read_rows)

    async def _record(self, client: Client, row: CdxRow) -> Reply:
        data = DATA_ADDRESS if self.base == self.address else self.base  # A mirror serves both.
        span = f"bytes={row.offset}-{int(row.offset) + int(row.length) - 1}"
        request = Request(f"{data}/{quote(row.filename)}", headers={"Range": span})
        service = Service("commoncrawl-data", self.service.rate, self.service.concurrency)
        return await client.call(service, request, lambda reply: _read_record(reply, row.url))


def _read_record(reply: Reply, url: str) -> Reply:
    from fastwarc.warc import ArchiveIterator, WarcRecordType  # Few jobs read a record.

    if reply.status == 200:
        raise SourceError(Failure("bad_reply", "the server ignored the byte range"))
    if reply.status != 206:
        raise SourceError(http_failure(reply))
    try:
        record = next(iter(ArchiveIterator(BytesIO(reply.body), record_types=WarcRecordType.response)))
        body = record.reader.read(MAX_RECORD)  # Stored already decoded.
    except (StopIteration, OSError, ValueError):
        raise SourceError(Failure("bad_reply", "the byte range holds no WARC response")) from None
    content_type = record.http_headers.get("Content-Type") if record.http_headers else None
    return Reply(url, 200, {"content-type": content_type or ""}, pack(body), reply.fetched_at)
