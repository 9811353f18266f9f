"""The JSON API. Each docstring is its route's summary in the OpenAPI description."""

from collections.abc import AsyncGenerator
from functools import cache

from msgspec import Struct
from redis import RedisError

from entrawl.public import (
    Answer,
    Comparison,
    CrawlResult,
    Entity,
    EntityResult,
    Entrawl,
    EntrawlError,
    Estimate,
    Evaluation,
    ImportReport,
    JobRecord,
    Match,
    Member,
    Progress,
    RankedUri,
    Related,
    Run,
    Snippet,
    SongEntry,
    SongResult,
    Statistics,
    Text,
    Trouble,
    Update,
)
from entrawl.web.openapi import Schema, describe
from entrawl.web.orders import AnyOrder
from entrawl.web.routing import Routes
from entrawl.web.values import (
    Depth,
    EntityType,
    Id,
    Limit,
    Offset,
    Page,
    Words,
    Year,
    entity_named,
    found,
    job_numbered,
    must_exist,
    page_of,
)
from uristore.jobs import JobState

PAGE = 50
NOT_COUNTED = "this large collection has no stored figures; run `entrawl {}`"

Results = (
    Page[EntityResult]
    | Page[SongResult]
    | Page[Answer]
    | Page[CrawlResult]
    | Page[Comparison]
    | Page[ImportReport]
)

routes = Routes()


class Problem(Struct):
    error: str


class Verdict(Struct, forbid_unknown_fields=True):
    """What a curator says about a URI. Naming a new one adds it."""

    url: str
    curator: str
    vote: int | None = None
    tags: list[str] = []
    hide: bool = False


class Hits(Page[Match]):
    total: int


class Voted(Struct):
    key: str


@routes.add("GET", "/api/entities")
def entities(
    api: Entrawl, kind: EntityType | None = None, after: str = "", limit: Limit = PAGE
) -> Page[Entity]:
    """All entities, or those of one type, by key."""
    listing = api.listing(kind, after, limit)
    return Page(listing.entities, listing.after)


@routes.add("GET", "/api/suggestions")
def suggestions(api: Entrawl, q: Words, limit: Limit = 10) -> list[Entity]:
    """Entities with a name that starts with `q` or, if there are none, is spelled much like it."""
    return api.suggest(q, limit) or api.near(q, limit)


@routes.add("GET", "/api/entities/{name}")
def entity(api: Entrawl, name: Words) -> Entity:
    """The entity that a key, a title or an alias most likely means."""
    return entity_named(api, name)


@routes.add("GET", "/api/entities/{name}/uris")
def uris(
    api: Entrawl,
    name: Words,
    year: Year | None = None,
    tag: Words | None = None,
    source: Words | None = None,
    explain: bool = False,
    after: Offset = 0,
    limit: Limit = PAGE,
) -> Page[RankedUri]:
    """An entity's URIs, best first. `explain` adds every vote, and the hidden URIs."""
    ranked = api.uris(entity_named(api, name), year=year, tag=tag, source=source, explain=explain)
    return page_of(ranked[after:], after, limit)


@routes.add("GET", "/api/entities/{name}/related")
def related(api: Entrawl, name: Words, year: Year | None = None, limit: Limit = 20) -> list[Related]:
    """The entities that an entity's pages name most often."""
    return api.related(entity_named(api, name).key, year, limit)


@routes.add("POST", "/api/entities/{name}/votes")
def vote(api: Entrawl, name: Words, body: Verdict) -> Voted:
    """Add, rate, tag or hide a URI."""
    whose = entity_named(api, name)
    return Voted(api.vote(whose, body.url, body.vote, curator=body.curator, tags=body.tags, hide=body.hide))


@routes.add("DELETE", "/api/entities/{name}/votes")
def unvote(api: Entrawl, name: Words, url: str, curator: Words) -> Voted:
    """Take back all that a curator said about a URI."""
    return Voted(api.unvote(entity_named(api, name), url, curator=curator))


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


@routes.add("GET", "/api/stats")
def stats(api: Entrawl) -> Statistics:
    """The size and coverage of the collection, as last counted."""
    return found(api.last_stats(), NOT_COUNTED.format("stats"))


@routes.add("GET", "/api/evaluation")
def evaluation(api: Entrawl) -> Evaluation:
    """Coverage, overlap, MRR and nDCG, as last evaluated."""
    return found(api.last_evaluation(), NOT_COUNTED.format("evaluate"))


@routes.add("GET", "/api/jobs")
def jobs(
    api: Entrawl, state: JobState | None = None, after: Id | None = None, limit: Limit = PAGE
) -> Page[JobRecord]:
    """Jobs, newest first."""
    records = api.jobs(limit + 1, [state] if state else (), after)
    return Page(records[:limit], records[limit - 1].id if len(records) > limit else None)


@routes.add("POST", "/api/jobs", 202)
def enqueue(api: Entrawl, body: AnyOrder) -> Progress:
    """Enqueue a job."""
    return api.submit(body.plan(api)).progress()


@routes.add("POST", "/api/estimates")
def estimate(api: Entrawl, body: AnyOrder) -> list[Estimate]:
    """The requests and the time that a job would take for each source."""
    return list(body.plan(api).estimates)


@routes.add("GET", "/api/jobs/{job}")
def progress(api: Entrawl, job: Id) -> Progress:
    """A job's state, steps and failures by reason."""
    return job_numbered(api, job).progress()


@routes.add("GET", "/api/jobs/{job}/events")
def events(api: Entrawl, job: Id) -> AsyncGenerator[Update]:
    """Server-sent `progress` events until the job ends, and then one `end`."""
    return job_numbered(api, job).updates(work=False)


@routes.add("GET", "/api/jobs/{job}/results")
def results(api: Entrawl, job: Id, after: Offset = 0, limit: Limit = PAGE) -> Results:
    """A job's results so far, in the order of its input."""
    return page_of(job_numbered(api, job).results(after, limit + 1), after, limit)


@routes.add("GET", "/api/jobs/{job}/failures")
def failures(api: Entrawl, job: Id, after: Offset = 0, limit: Limit = PAGE) -> Page[Trouble]:
    """The parts that failed and why, those that a retry may cure first."""
    return page_of(job_numbered(api, job).troubles(after + limit + 1)[after:], after, limit)


@routes.add("POST", "/api/jobs/{job}/retry")
def retry(api: Entrawl, job: Id) -> Progress:
    """Queue again the parts that failed or were cancelled."""
    job_numbered(api, job).retry()
    return progress(api, job)


@routes.add("POST", "/api/jobs/{job}/cancel")
def cancel(api: Entrawl, job: Id) -> Progress:
    """Stop a job. What it has stored stays."""
    job_numbered(api, job).cancel()
    return progress(api, job)


@routes.add("GET", "/api/workers")
def workers(api: Entrawl) -> list[Member]:
    """The live workers."""
    try:
        return api.workers()
    except RedisError as error:
        raise EntrawlError(f"cannot reach Redis: {error}; run `entrawl doctor`") from error


@routes.add("GET", "/healthz")
def health(api: Entrawl) -> str:
    """`ok` if the store and Redis answer, or else status 503. Needs no token."""
    try:
        api.jobs(1)
        workers(api)
    except EntrawlError as error:  # Its message names hosts and paths, which are not for everyone.
        raise EntrawlError("the store or Redis does not answer; run `entrawl doctor`") from error
    return "ok\n"


@routes.add("GET", "/metrics")
def metrics(api: Entrawl) -> str:
    """The fleet's figures, for Prometheus."""
    return api.metrics()


@routes.add("GET", "/api/openapi.json")
@cache
def openapi() -> Schema:
    """This API, described in OpenAPI 3.1."""
    return describe(routes, Problem)
