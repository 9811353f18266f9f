"""Reaching Redis: the configured server, or a private one that the commands on a data folder share."""

import asyncio
import fcntl
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from redis import Redis, RedisError
from redis.asyncio import BlockingConnectionPool
from redis.asyncio import Redis as AsyncRedis

from extractors.errors import EntrawlError, InputError

START_SECONDS = 10
SILENT_SECONDS = 15  # A server that has gone silent is given up before its leases have run out twice.
OPTIONS: dict[str, Any] = {"socket_connect_timeout": 5, "protocol": 2}
INSTALL = "brew install redis" if sys.platform == "darwin" else "sudo apt-get install redis-server"


def connect(url: str) -> Redis:
    try:
        return Redis.from_url(url, socket_timeout=SILENT_SECONDS, **OPTIONS)
    except ValueError:
        raise InputError("ENTRAWL_REDIS_URL must look like redis://:password@host:6379/0") from None


class _TimedRedis(AsyncRedis):
    """redis-py times its writes with `wait_for`, which in Python 3.11 can swallow a cancellation."""

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        try:
            async with asyncio.timeout(SILENT_SECONDS):
                return await super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
        except TimeoutError:
            raise RedisError(f"Redis has not answered for {SILENT_SECONDS} s") from None


def connect_async(url: str) -> AsyncRedis:
    """Callers wait for a connection, since hundreds of parts may want one at once."""
    pool = BlockingConnectionPool.from_url(
        url, max_connections=48, timeout=None, socket_timeout=None, **OPTIONS
    )
    return _TimedRedis.from_pool(pool)


class RedisServer:
    """While open, it holds a shared lock on a file. Whoever can then lock it alone is the last one out."""

    def __init__(self, url: str | None, home: Path) -> None:
        self._home = home
        self._private = not url
        # Not in the data folder or TMPDIR: a socket's path may have only about a hundred bytes.
        self._folder = Path(
            "/tmp", f"entrawl-{os.getuid()}-{blake2b(bytes(home.resolve())).hexdigest()[:12]}"
        )
        self._process: subprocess.Popen[bytes] | None = None
        self.url = url or f"unix://{self._folder}/redis.sock"
        self.client = connect(self.url)

    def __enter__(self) -> Self:
        if self._private:
            self._users = (self._home / "redis.users").open("w")
            with self._alone():
                fcntl.flock(self._users, fcntl.LOCK_SH)
            self.revive()
        try:
            self.client.ping()
        except RedisError as error:
            address = urlsplit(self.url)
            place = address.netloc.rpartition("@")[2] or address.path
            raise EntrawlError(
                f"cannot reach Redis at {place}: {error}; start it or correct ENTRAWL_REDIS_URL"
            ) from None
        return self

    def __exit__(self, *_: object) -> None:
        if self._private:
            with self._alone(), self._users, suppress(BlockingIOError):
                fcntl.flock(self._users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self._stop()
        self.client.close()

    def revive(self) -> None:
        """Start the private server unless it is running."""
        if not self._private:
            return
        with self._alone():
            self._folder.mkdir(0o700, exist_ok=True)
            status = self._folder.lstat()
            if status.st_uid != os.getuid() or status.st_mode & 0o077:
                raise EntrawlError(f"{self._folder} is not yours alone; remove it or set ENTRAWL_REDIS_URL")
            if not self._answers():
                self._start()

    def _start(self) -> None:
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        if not program:
            raise EntrawlError(f"Redis is not installed; run `{INSTALL}` or set ENTRAWL_REDIS_URL")
        log = self._home / "redis.log"
        options = {
            "port": "0",
            "unixsocket": f"{self._folder}/redis.sock",
            "unixsocketperm": "700",
            "save": "",
        }
        log.touch(0o600)
        with log.open("w") as output:
            self._process = subprocess.Popen(
                [program, *(word for name, value in options.items() for word in (f"--{name}", value))],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=self._folder,
                start_new_session=True,  # Ctrl-C in this terminal must not take it from the other commands.
            )
        deadline = time.monotonic() + START_SECONDS
        while not self._answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self._process.kill()
                raise EntrawlError(f"{program} did not start; see {log}")
            time.sleep(0.005)

    def _stop(self) -> None:
        with suppress(RedisError):
            self.client.shutdown(nosave=True)
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(START_SECONDS)
        shutil.rmtree(self._folder, ignore_errors=True)

    def _answers(self) -> bool:
        try:
            return bool(self.client.ping())
        except RedisError:
            return False

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with (self._home / ".lock").open("w") as door:
            fcntl.flock(door, fcntl.LOCK_EX)
            yield
