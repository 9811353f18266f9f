"""What the search engines share: queries in which nothing is an operator, and paging."""

import html
import re
from abc import abstractmethod
from typing import ClassVar

from msgspec import Struct

from crawler.client import Client
from crawler.messages import Reply, Request
from crawler.sources.base import Engine, Hit, Query, Results

# Inside quotes: what ends them, wildcards, field prefixes, and SearXNG's commands, which ignore quotes.
_PHRASE_OPERATORS = re.compile(r'["“”„«»＂\\*?:|~^{}\[\]\x00-\x1f]|(?<!\w)[!<]+')
# Outside quotes any punctuation may be an operator, and a dot makes a word look like a URL.
_WORD_OPERATORS = re.compile(r"[!-&(-/:-@\[-`{-~“”„«»＂\x00-\x1f]")
_TAG = re.compile(r"</?[a-z][^<>]*>")


class ResultPage(Struct, frozen=True):
    """One page of results."""

    hits: list[Hit]
    more: bool
    total: int | None = None


class Cursor(Struct, frozen=True):
    """Which page of results to ask for."""

    page: int  # From 1.
    offset: int  # The hits on earlier pages.
    size: int


class WebEngine(Engine):
    """An engine that takes one request for each page of results."""

    page_size: ClassVar[int]  # The most hits that it gives for one request.
    max_hits: ClassVar[int] = 200  # The deepest that it is paged.

    @abstractmethod
    def request(self, text: str, query: Query, cursor: Cursor) -> Request:
        """`text` is the query, written out."""

    @abstractmethod
    def parse(self, reply: Reply, query: Query, cursor: Cursor) -> ResultPage:
        """Raises `SourceError` unless the reply is an answer."""

    async def search(self, client: Client, query: Query, limit: int) -> Results:
        text = write_query(query, quotes=self.phrases)
        if not text or not (limit or self.counts):
            return Results([])
        limit = min(limit, self.max_hits)
        cursor = Cursor(1, 0, min(max(limit, 1), self.page_size))
        hits: dict[str, Hit] = {}
        while True:
            page = await self._ask(client, text, query, cursor)
            known = len(hits)
            for hit in page.hits:
                hits.setdefault(hit.url, hit)
            # A page that is a hit or two short does not justify another request, which may be paid for.
            enough = len(hits) >= limit or cursor.page * cursor.size >= limit
            if enough or not page.more or len(hits) == known:
                return Results(list(hits.values())[:limit], page.total)
            cursor = Cursor(cursor.page + 1, cursor.offset + len(page.hits), cursor.size)

    async def _ask(self, client: Client, text: str, query: Query, cursor: Cursor) -> ResultPage:
        request = self.request(text, query, cursor)
        return await client.call(self.service, request, lambda reply: self.parse(reply, query, cursor))


def write_query(query: Query, quotes: bool) -> str:
    """Loose words go in lower case, because AND, OR and NOT are operators."""
    phrases = [" ".join(_PHRASE_OPERATORS.sub(" ", phrase).split()) for phrase in query.phrases if quotes]
    loose = " ".join(query.words if quotes else (*query.phrases, *query.words))
    words = _WORD_OPERATORS.sub(" ", loose).lower().split()
    return " ".join([*(f'"{phrase}"' for phrase in phrases if phrase), *words])


def strip_markup(snippet: str | None) -> str:
    return " ".join(html.unescape(_TAG.sub("", snippet or "")).split())
