"""Mojeek: a paid, independent index that counts its hits."""

from msgspec import Struct

from crawler.client import read_json
from crawler.messages import Failure, Reply, Request, SourceError
from crawler.sources.base import Hit, Query
from crawler.sources.search import Cursor, ResultPage, WebEngine, strip_markup


class _Result(Struct):
    url: str
    title: str | None = None
    desc: str | None = None


class _Head(Struct):
    results: int | None = None


class _Response(Struct):
    status: str
    head: _Head | None = None
    results: list[_Result] = []


class _Answer(Struct):
    response: _Response


class Mojeek(WebEngine):
    name = "mojeek"
    address = "https://www.mojeek.com"
    path = "/search"
    needs = "key"
    rate = 300  # This and the page size are those of the smallest plan.
    concurrency = 5
    phrases = True
    counts = True
    page_size = 10

    def request(self, text: str, query: Query, cursor: Cursor) -> Request:
        parameters: dict[str, str | int] = {
            "q": text,
            "fmt": "json",
            "t": cursor.size,
            "s": cursor.offset + 1,
        }
        return Request(self.endpoint, parameters, secret_query={"api_key": self.key})

    def parse(self, reply: Reply, query: Query, cursor: Cursor) -> ResultPage:
        response = read_json(reply, _Answer).response
        if response.status != "OK":
            raise SourceError(Failure("api_error", response.status.replace(self.key, "(key)")))
        hits = [
            Hit(found.url, strip_markup(found.title), strip_markup(found.desc)) for found in response.results
        ]
        total = response.head.results if response.head else None
        return ResultPage(hits, cursor.offset + len(hits) < (total or 0), total)
