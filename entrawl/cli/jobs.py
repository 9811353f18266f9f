"""`entrawl jobs`, `tail`, `retry` and `cancel`."""

from datetime import datetime
from importlib import import_module
from typing import Annotated

from typer import Argument, Option, Typer

from entrawl.cli.options import Detach, Json, examples
from entrawl.cli.output import note, print_json, print_table

app = Typer()
JobId = Annotated[int, Argument(metavar="JOB", help="The job's id.")]


@app.command(epilog=examples("jobs", "jobs 7 --json"))
def jobs(
    job: Annotated[int | None, Argument(metavar="JOB", help="List this job's failures instead.")] = None,
    limit: Annotated[int, Option(min=0, max=10**9, metavar="N", help="The most lines; 0 for all.")] = 50,
    json: Json = False,
) -> None:
    """List the newest jobs, or what failed in one."""
    from entrawl.api.base import Base

    with Base() as api:
        if job is not None:
            troubles = api.job(job).troubles(limit or None)
            if json:
                print_json(troubles)
            elif troubles:
                print_table(("reason", "part", "detail"), [(t.reason, t.label, t.detail) for t in troubles])
            else:
                note(f"Nothing has failed in job {job}.")
            return
        records = api.jobs(limit or None)
    if json:
        fields = "id", "kind", "state", "title", "created_at", "finished_at"
        print_json({name: getattr(record, name) for name in fields} for record in records)
    elif records:
        rows = [(str(r.id), r.kind, r.state, _local_time(r.created_at), r.title) for r in records]
        print_table(("id", "kind", "state", "created", "title"), rows)
    else:
        note('No jobs yet. Try `entrawl entity "The Beatles"`.')


@app.command(epilog=examples("tail", "tail 7"))
def tail(
    job: Annotated[
        int | None, Argument(metavar="JOB", help="By default each unfinished job, oldest first.")
    ] = None,
    json: Json = False,
) -> None:
    """Follow progress until the work is done."""
    from entrawl.api.base import Base
    from entrawl.cli.running import conclude, watch
    from uristore.jobs import ACTIVE

    with Base() as api:
        chosen = api.jobs(None, ACTIVE)[::-1] or api.jobs(1) if job is None else [api.job(job).progress().job]
        if not chosen:
            note("No jobs yet.")
        for record in chosen:
            handle = api.job(record.id)
            progress = watch(handle, False, (lambda progress: print_json([progress])) if json else None)
            note(f"Job {record.id} ({record.kind} {record.title}): {progress.job.state}.")
            if job is not None:
                conclude(handle, progress)


@app.command(epilog=examples("retry 7", "retry 7 --detach"))
def retry(job: JobId, detach: Detach = False, json: Json = False) -> None:
    """Resume a job, try its failed parts again, and print its result."""
    from entrawl.api.base import Base
    from entrawl.cli.running import see_through

    with Base() as api:
        handle = api.job(job)
        handle.retry()
        if detach:
            print_json([{"id": job} if json else job])
            return
        kind = handle.progress().job.kind
        commands = import_module(f"entrawl.cli.{'imports' if kind == 'import' else kind}")
        see_through(handle, print_json if json else commands.show)


@app.command(epilog=examples("cancel 7"))
def cancel(job: JobId, json: Json = False) -> None:
    """Stop a job. What it has stored stays."""
    from entrawl.api.base import Base

    with Base() as api:
        handle = api.job(job)
        handle.cancel()
        state = handle.progress().job.state
    if json:
        print_json([{"id": job, "state": state}])
    elif state == "cancelled":
        note(f"Job {job} is cancelled. `entrawl retry {job}` resumes it.")
    else:
        note(f"Job {job} had already ended: {state}.")


def _local_time(moment: float) -> str:
    return datetime.fromtimestamp(moment).astimezone().strftime("%Y-%m-%d %H:%M")
