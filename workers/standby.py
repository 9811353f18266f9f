"""Stepping in with workers when a job waits and no fleet is running."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis import RedisError

from extractors.errors import EntrawlError
from uristore import parts
from workers.fleet import Fleet, default_extractors
from workers.redis_server import RedisServer
from workers.roster import Roster
from workers.workspace import Workspace

LOOK_SECONDS = 0.25


@contextmanager
def standing_by(workspace: Workspace, redis: RedisServer) -> Iterator[None]:
    stop = threading.Event()
    watcher = threading.Thread(target=_step_in, args=(workspace, redis, stop))
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()


def has_work(workspace: Workspace) -> bool:
    """Whether a part that this machine can run is unfinished."""
    with workspace.store.read() as connection:
        return parts.any_pending(connection, workspace.machine)


def _step_in(workspace: Workspace, redis: RedisServer, stop: threading.Event) -> None:
    while not stop.wait(LOOK_SECONDS):
        with suppress(RedisError, EntrawlError):  # An outage passes, and `/healthz` tells of it.
            if has_work(workspace) and not _has_fleet(workspace, redis):
                with Fleet(workspace, redis, 1, default_extractors()):
                    stop.wait()


def _has_fleet(workspace: Workspace, redis: RedisServer) -> bool:
    redis.revive()
    members = Roster(redis.client, workspace.prefix).members()
    return {member.role for member in members if member.job is None} == {"fetcher", "extractor"}
