"""Serper: a paid reseller of Google's results."""

from msgspec import Struct

from crawler.client import read_json
from crawler.messages import Reply, Request
from crawler.sources.base import Hit, Query
from crawler.sources.search import Cursor, ResultPage, WebEngine

FULL_PAGE = 7  # Hits. Google fills some of a page's ten places with other things.


class _Result(Struct):
    link: str
    title: str | None = None
    snippet: str | None = None


class _Answer(Struct):
    organic: list[_Result]


class Serper(WebEngine):
    name = "serper"
    address = "https://google.serper.dev"
    path = "/search"
    needs = "key"
    rate = 300
    concurrency = 5
    phrases = True
    page_size = 10

    def request(self, text: str, query: Query, cursor: Cursor) -> Request:
        body = {"q": text, "page": cursor.page, "hl": query.language, "autocorrect": False}
        return Request(self.endpoint, json=body, secret_headers={"X-API-KEY": self.key})

    def parse(self, reply: Reply, query: Query, cursor: Cursor) -> ResultPage:
        organic = read_json(reply, _Answer).organic
        hits = [Hit(found.link, found.title or "", found.snippet or "") for found in organic]
        return ResultPage(hits, more=len(hits) >= FULL_PAGE)
