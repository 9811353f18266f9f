"""SearXNG: a metasearch engine that the user runs."""

from msgspec import Struct

from crawler.client import read_json
from crawler.messages import Failure, Reply, Request, SourceError
from crawler.sources.base import Hit, Query
from crawler.sources.search import Cursor, ResultPage, WebEngine


class _Result(Struct):
    url: str | None = None
    title: str | None = None
    content: str | None = None


class _Answer(Struct):
    results: list[_Result]
    unresponsive_engines: list[list[str]] = []


class Searxng(WebEngine):
    name = "searxng"
    path = "/search"
    needs = "url"
    rate = 30  # The engines behind it block an address that asks much faster.
    phrases = True
    page_size = 10  # It has no fixed size, but a page with fewer is the last.

    def request(self, text: str, query: Query, cursor: Cursor) -> Request:
        return Request(
            self.endpoint, {"q": text, "format": "json", "pageno": cursor.page, "language": query.language}
        )

    def parse(self, reply: Reply, query: Query, cursor: Cursor) -> ResultPage:
        if reply.status == 403:
            raise SourceError(
                Failure("http_403", "JSON is off; add json to search.formats in its settings.yml")
            )
        answer = read_json(reply, _Answer)
        # Past the first page, an empty one is the end of what the working engines have.
        if not answer.results and answer.unresponsive_engines and cursor.page == 1:
            engines = "; ".join(": ".join(entry) for entry in answer.unresponsive_engines)
            raise SourceError(Failure("engines_unresponsive", engines, passing=True))
        hits = [
            Hit(found.url, found.title or "", found.content or "") for found in answer.results if found.url
        ]
        return ResultPage(hits, more=len(answer.results) >= self.page_size)
