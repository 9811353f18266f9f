"""A fetcher process: it leases parts, runs hundreds at once, and keeps the queue filled from the store."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct, json
from redis import RedisError
from redis.asyncio import Redis

from crawler.fetcher import Fetcher
from crawler.messages import Failure, SourceError
from extractors.errors import EntrawlError
from uristore import jobs, parts, upkeep
from uristore.jobs import JobRecord
from uristore.parts import PartRecord, Ticket
from uristore.store import StoreError, StoreUnavailableError
from workers import events
from workers.batching import Batcher
from workers.context import Context
from workers.extraction import Extraction, ExtractionError
from workers.jobs import step_named
from workers.plan import Outcome
from workers.queue import LEASED_AT_ONCE, PartQueue
from workers.sourcing import sources_for
from workers.workspace import Workspace
from workers.writer import AsyncStore

log = logging.getLogger(__name__)

SLOTS = 1024  # Parts at once, of which one job's step gets at most half.
OFFERED_AT_ONCE = 2000
IDLE_SECONDS = 0.2  # Between looks at an empty queue.
RENEW_SECONDS = 2
RECOVER_SECONDS = 0.5  # Between attempts while Redis or the database is away.
DRAIN_SECONDS = 20  # Parts that take longer go back to the queue. Most platforms kill after 30.
UNBLOCK_SECONDS = 3
EXPIRE_SECONDS = 3600  # Between one fetcher's removal of what has expired and the next's.
OUTAGES = (RedisError, StoreUnavailableError)


class Ended(Struct):
    ticket: Ticket
    tally: tuple[str, str, str, str]  # Kind, step, state and reason, as the metrics count them.
    trouble: events.Trouble | None


class FetcherProcess:
    def __init__(
        self, workspace: Workspace, redis: Redis, fetcher: Fetcher, extraction: Extraction, job: int | None
    ) -> None:
        self._workspace = workspace
        self._redis = redis
        self._fetcher = fetcher
        self._extraction = extraction
        self._store = AsyncStore(workspace.store)
        self._queue = PartQueue(redis, workspace.prefix, workspace.machine, job)
        self._sources = lru_cache(lambda chosen: sources_for(workspace, json.decode(chosen)))
        self._running: dict[Ticket, asyncio.Task[None]] = {}
        self._releases = Batcher(self._release, linger=0)
        self._to_lease = asyncio.Event()
        self._to_sweep = asyncio.Event()

    async def run(self, drain: asyncio.Event) -> None:
        """Work until `drain` is set and the running parts have ended. If cancelled, hand them back."""
        try:
            async with asyncio.TaskGroup() as self._tasks:
                steps = (
                    self._lease,
                    self._sweep,
                    self._renew,
                    self._unblock,
                    self._expire,
                    self._extraction.receive,
                    self._extraction.watch,
                )
                loops = [self._tasks.create_task(_forever(step)) for step in steps]
                await drain.wait()
                loops[0].cancel()
                if self._running:
                    await asyncio.wait(self._running.values(), timeout=DRAIN_SECONDS)
                for task in (*loops, *self._running.values()):
                    task.cancel()
        finally:
            await self._hand_back(self._running, after=0)

    async def _sweep(self) -> None:
        self._to_sweep.clear()
        async with self._queue.sweep() as epoch:
            if epoch and (tickets := await self._store.read(parts.unoffered, epoch, OFFERED_AT_ONCE)):
                await self._queue.offer(tickets)
                self._to_lease.set()
                await self._store.write(parts.mark_offered, tickets, epoch)
                return
        await _rest(self._to_sweep)

    async def _lease(self) -> None:
        self._to_lease.clear()
        tickets = await self._queue.lease(self._running, SLOTS)
        if new := [ticket for ticket in tickets if ticket not in self._running]:
            try:
                await self._start(new)
            except BaseException:
                await self._hand_back(new)
                raise
            if void := [ticket for ticket in new if ticket not in self._running]:
                await self._queue.release(void)
                return
        if len(tickets) < LEASED_AT_ONCE:
            await _rest(self._to_lease)

    async def _start(self, tickets: list[Ticket]) -> None:
        """Start the parts of those that are still good."""
        good = await self._store.read(parts.redeem, tickets)
        records = await self._store.read(jobs.by_id, {ticket.job for ticket in good})
        if starting := [job.id for job in records.values() if job.state == "queued"]:
            await self._store.write(jobs.mark, starting, "queued", "running")
        for ticket, part in good.items():
            self._running[ticket] = self._tasks.create_task(
                self._see_through(ticket, records[ticket.job], part)
            )

    async def _hand_back(self, tickets: Iterable[Ticket], after: float = RECOVER_SECONDS) -> None:
        with suppress(RedisError):  # Then their leases run out.
            await self._queue.hold(tickets, after)

    async def _renew(self) -> None:
        """Renew the leases, and drop the parts that were cancelled or that another fetcher has ended."""
        await asyncio.sleep(RENEW_SECONDS)
        if held := list(self._running):
            await self._queue.hold(held)
            good = await self._store.read(parts.redeem, held)
            if void := [ticket for ticket in held if ticket not in good]:
                for ticket in void:
                    if task := self._running.pop(ticket, None):
                        task.cancel()
                await self._queue.release(void)

    async def _unblock(self) -> None:
        await asyncio.sleep(UNBLOCK_SECONDS)
        if await self._store.read(upkeep.end_silent_blockers):
            log.warning("ended the transaction of a worker that has gone silent")

    async def _expire(self) -> None:
        if await self._redis.set(f"{self._workspace.prefix}expiring", 1, nx=True, ex=EXPIRE_SECONDS):
            # A follower needs a while to read the results of a job that has just ended.
            before = time.time() - max(self._workspace.settings.keep_days * 86_400, EXPIRE_SECONDS)
            while await self._store.write(upkeep.prune_some, before) != upkeep.Pruned():
                log.debug("removed what has expired")
                await asyncio.sleep(IDLE_SECONDS)  # Other processes get their turn to write.
        await asyncio.sleep(EXPIRE_SECONDS / 10)

    async def _see_through(self, ticket: Ticket, job: JobRecord, part: PartRecord) -> None:
        try:
            try:
                outcome = await self._perform(job, part)
                await self._store.end(ticket, outcome)
            except Exception as error:
                outcome = Outcome(problem=_diagnose(error, part), state="failed")
                await self._store.end(ticket, outcome)
            self._running.pop(ticket, None)
            problem = outcome.problem
            trouble = events.Trouble(job.id, part.label, problem.reason, problem.detail) if problem else None
            tally = job.kind, part.step, outcome.state, problem.reason if problem else ""
            await self._releases.submit(Ended(ticket, tally, trouble))
        except OUTAGES:
            self._running.pop(ticket, None)
            await self._hand_back([ticket])

    async def _perform(self, job: JobRecord, part: PartRecord) -> Outcome:
        step = step_named(job.kind, part.step)
        context = Context(
            self._workspace, self._store, self._fetcher, self._extraction, self._sources, job, part
        )
        options = json.decode(job.options, type=step.options_type)
        return await step.run(context, options, json.decode(part.input, type=step.input_type))

    async def _release(self, ended: list[Ended]) -> list[None]:
        await self._queue.release(part.ticket for part in ended)
        self._to_lease.set()
        self._to_sweep.set()
        prefix = self._workspace.prefix
        await events.publish(self._redis, prefix, [part.trouble for part in ended if part.trouble])
        for tally, count in Counter(part.tally for part in ended).items():
            await self._redis.hincrby(f"{prefix}ended", json.encode(tally), count)
        return [None] * len(ended)


def _diagnose(error: BaseException, part: PartRecord) -> Failure:
    """Why the part failed. Trouble with Redis or the store is not the part's fault, and is raised again."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, RedisError | StoreError):
        raise error
    if isinstance(error, SourceError | ExtractionError):
        return error.failure
    if isinstance(error, EntrawlError):
        return Failure("cannot_run", str(error))
    log.error("a part failed on a bug", exc_info=error, extra={"job": part.job, "part": part.label})
    return Failure("internal_error", f"{type(error).__name__}: {error}"[:200])


async def _forever(step: Callable[[], Awaitable[None]]) -> None:
    failing = False
    while True:
        try:
            await step()
            failing = False
        except OUTAGES as error:
            if not failing:
                log.warning("waiting for Redis or the database", extra={"cause": str(error)})
            failing = True
            await asyncio.sleep(RECOVER_SECONDS)


async def _rest(wake: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(IDLE_SECONDS):
            await wake.wait()
