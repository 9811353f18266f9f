"""The fetcher's side of extraction: tasks go to RQ in batches, and lost batches are sent again."""

import asyncio
from collections.abc import Sequence
from typing import ParamSpec, TypeVar, cast
from uuid import uuid4

from msgspec import Struct, msgpack
from redis import Redis
from redis.asyncio import Redis as AsyncRedis
from rq import Queue
from rq.serializers import JSONSerializer

from crawler.messages import Failure
from extractors.errors import EntrawlError
from workers.batching import Batcher
from workers.extractor import BATCH, EXPIRY_SECONDS, Answer, Answers, Call
from workers.roster import Roster
from workers.tasks import Task

P = ParamSpec("P")
T = TypeVar("T")

CALLS_AT_ONCE = 24  # RQ costs about as much for a job as the extractor does for a page.
BYTES_AT_ONCE = 1 << 20
LINGER = 0.02  # Seconds.
BYTES_IN_FLIGHT = 16 << 20  # Beyond this, fetching waits for extraction.
TRIES = 3  # One in a batch, and two alone.
WATCH_SECONDS = 1


class ExtractionError(EntrawlError):
    """One page could not be read."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.failure = Failure(reason, detail)


class Pending(Struct):
    call: Call
    answer: asyncio.Future[Answer]
    tries: int = 0


class Extraction:
    def __init__(self, redis: AsyncRedis, blocking: Redis, roster: Roster, queue: str, name: str) -> None:
        self._redis = redis
        self._roster = roster
        self._queue = Queue(queue, connection=blocking, serializer=JSONSerializer)
        self._reply_list = f"{queue}:replies:{name}"
        self._batcher = Batcher(self._send_together, LINGER)
        self._sent: dict[str, Sequence[Pending]] = {}
        self._suspects: set[str] = set()
        self._bytes = 0
        self._room = asyncio.Event()
        self._room.set()

    async def run(self, task: Task[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Arguments are passed by position, and all of them."""
        pending = Pending(Call(task.name, msgpack.encode(args)), asyncio.get_running_loop().create_future())
        self._count(len(pending.call.arguments))
        try:
            await self._batcher.submit(pending)
            answer = await pending.answer
        finally:
            self._count(-len(pending.call.arguments))
        if answer.error:
            raise ExtractionError("extraction_failed", answer.error)
        return task.read_result(answer.result)

    async def room(self) -> None:
        await self._room.wait()

    async def receive(self) -> None:
        """Hand out the answers that arrive within a second."""
        if popped := await self._redis.blpop([self._reply_list], timeout=1):
            answers = msgpack.decode(cast(bytes, popped[1]), type=Answers)
            for pending, answer in zip(self._sent.pop(answers.batch, ()), answers.answers, strict=False):
                if not pending.answer.done():
                    pending.answer.set_result(answer)

    async def watch(self) -> None:
        """Send again what is lost. A batch must seem so twice, since it also does for a moment on its way."""
        await asyncio.sleep(WATCH_SECONDS)
        missing = await asyncio.to_thread(self._find_missing, list(self._sent)) if self._sent else {}
        lost, self._suspects = self._suspects & missing.keys(), set(missing)
        for batch in lost & self._sent.keys():
            waiting = [pending for pending in self._sent[batch] if not pending.answer.done()]
            crashed = missing[batch]
            for pending in waiting:
                pending.tries += crashed
                if pending.tries >= TRIES:
                    detail = "it crashed the parser, or ran past the limit on time or memory"
                    pending.answer.set_exception(ExtractionError("extraction_crashed", detail))
            waiting = [pending for pending in waiting if not pending.answer.done()]
            await self._send([[pending] for pending in waiting] if crashed else [waiting])
            self._sent.pop(batch, None)

    def _count(self, size: int) -> None:
        self._bytes += size
        (self._room.set if self._bytes < BYTES_IN_FLIGHT else self._room.clear)()

    async def _send_together(self, calls: list[Pending]) -> list[None]:
        batches: list[list[Pending]] = [[]]
        size = 0
        for pending in calls:
            if len(batches[-1]) == CALLS_AT_ONCE or size >= BYTES_AT_ONCE:
                batches.append([])
                size = 0
            batches[-1].append(pending)
            size += len(pending.call.arguments)
        await self._send(batches)
        return [None] * len(calls)

    async def _send(self, batches: Sequence[Sequence[Pending]]) -> None:
        named = {uuid4().hex: batch for batch in batches if batch}
        self._sent |= named
        await asyncio.to_thread(self._enqueue, named)

    def _enqueue(self, batches: dict[str, Sequence[Pending]]) -> None:
        with self._queue.connection.pipeline() as pipeline:
            jobs = []
            for name, batch in batches.items():
                key = f"{self._queue.name}:calls:{name}"
                pipeline.set(key, msgpack.encode([pending.call for pending in batch]), ex=EXPIRY_SECONDS)
                jobs.append(
                    Queue.prepare_data(BATCH, [key, self._reply_list], job_id=name, ttl=EXPIRY_SECONDS)
                )
            self._queue.enqueue_many(jobs, pipeline)
            # The queue of a single job's workers must not outlive them.
            pipeline.srem(Queue.redis_queues_keys, self._queue.key)
            pipeline.expire(self._queue.key, EXPIRY_SECONDS)
            pipeline.execute()

    def _find_missing(self, batches: list[str]) -> dict[str, bool]:
        """The batches that are neither queued nor with a live extractor, and whether one died with each."""
        with self._queue.connection.pipeline() as pipeline:
            pipeline.lrange(self._queue.key, 0, -1)
            pipeline.llen(self._reply_list)
            for batch in batches:
                pipeline.hget(self._queue.job_class.key_for(batch), "worker_name")
            queued, unread, *holders = pipeline.execute()
        waiting = {batch.decode() for batch in queued}
        alive = {member.name.encode() for member in self._roster.members()}
        return {
            batch: bool(holder)
            for batch, holder in zip(batches, holders, strict=True)
            if batch not in waiting and holder not in alive and (holder or not unread)
        }
