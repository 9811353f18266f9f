"""Marginalia: an index of the small, non-commercial web."""

from msgspec import Struct

from crawler.client import read_json
from crawler.messages import Failure, Reply, Request, SourceError
from crawler.sources.base import Hit, Query
from crawler.sources.search import Cursor, ResultPage, WebEngine


class _Result(Struct):
    url: str
    title: str | None = None
    description: str | None = None


class _Answer(Struct):
    results: list[_Result]
    pages: int = 1


class Marginalia(WebEngine):
    name = "marginalia"
    address = "https://api2.marginalia-search.com"
    path = "/search"
    needs = "key"
    rate = 15  # Each key has its own limit, which is not published.
    concurrency = 1
    phrases = True
    page_size = 100

    def request(self, text: str, query: Query, cursor: Cursor) -> Request:
        parameters: dict[str, str | int] = {"query": text, "count": cursor.size, "page": cursor.page}
        return Request(self.endpoint, parameters, secret_headers={"API-Key": self.key})

    def parse(self, reply: Reply, query: Query, cursor: Cursor) -> ResultPage:
        if reply.status == 429 and b"Daily" in reply.body:
            raise SourceError(Failure("quota_exhausted", "the key's daily limit is used up; retry tomorrow"))
        answer = read_json(reply, _Answer)
        hits = [Hit(found.url, found.title or "", found.description or "") for found in answer.results]
        return ResultPage(hits, more=cursor.page < answer.pages)
