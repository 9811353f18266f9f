"""Any archive that runs pywb or speaks its dialect. Its address is that of one collection."""

from typing import ClassVar

from crawler.client import Client
from crawler.messages import Request
from crawler.sources.captures import CdxRow, ReplayArchive, literal, read_rows
from extractors.uris import unify

PAGE_ROWS = 5000
MAX_PAGES = 30  # Each reaches at least into the next year.
LATEST_ROWS = 100  # Among which to look for a good one.


class PywbArchive(ReplayArchive):
    index_path: ClassVar[str] = "/cdx"

    async def latest_rows(self, client: Client, url: str) -> list[CdxRow]:
        return await self._rows(client, url, {"limit": LATEST_ROWS, "sort": "reverse"})

    async def all_rows(self, client: Client, url: str) -> list[CdxRow]:
        # The dialect cannot collapse rows, so a full page is followed by one from the next year on.
        rows: list[CdxRow] = []
        since: dict[str, str | int] = {}
        for _ in range(MAX_PAGES):
            page = await self._rows(client, url, {"limit": PAGE_ROWS, **since})
            rows += page
            if len(page) < PAGE_ROWS:
                break
            since = {"from": int(page[-1].timestamp[:4]) + 1}
        return rows

    async def _rows(self, client: Client, url: str, query: dict[str, str | int]) -> list[CdxRow]:
        request = Request(self.base + self.index_path, {"url": literal(url), "output": "json", **query})
        rows = await client.call(self.service, request, read_rows)
        # Where nothing matches exactly, pywb answers with similar URLs.
        same = {found for found in {row.url for row in rows} if _index_key(found) == _index_key(url)}
        return [row for row in rows if row.url in same and row.timestamp.isdecimal()]


class Cdx(PywbArchive):
    name = "cdx"
    path = "/cdx"
    needs = "url"
    rate = 600  # Usually the user's own server.
    concurrency = 4


def _index_key(url: str) -> str:
    uri = unify(url)
    return (uri.key if uri else url).lower()
