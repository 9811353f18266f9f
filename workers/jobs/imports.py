"""The import job: read files on the machine that holds them, then finish what depends on all of them."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar, get_args

from msgspec import json
from sqlalchemy import Connection

from crawler.messages import Failure
from extractors.datasets.formats import Kind
from extractors.errors import InputError
from extractors.wikipedia import HEADINGS
from uristore import jobs, naming, parts, statistics
from workers.context import Context
from workers.imports.files import check_language, find_files
from workers.imports.finishing import finish
from workers.imports.matching import EVIDENCE_KEYS
from workers.imports.reading import TICK_SECONDS, Advance, Checkpoint, Options, read_files
from workers.imports.report import ImportReport
from workers.plan import FINISH, Outcome, Part, Plan, title_of, to_json
from workers.workspace import Workspace

READ = "read"
FINISH_SIZE = 100  # The finishing step counts in percent.
DERIVING_SHARE = 80  # The rest is for the search index and the statistics.
RECOUNTED_SHARE = 0.01  # An import smaller than this share of the URIs leaves the statistics marked stale.

T = TypeVar("T")


class StoppedError(Exception):
    """The part was cancelled or handed back. Raising this rolls back the open transaction."""


def plan(workspace: Workspace, kind: Kind, paths: Iterable[Path], lang: str | None, refresh: bool) -> Plan:
    if kind not in get_args(Kind):
        raise InputError(f"there is no kind of import {kind!r}; choose from {', '.join(get_args(Kind))}")
    lang = check_language(lang)
    files, left_out = find_files(kind, paths)
    notes = [f"Left out: {problem}." for problem in left_out]
    with workspace.store.read() as connection:
        names = naming.count_names(connection) if kind in EVIDENCE_KEYS else 0
    if kind in EVIDENCE_KEYS and not names:
        notes.append(
            f"No entities are known yet, so no {'anchor text' if kind == 'warc' else 'tag'} can match one. "
            "Import entities, wikipedia or wikidata, and then repeat this import."
        )
    if kind == "wikipedia" and lang and lang not in HEADINGS:
        notes.append(
            f"The heading of external links in {lang!r} is not known, so only the English one counts."
        )
    title = f"{kind} {title_of((Path(file.name).name for file in files), len(files))}"
    here = workspace.machine
    steps = [
        Part(step, 0, title, machine=here, size=size)
        for step, size in ((READ, sum(file.size for file in files)), (FINISH, FINISH_SIZE))
    ]
    options = Options(kind, lang, workspace.settings.extractor, files, here, names, notes)
    return Plan("import", title, options, steps, refresh=refresh)


def resume(connection: Connection, planned: Plan) -> int | None:
    """Take up the same import, if it was started and has not ended well."""
    options = to_json(planned.options)
    for job in jobs.newest(connection, None, ("queued", "running", "cancelled", "failed")):
        if job.kind == "import" and job.options == options and not planned.refresh:
            jobs.retry(connection, job.id)
            return job.id
    return None


async def read(context: Context, options: Options, _: None) -> Outcome:
    at = _checkpoint(context.part.output, options)
    store = context.workspace.store
    at = await _in_thread(context, lambda advance: read_files(store, context.job.id, options, at, advance))
    if at.report.damaged and not at.report.counts:
        return Outcome(at, problem=Failure("unreadable", at.report.damage[0].reason), state="failed")
    return Outcome(at)


async def conclude(context: Context, options: Options, _: None) -> Outcome:
    workspace = context.workspace
    counts: Counter[str] = Counter()

    def work(advance: Advance) -> None:
        due = 0.0
        for share in finish(workspace.store, context.job.id, options.kind, counts):
            if time.monotonic() > due:
                with workspace.store.write() as connection:
                    advance(connection, int(share * DERIVING_SHARE), "null")
                due = time.monotonic() + TICK_SECONDS
        if options.kind in ("warc", "documents"):
            workspace.index.catch_up()
        with workspace.store.read() as connection:
            added = counts.total() + sum(next(results(connection, context.job.id)).counts.values())
        kept = statistics.statistics(workspace.store)
        if kept.stale and added >= RECOUNTED_SHARE * kept.uris:
            statistics.refresh(workspace.store)

    await _in_thread(context, work)
    return Outcome(counts)


def results(connection: Connection, job: int, start: int = 0) -> Iterator[ImportReport]:
    """One report, of what has been read so far."""
    options = json.decode(jobs.get(connection, job).options, type=Options)
    for part in parts.page(connection, job, READ, start):
        report = _checkpoint(part.output, options).report
        report.counts |= json.decode(parts.page(connection, job, FINISH)[0].output or "null") or {}
        yield report


def _checkpoint(output: str | None, options: Options) -> Checkpoint:
    saved = json.decode(output or "null", type=Checkpoint | None)
    return saved or Checkpoint(ImportReport(options.kind, len(options.files), notes=options.notes))


async def _in_thread(context: Context, work: Callable[[Advance], T]) -> T:
    """A thread cannot be cancelled, so it stops itself when it next reports its progress."""
    stopped = threading.Event()

    def advance(connection: Connection, done: int, output: str) -> None:
        if stopped.is_set() or not parts.checkpoint(connection, context.part, done, output):
            raise StoppedError

    try:
        return await asyncio.to_thread(work, advance)
    except StoppedError:
        return await asyncio.Future()  # The fetcher drops a cancelled part when it next renews its leases.
    finally:
        stopped.set()


STEPS = {READ: read, FINISH: conclude}
