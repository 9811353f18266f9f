"""Co-occurrence runs: the heat map, and the evidence for one name."""

from aiohttp import web

from entrawl.public import Entrawl
from entrawl.web.rendering import render
from entrawl.web.routing import Routes
from entrawl.web.values import Id, Offset, Words, found, must_exist, page_of

CELLS = 2000  # On a page of the heat map, within these bounds on its rows:
FEWEST_ROWS, MOST_ROWS = 5, 50

routes = Routes()


@routes.add("GET", "/categories")
def runs(api: Entrawl, request: web.Request) -> web.Response:
    return render(request, "runs", runs=api.runs())


@routes.add("GET", "/categories/{job}")
def heat_map(api: Entrawl, request: web.Request, job: Id, after: Offset = 0) -> web.Response:
    with must_exist():
        run = api.run(job)
    size = min(max(CELLS // (len(run.categories) or 1), FEWEST_ROWS), MOST_ROWS)
    page = page_of(api.heat_map(job, after, size + 1), after, size)
    # Names of one category stand together, so that the map shows its blocks.
    columns: dict[str | None, int] = {name: place for place, name in enumerate(run.categories)}
    page.items.sort(key=lambda row: columns.get(row.answer.category, len(columns)))
    has_job = [record.id for record in api.jobs(1, before=job + 1)] == [job]  # A run outlives its job.
    return render(request, "run", run=run, page=page, has_job=has_job)


@routes.add("GET", "/categories/{job}/name")
def evidence(api: Entrawl, request: web.Request, job: Id, name: Words, other: Words = "") -> web.Response:
    """The snippets are those with `other`: by default the name's category, or its nearest neighbour."""
    with must_exist():
        run = api.run(job)
        answer = found(next(api.answers(job, [name]), None), f"{name!r} is not one of this run's names")
        other = other or answer.category or next((near.name for near in answer.related), "")
        snippets = api.snippets(name, other, job) if other else []
    return render(request, "instance", run=run, answer=answer, other=other, snippets=snippets)
