"""Processes that parse. They are started as plain commands, so they need nothing of the caller's script."""

import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Literal, TypeVar

from msgspec import Struct, msgpack

from extractors.datasets.formats import Kind
from extractors.datasets.records import Damage, Record
from extractors.document import Extractor
from extractors.errors import EntrawlError
from workers.imports.harvest import Parsed
from workers.imports.origin import Origin

PARSER = "workers.imports.parser"
# Enough to keep the processes busy while the writer commits.
CHUNKS_AHEAD = 64
BYTES_AHEAD = 64 * 2**20
LENGTH_BYTES = 8  # Before each message.
LOST = "the record hangs or crashes the parser"

T = TypeVar("T")


class Setup(Struct):
    """The first message to a process."""

    kind: Kind | Literal["identifiers"]
    extractor: Extractor = "fast"
    known: bytes = b""  # The hashes of the tags or anchor texts that may name an entity.
    formatters: list[
        dict[str, str]
    ] = []  # Each property's first, then the second of those with two, and so on.


class Pool:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._threads = ThreadPoolExecutor(count_cores())
        self._children: dict[int, subprocess.Popen[bytes]] = {}  # One for each thread.
        self._lock = threading.Lock()
        self._closed = False

    def map(self, chunks: Iterable[tuple[T, Origin, list[Record]]]) -> Iterator[tuple[T, list[Parsed]]]:
        """In order, each with its label. A chunk has one result, unless its records had to be run singly."""
        waiting: deque[tuple[T, int, Future[list[Parsed]]]] = deque()
        ahead = 0
        for label, origin, records in chunks:
            size = sum(len(data) for _, data in records)
            waiting.append((label, size, self._threads.submit(self._run, origin, records)))
            ahead += size
            while waiting and (waiting[0][2].done() or len(waiting) > CHUNKS_AHEAD or ahead > BYTES_AHEAD):
                label, size, future = waiting.popleft()
                ahead -= size
                yield label, future.result()
        while waiting:
            label, _, future = waiting.popleft()
            yield label, future.result()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._children.values():
                child.kill()
        self._threads.shutdown(cancel_futures=True)
        for child in self._children.values():
            _reap(child)

    def _run(self, origin: Origin, records: list[Record]) -> list[Parsed]:
        if parsed := self._ask(origin, records):
            return [parsed]
        return [self._ask(origin, [one]) or Parsed(damage=[Damage(one[0], LOST)]) for one in records]

    def _ask(self, origin: Origin, records: list[Record]) -> Parsed | None:
        """None if the process died."""
        child = self._children.get(threading.get_ident()) or self._start()
        try:
            return _exchange(child, (origin, records), Parsed)
        except (OSError, EOFError):
            with self._lock:
                _reap(self._children.pop(threading.get_ident()))
            return None

    def _start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise EntrawlError("the import was stopped")
            command = [sys.executable, "-P", "-m", PARSER]
            child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._children[threading.get_ident()] = child
        try:
            _exchange(child, self._setup, bool)
        except (OSError, EOFError) as error:
            raise EntrawlError(f"a parser process ended with status {child.wait()} as it started") from error
        return child


def count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def send(pipe: IO[bytes], message: object) -> None:
    data = msgpack.encode(message)
    pipe.writelines([len(data).to_bytes(LENGTH_BYTES), data])
    pipe.flush()


def receive(pipe: IO[bytes], kind: type[T]) -> T:
    length = int.from_bytes(pipe.read(LENGTH_BYTES))
    data = pipe.read(length)
    if not data or len(data) < length:
        raise EOFError
    return msgpack.decode(data, type=kind)


def _exchange(child: subprocess.Popen[bytes], request: object, kind: type[T]) -> T:
    assert child.stdin
    assert child.stdout
    send(child.stdin, request)
    return receive(child.stdout, kind)


def _reap(child: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), child:
        child.kill()
