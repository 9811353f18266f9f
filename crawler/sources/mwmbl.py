"""Mwmbl: a small, non-profit index with no phrases, counts or paging."""

from msgspec import Struct

from crawler.client import read_json
from crawler.messages import Reply, Request
from crawler.sources.base import Hit, Query
from crawler.sources.search import Cursor, ResultPage, WebEngine


class _Segment(Struct):
    value: str


class _Result(Struct):
    url: str
    title: list[_Segment] = []
    extract: list[_Segment] = []


class Mwmbl(WebEngine):
    name = "mwmbl"
    address = "https://api.mwmbl.org"
    path = "/api/v1/search/"
    rate = 30  # Its terms forbid excessive automated querying, and name no figure.
    concurrency = 1
    page_size = 100

    def request(self, text: str, query: Query, cursor: Cursor) -> Request:
        return Request(self.endpoint, {"s": text})

    def parse(self, reply: Reply, query: Query, cursor: Cursor) -> ResultPage:
        results = read_json(reply, list[_Result])
        return ResultPage(
            [Hit(found.url, _join(found.title), _join(found.extract)) for found in results], more=False
        )


def _join(segments: list[_Segment]) -> str:
    return "".join(segment.value for segment in segments)
