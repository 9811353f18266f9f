"""What every job command does with its plan: estimate it, enqueue it, or see it through and print it."""

from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any, TypeVar

import typer

from entrawl.api.base import Base
from entrawl.api.job import Job
from entrawl.cli.output import duration, note, print_json, print_table
from entrawl.cli.progress import display
from uristore.jobs import Progress
from workers.plan import Plan

R = TypeVar("R")

LONG_SECONDS = 60  # A job that the sources' limits hold for longer says so at the start.
NOTICEABLE_SECONDS = 15
TROUBLES_SHOWN = 3


def start(
    api: Base,
    plan: Plan,
    show: Callable[[Iterable[R]], None],
    *,
    detach: bool,
    dry_run: bool,
    json: bool,
    preview: Callable[[Job[R]], None] | None = None,
) -> None:
    """`preview` is called again and again while the job runs."""
    if dry_run:
        _print_estimates(plan, json)
        return
    slowest = max(plan.estimates, key=lambda estimate: estimate.seconds, default=None)
    if slowest and slowest.seconds > LONG_SECONDS:
        note(
            f"This takes about {duration(slowest.seconds)}: the limits on {slowest.source} allow no less for "
            f"{slowest.requests:,} requests. Results are stored as they come; --dry-run lists every source."
        )
    waits = (one.seconds for one in plan.estimates if one.source in ("wikidata", "wikipedia"))
    if not api.settings.contact and max(waits, default=0) > NOTICEABLE_SECONDS:
        note("Wikimedia allows 20 times as many requests if you set ENTRAWL_CONTACT to your e-mail address.")
    job = api.submit(plan)
    if detach:
        print_json([{"id": job.id} if json else job.id])
    else:
        see_through(job, print_json if json else show, preview)


def see_through(
    job: Job[R], show: Callable[[Iterable[R]], None], preview: Callable[[Job[R]], None] | None = None
) -> None:
    try:
        progress = watch(job, True, lambda progress: preview(job) if preview and progress.active else None)
    except KeyboardInterrupt:
        note(f"Stopped. `entrawl retry {job.id}` resumes the job, and `entrawl cancel {job.id}` drops it.")
        raise
    show(job.results())
    conclude(job, progress)


def watch(job: Job[Any], work: bool, on_progress: Callable[[Progress], None] | None = None) -> Progress:
    with display() as show, closing(job.follow(work)) as updates:
        for update in updates:
            show(update)
            if on_progress:
                on_progress(update.progress)
    return update.progress


def conclude(job: Job[Any], progress: Progress) -> None:
    """Say what a retry could cure, and exit with 1 unless the job is done."""
    state = progress.job.state
    if retryable := sum(step.retryable for step in progress.steps):
        for trouble in job.troubles(min(retryable, TROUBLES_SHOWN)):
            note(f"{trouble.label}: {trouble.reason}" + (f" ({trouble.detail})" if trouble.detail else ""))
        note(f"Parts with trouble: {retryable:,}. `entrawl retry {job.id}` tries them again.")
    if state == "cancelled" or (state != "done" and not retryable):
        ending = "was cancelled" if state == "cancelled" else state
        note(f"Job {job.id} {ending}. `entrawl retry {job.id}` resumes it.")
    if state != "done":
        raise typer.Exit(1)


def _print_estimates(plan: Plan, json: bool) -> None:
    if json:
        print_json(plan.estimates)
    else:
        rows = [
            (estimate.source, estimate.requests, duration(estimate.seconds)) for estimate in plan.estimates
        ]
        print_table(("source", "requests", "time"), rows)
