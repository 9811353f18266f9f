"""Stored pages, lyrics, and what co-occurs in pages."""

from entrawl.public import (
    Answer,
    Entrawl,
    Match,
    Run,
    Snippet,
    SongEntry,
    SongResult,
    Text,
)
from entrawl.web.routing import Routes
from entrawl.web.values import (
    PAGE,
    Depth,
    Id,
    Limit,
    Offset,
    Page,
    Words,
    Year,
    found,
    must_exist,
    page_of,
)

routes = Routes()


class Hits(Page[Match]):
    total: int


@routes.add("GET", "/api/documents")
def search(
    api: Entrawl,
    q: Words,
    phrase: bool = False,
    year: Year | None = None,
    after: Depth = 0,
    limit: Limit = 10,
) -> Hits:
    """The stored pages that hold all of the words, or the very phrase."""
    matches = api.search(q, phrase=phrase, year=year, limit=after + limit)
    return Hits(matches.hits[after:], after + limit if matches.total > after + limit else None, matches.total)


@routes.add("GET", "/api/documents/{number}")
def document(api: Entrawl, number: Id) -> Text:
    """The stored text of a page."""
    return found(api.document(number), f"there is no document {number}")


@routes.add("GET", "/api/songs")
def songs(api: Entrawl, artist: Words = "", after: str = "", limit: Limit = PAGE) -> Page[SongEntry]:
    """Stored songs by artist and title, of the artists whose names start with `artist`."""
    entries = api.stored_songs(artist, after, limit + 1)
    return Page(entries[:limit], entries[limit - 1].key if len(entries) > limit else None)


@routes.add("GET", "/api/lyrics")
def lyrics(api: Entrawl, artist: Words, title: Words) -> SongResult:
    """A song's consensus, with each word's support and the versions behind it."""
    return found(api.lyrics(artist, title), "that song has not been searched for; enqueue a song job")


@routes.add("GET", "/api/runs")
def runs(api: Entrawl, after: Offset = 0, limit: Limit = PAGE) -> Page[Run]:
    """Finished co-occurrence runs, newest first. A run has the id of its job."""
    return page_of(api.runs(after + limit + 1)[after:], after, limit)


@routes.add("GET", "/api/runs/{job}/answers")
def answers(api: Entrawl, job: Id, after: Offset = 0, limit: Limit = PAGE) -> Page[Answer]:
    """Each instance's counts, category, neighbours and tags."""
    with must_exist():
        return page_of((row.answer for row in api.heat_map(job, after, limit + 1)), after, limit)


@routes.add("GET", "/api/runs/{job}/snippets")
def snippets(api: Entrawl, job: Id, instance: Words, other: Words) -> list[Snippet]:
    """The snippets behind an instance's count with a category, a tag or another instance."""
    with must_exist():
        return api.snippets(instance, other, job)
