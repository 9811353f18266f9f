"""Jobs, as users see them: accepted, counted, cancelled and retried."""

import time
from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal

from msgspec import Struct
from sqlalchemy import Connection, Exists, exists, func, select

from extractors.errors import InputError
from uristore.parts import PartState, lock_jobs
from uristore.schema.jobs import jobs, parts

JobState = Literal["queued", "running", "done", "failed", "cancelled"]
ACTIVE: tuple[JobState, ...] = ("queued", "running")


class JobRecord(Struct):
    id: int
    kind: str
    title: str
    state: JobState
    first_step: str
    options: str  # JSON, as are the names of the sources that the job is confined to.
    sources: str
    cutoff: float  # Replies older than this are not reused.
    created_at: float
    finished_at: float | None


class StepProgress(Struct):
    """Sizes are in parts, or in bytes for an import."""

    name: str
    total: int = 0
    finished: int = 0
    retryable: int = 0  # Parts that failed in whole or in part.


class Progress(Struct):
    job: JobRecord
    steps: list[StepProgress]
    reasons: dict[str, int]  # Parts for each reason of failure, most frequent first.

    @property
    def active(self) -> bool:
        return self.job.state in ACTIVE


def create(connection: Connection, **columns: object) -> int:
    insertion = jobs.insert().values(state="queued", **columns).returning(jobs.c.id)
    return int(connection.execute(insertion).scalar_one())


def get(connection: Connection, job: int) -> JobRecord:
    if 0 < job < 2**63 and (found := by_id(connection, [job])):
        return found[job]
    raise InputError(f"there is no job {job}; `entrawl jobs` lists them")


def by_id(connection: Connection, ids: Iterable[int]) -> dict[int, JobRecord]:
    rows = connection.execute(select(jobs).where(jobs.c.id.in_(list(ids))))
    return {row.id: JobRecord(*row) for row in rows}


def newest(
    connection: Connection, limit: int | None, states: Collection[str] = (), before: int | None = None
) -> list[JobRecord]:
    query = select(jobs).order_by(jobs.c.id.desc()).limit(limit)
    if states:
        query = query.where(jobs.c.state.in_(states))
    if before is not None:
        query = query.where(jobs.c.id < before)
    return [JobRecord(*row) for row in connection.execute(query)]


def progress(connection: Connection, job: int) -> Progress:
    record = get(connection, job)
    group = parts.c.state, parts.c.step, parts.c.reason
    counts = select(*group, func.count(), func.sum(parts.c.size), func.sum(parts.c.advanced))
    steps: dict[str, StepProgress] = {}
    reasons: Counter[str] = Counter()
    for state, name, reason, count, size, advanced in connection.execute(
        counts.where(parts.c.job == job).group_by(*group)
    ):
        step = steps.setdefault(name, StepProgress(name))
        step.total += int(size)
        step.finished += int(size if state in ("done", "partial", "failed") else advanced)
        step.retryable += count if state in ("partial", "failed") else 0
        if reason:
            reasons[reason] += count
    in_order = sorted(steps.values(), key=lambda step: (step.name != record.first_step, step.name))
    return Progress(record, in_order, dict(reasons.most_common()))


def mark(connection: Connection, ids: Collection[int], old: JobState, new: JobState) -> None:
    connection.execute(jobs.update().where(jobs.c.id.in_(ids), jobs.c.state == old).values(state=new))


def settle(connection: Connection, ids: Collection[int]) -> None:
    """Where no part is pending, start the job's finishing step or else close the job."""

    def has(*states: PartState) -> Exists:
        return exists().where(parts.c.job == jobs.c.id, parts.c.state.in_(states))

    first = parts.c.step == jobs.c.first_step
    all_failed = has("failed").where(first) & ~has("done", "partial").where(first)
    unfinishable = has("failed").where(parts.c.step == "finish")
    idle = select(jobs.c.id, has("waiting"), all_failed | unfinishable).where(
        jobs.c.id.in_(ids), jobs.c.state.in_(ACTIVE), ~has("pending")
    )
    for job, waiting, failed in connection.execute(idle).all():
        if waiting and not failed:
            _move_parts(connection, job, ["waiting"], state="pending")
        else:
            _close(connection, job, "failed" if failed else "done")


def cancel(connection: Connection, job: int) -> None:
    lock_jobs(connection, [job])
    if get(connection, job).state in ACTIVE:
        _move_parts(connection, job, ["pending"], state="cancelled")
        _close(connection, job, "cancelled")


def retry(connection: Connection, job: int) -> int:
    """Queue again every part that did not fully succeed, and return how many there were."""
    get(connection, job)
    lock_jobs(connection, [job])
    afresh = {"attempt": parts.c.attempt + 1, "offered": 0, "reason": None, "detail": None}
    if count := _move_parts(connection, job, ["partial", "failed", "cancelled"], state="pending", **afresh):
        finish = parts.update().where(parts.c.job == job, parts.c.step == "finish")
        connection.execute(finish.values(state="waiting", **afresh))
        connection.execute(jobs.update().where(jobs.c.id == job).values(state="queued", finished_at=None))
        settle(connection, [job])
    return count


def _move_parts(connection: Connection, job: int, states: list[PartState], **values: object) -> int:
    chosen = parts.update().where(parts.c.job == job, parts.c.state.in_(states))
    return connection.execute(chosen.values(**values)).rowcount


def _close(connection: Connection, job: int, state: JobState) -> None:
    connection.execute(jobs.update().where(jobs.c.id == job).values(state=state, finished_at=time.time()))
