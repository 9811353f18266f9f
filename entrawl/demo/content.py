"""What the invented web holds, and a small search index over it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape

from msgspec import Struct

from extractors.names import fold, name_key
from extractors.wikidata import article_path


class Page(Struct):
    url: str
    title: str
    text: str
    html: str
    status: int = 200
    years: Sequence[int] = ()


class Item(Struct):
    id: str
    label: str
    description: str
    instance_of: int
    aliases: Sequence[str]
    website: str | None
    identifiers: Mapping[str, str]
    title: str | None
    links: Sequence[str]
    lang: str
    article: str = ""


class Index:
    """Finds the pages that have every word and quoted phrase, in the order in which they were added."""

    def __init__(self) -> None:
        self._pages: list[tuple[Page, str]] = []
        self._having: defaultdict[str, set[int]] = defaultdict(set)

    def add(self, page: Page) -> None:
        words = _words(f"{page.title} {page.text}")
        for word in words:
            self._having[word].add(len(self._pages))
        self._pages.append((page, f" {' '.join(words)} "))

    def search(self, query: str) -> list[Page]:
        postings = sorted((self._having[word] for word in _words(query)), key=len)
        phrases = [f" {' '.join(_words(phrase))} " for phrase in re.findall('"([^"]*)"', query)]
        found = (self._pages[number] for number in sorted(set.intersection(*postings or [set()])))
        return [page for page, text in found if all(phrase in text for phrase in phrases)]


class Content:
    def __init__(self) -> None:
        self.pages: dict[str, Page] = {}
        self.web = Index()
        self.articles = Index()
        self.items: dict[str, Item] = {}
        self.named: defaultdict[str, list[Item]] = defaultdict(list)
        self.titled: dict[str, Item] = {}
        self.formatters: dict[str, str] = {}
        self.tracks: defaultdict[tuple[str, str], list[dict[str, object]]] = defaultdict(list)
        self._uploads = 0

    def add_page(self, page: Page, indexed: bool) -> None:
        self.pages[page.url] = page
        if indexed:
            self.web.add(page)

    def add_item(self, item: Item, wiki: str) -> None:
        self.items[item.id] = item
        for name in {name_key(name) for name in (item.label, *item.aliases)}:
            self.named[name].append(item)
        if item.title:
            self.titled[item.title] = item
            item.article = wiki + article_path(item.title)
            text = f"{item.label}: {item.description}."
            html = f"<title>{escape(item.title)}</title><main><p>{escape(text)}</p></main>"
            self.pages[item.article] = page = Page(item.article, item.title, text, html)
            self.articles.add(page)

    def add_track(self, artist: str, title: str, lyrics: str | None, album: str, duration: int) -> None:
        self._uploads += 1
        field = "syncedLyrics" if re.match(r"\[\d\d:", lyrics or "") else "plainLyrics"
        names = {"trackName": title, "artistName": artist, "albumName": album}
        facts = {"id": self._uploads, "duration": duration, "instrumental": lyrics is None}
        self.tracks[name_key(artist), name_key(title)].append({**names, **facts, field: lyrics})


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
