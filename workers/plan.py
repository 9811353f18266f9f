"""What a job is made of: a plan of parts, the steps that run them, and their outcomes."""

import time
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct, json

from crawler.messages import Failure
from extractors.batches import batched
from uristore import jobs
from uristore.parts import NewPart
from uristore.rows import Row, save
from uristore.store import Store

FINISH = "finish"  # The step that runs once every other part has ended.
PARTS_AT_ONCE = 10_000


class Part(Struct):
    """One run of a step. `step` and `position` identify it within its job."""

    step: str
    position: int
    label: str  # Names it in progress and failures.
    input: object = None
    line: str = ""  # Of a step's parts on one line, such as a host, only `width` run at once.
    width: int = 1
    machine: str = ""  # Set where only one machine can run it.
    size: int = 1  # Its share of the step's progress.

    def row(self, job: int) -> NewPart:
        state: Literal["waiting", "pending"] = "waiting" if self.step == FINISH else "pending"
        described = self.step, self.position, self.label, to_json(self.input)
        return NewPart(job, *described, self.line, self.width, self.machine, self.size, state)


class Estimate(Struct):
    """The least time that one source's limits allow."""

    source: str
    requests: int
    seconds: float


class Plan(Struct):
    """A job that has not been accepted yet. It fails if every part of its first step does."""

    kind: str
    title: str
    options: object
    parts: Sequence[Part]
    sources: Sequence[str] = ()  # Empty for every enabled source.
    refresh: bool = False
    estimates: Sequence[Estimate] = ()


class Outcome(Struct):
    """How a part ended. All of it is committed in one transaction, once, however often the part ran."""

    output: object = None
    rows: Sequence[Row] = ()
    parts: Sequence[Part] = ()
    problem: Failure | None = None
    state: Literal["done", "partial", "failed"] = "done"


def accept(store: Store, plan: Plan, reuse_seconds: float) -> int:
    """Commit a job and all its parts. From here on it cannot be forgotten."""
    now = time.time()
    with store.write() as connection:
        job = jobs.create(
            connection,
            kind=plan.kind,
            title=plan.title,
            first_step=plan.parts[0].step if plan.parts else "",
            options=to_json(plan.options),
            sources=to_json(plan.sources),
            cutoff=now if plan.refresh else now - reuse_seconds,
            created_at=now,
        )
        for batch in batched((part.row(job) for part in plan.parts), PARTS_AT_ONCE):
            save(connection, batch)
        jobs.settle(connection, [job])
    return job


def title_of(labels: Iterable[str], count: int) -> str:
    first = next(iter(labels), "")[:100]
    return f"{first} and {count - 1:,} more" if count > 1 else first


def to_json(value: object) -> str:
    return json.encode(value).decode()
