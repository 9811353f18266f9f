"""An extractor process: an RQ worker that runs batches of tasks and answers on the fetcher's reply list."""

import logging
import resource
import signal
import sys
from contextlib import suppress

from msgspec import Struct, msgpack
from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from workers.tasks import task_named

log = logging.getLogger(__name__)

BATCH = f"{__name__}.Extractor.execute_job"  # The one function that a job may name.
EXPIRY_SECONDS = 600  # Whatever a dead process leaves in Redis is gone after this.
MEMORY_BYTES = 2 << 30
SLOWDOWN = 30  # A task that takes this many times its CPU limit is stuck, however busy the machine.


class Call(Struct, array_like=True):
    task: str
    arguments: bytes


class Answer(Struct, array_like=True):
    result: bytes = b""
    error: str | None = None


class Answers(Struct, array_like=True):
    batch: str
    answers: list[Answer]


class Extractor(SimpleWorker):
    """RQ's records of started and failed jobs are left out: the fetcher watches its batches, and sooner."""

    max_connection_wait_time = 1  # Seconds. RQ would sleep for up to a minute after Redis is back.

    def __init__(self, redis: Redis, queue: str, name: str, cpu_seconds: float) -> None:
        super().__init__([queue], name, connection=redis, serializer=JSONSerializer, worker_ttl=20)
        self._cpu_seconds = cpu_seconds

    def execute_job(self, job: Job, queue: Queue) -> None:
        with self.connection.pipeline() as claim:
            self.set_state(WorkerStatus.BUSY, claim)  # SIGTERM now waits for the batch.
            claim.hset(job.key, "worker_name", self.name)
            claim.expire(job.key, EXPIRY_SECONDS)
            claim.lrem(queue.intermediate_queue_key, 1, job.id)
            claim.expire(queue.intermediate_queue_key, EXPIRY_SECONDS)
            claim.execute()
        if job.func_name != BATCH:
            log.warning("refused a job that is not Entrawl's", extra={"function": job.func_name})
            return
        calls_key, reply_list = job.args
        with self.connection.pipeline() as reply:
            if isinstance(calls := self.connection.get(calls_key), bytes):
                answers = [self._answer(call) for call in msgpack.decode(calls, type=list[Call])]
                reply.rpush(reply_list, msgpack.encode(Answers(job.id, answers)))
            reply.expire(reply_list, EXPIRY_SECONDS)
            reply.delete(calls_key, job.key)
            reply.execute()

    def run_maintenance_tasks(self) -> None:
        """RQ's would call the failure callbacks of abandoned jobs, which may name any function."""

    def register_birth(self) -> None:
        """The roster knows the workers. RQ's sets would keep the name of each one that was killed."""

    def subscribe(self) -> None:
        """Only the supervisor gives orders."""

    def _answer(self, call: Call) -> Answer:
        try:
            task = task_named(call.task)
            # Nothing handles these timers' signals, so they end the process even while a parser hangs in C.
            signal.setitimer(signal.ITIMER_PROF, self._cpu_seconds)
            signal.setitimer(signal.ITIMER_REAL, self._cpu_seconds * SLOWDOWN)
            return Answer(task.perform(call.arguments))
        except Exception as error:
            log.debug("a task failed", exc_info=True, extra={"task": call.task})
            return Answer(error=f"{type(error).__name__}: {error}"[:200])
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.setitimer(signal.ITIMER_REAL, 0)


def run(redis: Redis, queue: str, name: str, cpu_seconds: float) -> None:
    if sys.platform == "linux":  # Elsewhere the limit is refused or ignored.
        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    with suppress(RedisError):  # No fault of its own. It is replaced once Redis is back.
        Extractor(redis, queue, name, cpu_seconds).work(logging_level="ERROR")
