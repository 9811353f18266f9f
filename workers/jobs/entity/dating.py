"""The last step, with a queue for each archive: the years in which an entity's best URIs were captured."""

import asyncio

from crawler.messages import Failure, SourceError
from crawler.sources.base import Archive
from extractors.uris import Uri
from uristore import jobs
from uristore.captures import YearCapture
from workers.context import Context
from workers.jobs.entity.values import DATE, Options
from workers.plan import Outcome


async def date(context: Context, options: Options, uris: list[Uri]) -> Outcome:
    name = context.part.step.partition(":")[2]
    if not isinstance(archive := context.sources.get(name), Archive):
        return Outcome(problem=Failure("cannot_run", f"this worker has no archive {name}"), state="failed")
    rows: list[YearCapture] = []
    failures: list[Failure] = []

    async def look_up(uri: Uri) -> None:
        try:
            captures = await archive.captures(context.client, uri.url)
        except SourceError as error:
            failures.append(error.failure)
        else:
            rows.extend(
                YearCapture(uri.key, int(c.timestamp[:4]), name, c.timestamp, c.link) for c in captures
            )

    async with asyncio.TaskGroup() as group:
        for uri in uris:
            group.create_task(look_up(uri))
    if not failures:
        return Outcome(rows=rows)
    first = failures[0]
    detail = f"{name}: {first.detail or first.reason}; {len(failures)} of {len(uris)} URIs are not dated"
    problem = Failure(first.reason, detail)
    return Outcome(rows=rows, problem=problem, state="failed" if len(failures) == len(uris) else "partial")


async def check_reached(context: Context, options: Options, _: None) -> Outcome:
    """Ends a job that has only archives for sources, and fails it if none of them answered."""
    progress = await context.store.read(jobs.progress, context.job.id)
    steps = [step for step in progress.steps if step.name.startswith(DATE)]
    if steps and all(step.retryable == step.total for step in steps):
        return Outcome(problem=Failure("no_source", "no archive could be reached"), state="failed")
    return Outcome()
