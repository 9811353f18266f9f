"""For a program that offers jobs to others: what it can offer, and seeing to it that they run."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from redis import RedisError

from crawler.sources.base import Source
from entrawl.api.base import Base
from extractors.errors import EntrawlError
from uristore import parts
from workers.fleet import Fleet, default_extractors
from workers.redis_server import RedisServer
from workers.roster import Roster
from workers.sourcing import sources_for

LOOK_SECONDS = 0.25


class Standby(Base):
    def sources(self) -> dict[str, Source]:
        """The sources that are switched on, by name."""
        return sources_for(self._workspace)

    @contextmanager
    def standby(self, work: bool = True) -> Iterator[None]:
        """Hold Redis open. With `work`, start workers as soon as a job waits and no fleet is running."""
        stop = threading.Event()
        with self._workspace.redis() as redis, ExitStack() as stack:
            if work:
                watcher = threading.Thread(target=self._step_in, args=(redis, stop))
                watcher.start()
                stack.callback(watcher.join)
                stack.callback(stop.set)
            yield

    def _step_in(self, redis: RedisServer, stop: threading.Event) -> None:
        while not stop.wait(LOOK_SECONDS):
            with suppress(RedisError, EntrawlError):  # An outage passes, and `/healthz` tells of it.
                if self._is_needed(redis):
                    with Fleet(self._workspace, redis, 1, default_extractors()):
                        stop.wait()

    def _is_needed(self, redis: RedisServer) -> bool:
        with self._workspace.store.read() as connection:
            if not parts.any_pending(connection, self._workspace.machine):
                return False
        redis.revive()
        members = Roster(redis.client, self._workspace.prefix).members()
        return {member.role for member in members if member.job is None} != {"fetcher", "extractor"}
