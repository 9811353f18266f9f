"""The Internet Archive's Wayback Machine: its CDX index, and replay."""

from msgspec import Struct

from crawler.client import Client
from crawler.messages import Failure, Reply, Request, Service, SourceError
from crawler.reasons import http_failure
from crawler.sources.captures import CdxRow, ReplayArchive, literal

REPLAY_SPEEDUP = 20  # The Archive advises 480 replays a minute, and 24 index queries.
PAUSE = 60  # Seconds after a 429. Carrying on gets the address firewalled for an hour.
PAGE_ROWS = 1000
MAX_PAGES = 5
EMPTY_DIGEST = "3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ"  # Of an empty body. Most revisits repeat such a redirect.


class _Page(Struct):
    rows: list[CdxRow]
    resume_key: str | None = None


class Wayback(ReplayArchive):
    name = "wayback"
    address = "https://web.archive.org"
    path = "/cdx/search/cdx"
    view_path = raw_path = "/web"
    rate = 24
    concurrency = 4

    @property
    def replay_service(self) -> Service:
        return Service("wayback-replay", self.service.rate * REPLAY_SPEEDUP, self.service.concurrency)

    async def latest_rows(self, client: Client, url: str) -> list[CdxRow]:
        request = Request(self.endpoint, {"url": literal(url), "filter": "statuscode:200", "limit": -1})
        return (await client.call(self.service, request, _read_page)).rows

    async def all_rows(self, client: Client, url: str) -> list[CdxRow]:
        # A row a month, not a year: a revisit counts only beside the capture that it repeats.
        query: dict[str, str | int] = {
            "url": literal(url),
            "filter": f"!digest:{EMPTY_DIGEST}",
            "collapse": "timestamp:6",
            "limit": PAGE_ROWS,
            "showResumeKey": "true",
        }
        pages_and_revisits = f"{self.endpoint}?filter=statuscode:(200|-)"
        rows: list[CdxRow] = []
        for _ in range(MAX_PAGES):
            page = await client.call(self.service, Request(pages_and_revisits, query), _read_page)
            rows += page.rows
            if page.resume_key in (None, query.get("resumeKey")):
                break
            query = query | {"resumeKey": str(page.resume_key)}
        return rows


def _read_page(reply: Reply) -> _Page:
    if reply.status == 403 and b"AccessControlException" in reply.body:
        return _Page([])  # This one URL is excluded from the archive, for good.
    if reply.status != 200:
        raise SourceError(http_failure(reply), PAUSE if reply.status == 429 else None)
    table, _, resume_key = reply.body.decode(errors="replace").strip().partition("\n\n")
    lines = [line.split(" ") for line in table.splitlines()]
    rows = [CdxRow(*line[1:6]) for line in lines if len(line) == 7 and line[1].isdecimal()]
    if lines and not rows:
        raise SourceError(Failure("bad_reply", "not a CDX index"))
    return _Page(rows, resume_key or None)
