"""A worker process. Its orders come on standard input, since they hold keys; when that closes, it stops."""

import gc
import logging
import os
import resource
import sys
import threading
from collections.abc import Callable
from importlib import import_module

from msgspec import Struct, json

from extractors.errors import EntrawlError
from workers import logs
from workers.redis_server import connect, connect_async
from workers.roster import Role, Roster
from workers.settings import Settings

EXTRACTOR_NICENESS = 5  # A fetcher that waits for a core keeps every extractor waiting too.
THREADS = 64  # Each look-up of a name takes one, and dead domains answer slowly.
OPEN_FILES = 10_240  # The most that macOS grants.
GC_OBJECTS = 20_000  # New ones between collections. At the usual 700, running parts are scanned in vain.
GRACE_SECONDS = 5  # For handing parts back once the supervisor has gone.


class Orders(Struct):
    role: Role
    name: str
    settings: Settings
    redis_url: str
    prefix: str
    job: int | None

    @property
    def task_queue(self) -> str:
        """Workers for one job keep to themselves, so that their end takes nobody else's batch with it."""
        return f"{self.prefix}tasks:{self.job or 'fleet'}"


def main() -> None:
    orders = json.decode(sys.stdin.buffer.readline(), type=Orders)
    logs.configure(orders.name, orders.settings.log_format, logging.ERROR if orders.job else logging.INFO)
    try:
        (_fetch if orders.role == "fetcher" else _extract)(orders)
    except* EntrawlError as errors:
        print(errors.exceptions[0], flush=True)  # The supervisor reads it.
        os._exit(1)
    os._exit(0)  # Threads that are still parsing or waiting hold nothing that is not safe to lose.


def _extract(orders: Orders) -> None:
    _when_orphaned(lambda: os._exit(0))
    os.nice(EXTRACTOR_NICENESS)
    from workers import extractor

    if not orders.job:  # A newcomer would otherwise sit on a batch while it imports, though others are idle.
        import_module("workers.tasks.pages")
    extractor.run(connect(orders.redis_url), orders.task_queue, orders.name, orders.settings.parse_seconds)


def _fetch(orders: Orders) -> None:
    import asyncio
    import signal
    from concurrent.futures import ThreadPoolExecutor

    from crawler.fetcher import Fetcher
    from workers.extraction import Extraction
    from workers.fetching import FetcherProcess
    from workers.workspace import Workspace

    async def work() -> None:
        loop, drain = asyncio.get_running_loop(), asyncio.Event()
        loop.set_default_executor(ThreadPoolExecutor(THREADS))
        loop.add_signal_handler(signal.SIGTERM, drain.set)
        redis, blocking = connect_async(orders.redis_url), connect(orders.redis_url)
        roster = Roster(blocking, orders.prefix)
        extraction = Extraction(redis, blocking, roster, orders.task_queue, orders.name)
        async with Fetcher(redis, orders.settings) as fetcher:
            process = FetcherProcess(Workspace(orders.settings), redis, fetcher, extraction, orders.job)
            working = asyncio.create_task(process.run(drain))
            _when_orphaned(lambda: loop.call_soon_threadsafe(working.cancel))
            await asyncio.wait([working])
            if not working.cancelled():
                working.result()

    # The usual 256 or 1,024 are fewer than a broad crawl has sockets.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))
    gc.freeze()
    gc.set_threshold(GC_OBJECTS)
    asyncio.new_event_loop().run_until_complete(work())


def _when_orphaned(stop: Callable[[], object]) -> None:
    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        stop()
        threading.Event().wait(GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    main()
