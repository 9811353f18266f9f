"""Wikipedia: an article's External links, and full-text search."""

import re

from msgspec import Struct, field

from crawler.client import Client
from crawler.messages import Reply, Request
from crawler.sources.base import Hit, Query
from crawler.sources.search import Cursor, ResultPage, WebEngine, strip_markup
from crawler.sources.wikimedia import Envelope, Wikimedia, api_request, malformed, read_answer
from extractors.priors import is_catalogue
from extractors.wikidata import article_path
from extractors.wikipedia import is_links_heading

SMALLEST_BOX = 3  # Links to library catalogues. Fewer may be an editor's choice.

_AUTHORITY = re.compile(r"https?://(?:www\.)?(?:viaf|isni)\.org/")
_EDIT_LINK = re.compile(r"https?://www\.wikidata\.org/")  # The pencil beside a link that Wikidata supplied.


class _Section(Struct):
    line: str
    index: str = ""


class _Parse(Struct):
    sections: list[_Section] | None = None
    externallinks: list[str] | None = None


class _Parsed(Envelope):
    parse: _Parse | None = None


class _Result(Struct):
    title: str
    snippet: str = ""


class _Info(Struct):
    totalhits: int | None = None


class _Search(Struct):
    search: list[_Result]
    searchinfo: _Info | None = None


class _Found(Envelope):
    query: _Search | None = None
    more: dict[str, str | int] | None = field(name="continue", default=None)


class Wikipedia(Wikimedia, WebEngine):
    name = "wikipedia"
    address = "https://{lang}.wikipedia.org"
    phrases = True
    counts = True
    finds_lyrics = False
    page_size = 500
    max_hits = 10_000

    @property
    def voter(self) -> str:
        return "wikipedia-search"

    async def external_links(self, client: Client, title: str, lang: str) -> list[str]:
        """The links under that heading alone: the article's other links are mostly citations."""
        sections = (await self._parse(client, title, lang, prop="sections")).sections or []
        headed = [section for section in sections if is_links_heading(strip_markup(section.line), lang)]
        if not headed or not headed[-1].index.isdecimal():  # A section from a template has an index like T-1.
            return []
        parsed = await self._parse(client, title, lang, prop="externallinks", section=headed[-1].index)
        urls = [f"https:{url}" if url.startswith("//") else url for url in parsed.externallinks or []]
        return _without_authority_box([url for url in urls if not _EDIT_LINK.match(url)], lang)

    def request(self, text: str, query: Query, cursor: Cursor) -> Request:
        return api_request(
            self.endpoint.replace("{lang}", query.lang),
            action="query",
            list="search",
            srsearch=text,
            srnamespace=0,
            srlimit=cursor.size,
            sroffset=cursor.offset,
            srinfo="totalhits",
            srprop="snippet",
        )

    def parse(self, reply: Reply, query: Query, cursor: Cursor) -> ResultPage:
        answer = read_answer(reply, _Found)
        if answer.query is None:
            raise malformed("search results")
        site = self.base.replace("{lang}", query.lang)
        hits = [
            Hit(site + article_path(found.title), found.title, strip_markup(found.snippet))
            for found in answer.query.search
        ]
        info = answer.query.searchinfo
        return ResultPage(hits, answer.more is not None, info.totalhits if info else None)

    async def _parse(self, client: Client, title: str, lang: str, **parameters: str) -> _Parse:
        endpoint = self.endpoint.replace("{lang}", lang)
        request = api_request(endpoint, action="parse", page=title, redirects=1, **parameters)
        return await client.call(self.service, request, _read_parse)


def _read_parse(reply: Reply) -> _Parse:
    answer = read_answer(reply, _Parsed)
    parsed = answer.parse or _Parse()
    if parsed == _Parse() and not answer.error:
        raise malformed("sections or links")
    return parsed


def _without_authority_box(urls: list[str], lang: str) -> list[str]:
    """A template at the foot of the section repeats Wikidata's library identifiers, which no editor chose.

    They would vote twice and fill the first ten. English articles end with the box; others may go on.
    """
    catalogues = {at for at, url in enumerate(urls) if is_catalogue(url)}
    start = next((at for at, url in enumerate(urls) if _AUTHORITY.match(url)), None)
    if start is None or len(catalogues) < SMALLEST_BOX:
        return urls
    while start - 1 in catalogues:
        start -= 1
    return urls[:start] + (urls[max(catalogues) + 1 :] if lang != "en" else [])
