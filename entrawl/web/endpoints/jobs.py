"""Jobs, and the fleet that runs them."""

from collections.abc import AsyncGenerator

from redis import RedisError

from entrawl.public import (
    Answer,
    Comparison,
    CrawlResult,
    EntityResult,
    Entrawl,
    EntrawlError,
    Estimate,
    ImportReport,
    JobRecord,
    Member,
    Progress,
    SongResult,
    Trouble,
    Update,
)
from entrawl.web.orders import AnyOrder
from entrawl.web.routing import Routes
from entrawl.web.values import (
    PAGE,
    Id,
    Limit,
    Offset,
    Page,
    job_numbered,
    page_of,
)
from uristore.jobs import JobState

Results = (
    Page[EntityResult]
    | Page[SongResult]
    | Page[Answer]
    | Page[CrawlResult]
    | Page[Comparison]
    | Page[ImportReport]
)

routes = Routes()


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
