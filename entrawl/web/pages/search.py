"""The front page, searching and browsing, and stored text."""

from collections.abc import Sequence
from contextlib import suppress

from aiohttp import web

from entrawl.public import Entrawl, InputError, SongEntry, SongResult
from entrawl.web.endpoints import collection, openapi, texts
from entrawl.web.rendering import redirect, render
from entrawl.web.routing import Routes
from entrawl.web.values import Depth, EntityType, Id, Page, Words, Year, found

PREVIEW = 6  # Rows of each list on the front page.
NAMESAKES = 30
BROWSED = 60
HITS = 10

routes = Routes()


@routes.add("GET", "/")
def home(api: Entrawl, request: web.Request) -> web.Response:
    entities = api.listing(limit=PREVIEW).entities
    return render(
        request, "home", entities=entities, songs=api.stored_songs(limit=PREVIEW), jobs=api.jobs(PREVIEW)
    )


@routes.add("GET", "/search")
def search(api: Entrawl, request: web.Request, q: Words = "") -> web.Response:
    if not q:
        return redirect("/entities")
    named = list(dict.fromkeys([*api.find(q), *api.suggest(q, NAMESAKES)]))[:NAMESAKES]
    artist, _, title = (words.strip() for words in q.partition(" - "))
    songs: Sequence[SongEntry | SongResult] = api.stored_songs(artist, limit=NAMESAKES)
    with suppress(InputError):
        songs = [song] if title and (song := api.lyrics(artist, title)) else songs
    return render(request, "search", q=q, entities=named, near=[] if named else api.near(q), songs=songs)


@routes.add("GET", "/entities")
def browse(
    api: Entrawl, request: web.Request, kind: EntityType | None = None, after: str = ""
) -> web.Response:
    return render(request, "entities", kind=kind, page=collection.entities(api, kind, after, BROWSED))


@routes.add("GET", "/stored")
def stored(api: Entrawl, url: str, year: Year | None = None) -> web.Response:
    """The text that a page had in that year, or else the nearest that is stored. Of several, the latest."""
    dates = api.versions(url)
    distance = {number: abs(int((date or "0")[:4]) - (year or 9999)) for number, date in dates.items()}
    missing = f"no text of {url} is stored; `entrawl crawl` fetches a page, `entrawl import warc` reads yours"
    nearest = found(min(reversed(distance), key=distance.__getitem__, default=None), missing)
    return redirect(f"/documents/{nearest}")


@routes.add("GET", "/documents")
def documents(
    api: Entrawl, request: web.Request, q: Words = "", year: Year | None = None, after: Depth = 0
) -> web.Response:
    page = texts.search(api, q, year=year, after=after, limit=HITS) if q else Page([], None)
    return render(request, "documents", q=q, year=year, page=page)


@routes.add("GET", "/documents/{number}")
def document(api: Entrawl, request: web.Request, number: Id) -> web.Response:
    text = texts.document(api, number)
    return render(request, "document", document=text, versions=api.versions(text.url))


@routes.add("GET", "/api")
def reference(request: web.Request) -> web.Response:
    return render(request, "reference", description=openapi())
