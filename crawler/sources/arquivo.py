"""Arquivo.pt, the Portuguese web archive: full-text search over captures, and a pywb index."""

from msgspec import Struct, field

from crawler.client import read_json
from crawler.messages import Reply, Request, Service
from crawler.sources.base import Hit, Query
from crawler.sources.captures import is_real_time
from crawler.sources.cdx import PywbArchive
from crawler.sources.search import Cursor, ResultPage, WebEngine, strip_markup

TIMEOUT = 120  # Seconds. A query may take 40 or more.


class _Result(Struct):
    url: str = field(name="originalURL")
    title: str | None = None
    snippet: str | None = None
    tstamp: str | int = ""


class _Answer(Struct):
    response_items: list[_Result]
    estimated_nr_results: int | str | None = None


class Arquivo(WebEngine, PywbArchive):
    name = "arquivo"
    address = "https://arquivo.pt"
    path = "/textsearch"
    index_path = "/wayback/cdx"
    view_path = "/wayback"
    raw_path = "/noFrame/replay"
    rate = 200  # Its limit was about 250.
    concurrency = 4
    phrases = True
    counts = True
    page_size = 500
    max_hits = 500

    def limits(self, contact: str | None) -> Service:
        return Service(self.name, self.rate, self.concurrency, TIMEOUT)

    def request(self, text: str, query: Query, cursor: Cursor) -> Request:
        # Its documentation and its source disagree on the default of dedupField.
        parameters: dict[str, str | int] = {"q": text, "maxItems": cursor.size, "dedupField": "site"}
        if query.year:
            parameters |= {"from": f"{query.year}0101000000", "to": f"{query.year}1231235959"}
        return Request(self.endpoint, parameters)

    def parse(self, reply: Reply, query: Query, cursor: Cursor) -> ResultPage:
        answer = read_json(reply, _Answer)
        hits = [
            Hit(
                found.url,
                strip_markup(found.title),
                strip_markup(found.snippet),
                timestamp if is_real_time(timestamp := str(found.tstamp)) else None,
            )
            for found in answer.response_items
        ]
        total = str(answer.estimated_nr_results)
        # One page holds all that a query can yield.
        return ResultPage(hits, more=False, total=int(total) if total.isdecimal() else None)
