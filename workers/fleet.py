"""The supervisor of one machine's workers: it starts them, vouches for them, replaces them and stops them."""

import logging
import os
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import suppress
from secrets import token_hex
from typing import Self

import psutil
from msgspec import json
from redis import RedisError

from extractors.errors import EntrawlError
from workers.child import GRACE_SECONDS, Orders
from workers.redis_server import RedisServer
from workers.roster import Member, Role, Roster
from workers.workspace import Workspace

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5
BLOATED_BYTES = {"fetcher": 1536 << 20, "extractor": 768 << 20}
STOP_SECONDS = 25  # Longer than a fetcher's drain.
MOST_CRASHES = 3  # Then a foreground command gives up, and a fleet slows its restarts.
CRASH_PAUSE = 5  # Seconds.
# The parsers' numerical libraries would otherwise start a thread for each core in each process.
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def default_extractors() -> int:
    """One for each core, up to as many as one fetcher can feed."""
    return min(os.cpu_count() or 1, 6)


class Child:
    def __init__(self, role: Role, workspace: Workspace, redis_url: str, job: int | None) -> None:
        name = f"{role}-{token_hex(4)}"
        self.retired_at: float | None = None
        # -P keeps a `workers.py` in the current folder from being imported. In a session of its own, the
        # child does not see Ctrl-C, and stops when it is told to.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "workers.child", role],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=ONE_THREAD | dict(os.environ),
            start_new_session=True,
        )
        self.member = Member(
            name, role, socket.gethostname(), workspace.machine, self.process.pid, time.time(), job
        )
        assert self.process.stdin
        with suppress(BrokenPipeError):
            orders = Orders(role, name, workspace.settings, redis_url, workspace.prefix, job)
            self.process.stdin.write(json.encode(orders) + b"\n")

    def is_bloated(self) -> bool:
        try:
            return psutil.Process(self.process.pid).memory_info().rss > BLOATED_BYTES[self.member.role]
        except psutil.Error:
            return False

    def retire(self) -> None:
        """Let it end its work in hand, and kill it if a later call finds that overdue."""
        if not self.retired_at:
            log.info("retiring a worker", extra={"worker": self.member.name})
            self.retired_at = time.monotonic()
            self.process.terminate()
        elif time.monotonic() > self.retired_at + STOP_SECONDS:
            self.process.kill()

    def stop(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()

    def last_words(self, patience: float) -> str:
        """Wait for its end, kill it if that takes too long, and return the error that it reported."""
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(max(patience, 0))
        self.process.kill()
        with self.process:
            assert self.process.stdout
            os.set_blocking(self.process.stdout.fileno(), False)  # Its own children may hold the pipe open.
            return (self.process.stdout.read() or b"").decode(errors="replace").strip()


class Fleet:
    """With `job`, its workers serve only that job. Then, or in a `burst`, it gives up with an `error`."""

    def __init__(
        self,
        workspace: Workspace,
        redis: RedisServer,
        fetchers: int,
        extractors: int,
        job: int | None = None,
        burst: bool = False,
    ) -> None:
        self.error: EntrawlError | None = None
        self._workspace = workspace
        self._redis = redis
        self._roster = Roster(redis.client, workspace.prefix)
        self._wanted: dict[Role, int] = {"fetcher": fetchers, "extractor": extractors}
        self._job = job
        self._gives_up = burst or job is not None
        self._children: list[Child] = []
        self._crashes: list[float] = []
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, daemon=True)

    def __enter__(self) -> Self:
        self._tend()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        for child in self._children:
            child.stop()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self._children:
            child.last_words(deadline - time.monotonic())
            with suppress(RedisError):
                self._roster.strike(child.member)

    def drain(self) -> None:
        """Let running parts end. Fetchers go first, since they need the extractors until then."""
        for role in self._wanted:
            self._wanted[role] = 0
            deadline = time.monotonic() + (STOP_SECONDS if role == "fetcher" else GRACE_SECONDS)
            while time.monotonic() < deadline and self._count(role) and self._can_extract():
                time.sleep(0.05)

    def _can_extract(self) -> bool:
        """Where the extractors run apart and were stopped too, running parts would wait in vain."""
        with suppress(RedisError):
            return bool(self._count("extractor")) or any(
                m.role == "extractor" for m in self._roster.members()
            )
        return False

    def _supervise(self) -> None:
        while not self._stopping.wait(TICK_SECONDS):
            try:
                self._tend()
            except RedisError:
                with suppress(EntrawlError, OSError):
                    self._redis.revive()

    def _tend(self) -> None:
        dead = [child for child in self._children if child.process.poll() is not None]
        for child in dead:
            self._children.remove(child)
            self._bury(child)
        for child in self._children:
            if child.retired_at or not self._wanted[child.member.role] or child.is_bloated():
                child.retire()
        for child in dead:
            self._roster.strike(child.member)
        self._redis.client.ping()  # A worker that starts without Redis would only end again.
        self._crashes = [moment for moment in self._crashes if moment > time.monotonic() - CRASH_PAUSE]
        if len(self._crashes) < MOST_CRASHES and not self.error:
            serving = Counter(child.member.role for child in self._children if not child.retired_at)
            for role in (Counter(self._wanted) - serving).elements():
                self._children.append(Child(role, self._workspace, self._redis.url, self._job))
                log.info("started a worker", extra={"worker": self._children[-1].member.name})
        self._roster.vouch([child.member for child in self._children])

    def _bury(self, child: Child) -> None:
        words, status = child.last_words(0), child.process.returncode
        if child.retired_at:
            return
        level = logging.INFO if self._job else logging.WARNING  # A foreground command reports what matters.
        log.log(level, "a worker died", extra={"worker": child.member.name, "status": status, "cause": words})
        if status > 0:  # Not a signal, so the next one may well fail in the same way.
            self._crashes.append(time.monotonic())
            if self._gives_up and (words or len(self._crashes) >= MOST_CRASHES):
                self.error = EntrawlError(words or f"{child.member.role}s keep failing; see the errors above")

    def _count(self, role: Role) -> int:
        return sum(child.member.role == role for child in list(self._children))
