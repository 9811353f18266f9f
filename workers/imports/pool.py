"""Processes that parse. They are started as plain commands, so they need nothing of the caller's script."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

from extractors.datasets.records import Record
from extractors.errors import EntrawlError

# Enough to keep the processes busy while the writer commits.
CHUNKS_AHEAD = 64
BYTES_AHEAD = 64 * 2**20
READY = "ready"

C = TypeVar("C")
R = TypeVar("R")


class Pool(Generic[C, R]):
    """Runs `task(context, records)`. The result for a record that kills its process is `lost(place)`."""

    def __init__(self, task: Callable[[C, list[Record]], R], lost: Callable[[int], R]) -> None:
        self._task = task
        self._lost = lost
        self._threads = ThreadPoolExecutor(count_cores())
        self._children: dict[int, subprocess.Popen[bytes]] = {}  # One for each thread.
        self._lock = threading.Lock()
        self._closed = False

    def map(self, chunks: Iterable[tuple[C, list[Record]]]) -> Iterator[tuple[C, list[R]]]:
        """In order. A chunk has one result, unless its records had to be run singly."""
        waiting: deque[tuple[C, int, Future[list[R]]]] = deque()
        ahead = 0
        for context, records in chunks:
            size = sum(len(data) for _, data in records)
            waiting.append((context, size, self._threads.submit(self._run, context, records)))
            ahead += size
            while waiting and (waiting[0][2].done() or len(waiting) > CHUNKS_AHEAD or ahead > BYTES_AHEAD):
                context, size, future = waiting.popleft()
                ahead -= size
                yield context, future.result()
        while waiting:
            context, _, future = waiting.popleft()
            yield context, future.result()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._children.values():
                child.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children.values():
            _reap(child)

    def _run(self, context: C, records: list[Record]) -> list[R]:
        return self._ask(context, records) or [
            result for record in records for result in self._ask(context, [record]) or [self._lost(record[0])]
        ]

    def _ask(self, context: C, records: list[Record]) -> list[R]:
        """Empty if the process died."""
        child = self._children.get(threading.get_ident()) or self._start()
        try:
            return [_exchange(child, (context, records))]  # type: ignore[list-item]
        except (OSError, EOFError, pickle.UnpicklingError):
            with self._lock:
                _reap(self._children.pop(threading.get_ident()))
            return []

    def _start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise EntrawlError("the import was stopped")
            command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
            child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._children[threading.get_ident()] = child
        try:
            _exchange(child, self._task)
        except (OSError, EOFError) as error:
            raise EntrawlError(f"a parser process ended with status {child.wait()} as it started") from error
        return child


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def serve() -> None:
    """A child's life. It ends when its parent's pipes close, however the parent ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not pass for a reply.
    with suppress(EOFError, pickle.UnpicklingError):
        task, result = pickle.load(sys.stdin.buffer), READY
        while True:
            pickle.dump(result, replies)
            replies.flush()
            result = task(*pickle.load(sys.stdin.buffer))


def _exchange(child: subprocess.Popen[bytes], request: object) -> object:
    assert child.stdin
    assert child.stdout
    child.stdin.write(pickle.dumps(request))
    child.stdin.flush()
    return pickle.load(child.stdout)


def _reap(child: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), child:
        child.kill()
