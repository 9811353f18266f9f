"""Following and steering jobs."""

from collections import Counter
from functools import lru_cache

from aiohttp import web

from entrawl.public import Entrawl, EntrawlError, JobRecord, Member, Progress
from entrawl.web.endpoints import jobs as endpoints
from entrawl.web.rendering import redirect, render
from entrawl.web.routing import Routes
from entrawl.web.values import Id, Offset

JOBS = 20  # On a page, as are the next two.
RESULTS = 25
FAILURES = 25

routes = Routes()


@routes.add("GET", "/jobs")
def listing(api: Entrawl, request: web.Request, after: Id | None = None) -> web.Response:
    page = endpoints.jobs(api, after=after, limit=JOBS)
    listed = [_progress(api, record) for record in page.items]
    reasons = sum((Counter(progress.reasons) for progress in listed), Counter[str]())
    return render(
        request, "jobs", page=page, listed=listed, reasons=dict(reasons.most_common()), workers=_workers(api)
    )


@routes.add("GET", "/jobs/{job}")
def show(api: Entrawl, request: web.Request, job: Id, after: Offset = 0) -> web.Response:
    progress = endpoints.progress(api, job)
    return render(
        request,
        "job",
        progress=progress,
        job=progress.job,
        page=endpoints.results(api, job, after, RESULTS),
        failures=endpoints.failures(api, job, limit=FAILURES),
        workers=_workers(api),
    )


@routes.add("POST", "/jobs/{job}/retry")
def retry(api: Entrawl, job: Id) -> web.Response:
    endpoints.retry(api, job)
    return redirect(f"/jobs/{job}")


@routes.add("POST", "/jobs/{job}/cancel")
def cancel(api: Entrawl, job: Id) -> web.Response:
    endpoints.cancel(api, job)
    return redirect(f"/jobs/{job}")


def _progress(api: Entrawl, record: JobRecord) -> Progress:
    """Counting a large job's parts is slow, and they do not change once it has ended."""
    return (
        _at_end(api, record.id, record.finished_at) if record.finished_at else api.job(record.id).progress()
    )


@lru_cache(maxsize=1024)
def _at_end(api: Entrawl, job: int, _finished_at: float) -> Progress:
    return api.job(job).progress()


def _workers(api: Entrawl) -> list[Member] | None:
    """None while Redis is out of reach. The store still knows the jobs."""
    try:
        return endpoints.workers(api)
    except EntrawlError:
        return None
