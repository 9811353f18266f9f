"""Following a job to its end, and working on it whenever no fleet is there to."""

import time
from collections.abc import Generator
from contextlib import ExitStack, suppress

from msgspec import Struct
from redis import RedisError

from extractors.errors import EntrawlError
from uristore import jobs
from uristore.jobs import Progress
from uristore.store import StoreError, StoreUnavailableError
from workers.events import Listener, Trouble
from workers.fleet import Fleet, default_extractors
from workers.roster import Member, Roster
from workers.workspace import Workspace

QUIET_SECONDS = 0.5  # The longest wait for news.
COUNTING_SHARE = 0.02  # Of a core, at most, for counting a large job's parts.
OUTAGE_SECONDS = 60  # Then the follower gives up. The job does not.


class Update(Struct):
    progress: Progress
    troubles: list[Trouble]  # Some of those since the last update.
    attended: bool  # Whether any worker is there to run it.


def follow(workspace: Workspace, job: int, work: bool) -> Generator[Update, None, None]:
    """Closing the generator stops the workers that it started, and leaves the job to be resumed."""
    with workspace.store.read() as connection:
        progress = jobs.progress(connection, job)
    if not progress.active:
        yield Update(progress, [], False)
        return
    with workspace.redis() as redis, ExitStack() as own_workers:
        roster, listener = Roster(redis.client, workspace.prefix), Listener(redis.client, workspace.prefix)
        fleet, troubles, last_contact = None, list[Trouble](), time.monotonic()
        while True:
            try:
                attended = _is_attended(workspace, progress, roster.members())
                if work and not attended and not fleet:
                    own_workers.callback(_leave, workspace, job)
                    fleet = own_workers.enter_context(Fleet(workspace, redis, 1, default_extractors(), job))
                yield Update(progress, troubles, attended or work)
                troubles = [trouble for trouble in listener.wait(QUIET_SECONDS) if trouble.job == job]
                cpu = time.thread_time()
                with workspace.store.read() as connection:
                    progress = jobs.progress(connection, job)
                if not progress.active:
                    break
                last_contact = time.monotonic()
                time.sleep(min((time.thread_time() - cpu) / COUNTING_SHARE, 4 * QUIET_SECONDS))
            except (RedisError, StoreUnavailableError) as error:
                if time.monotonic() - last_contact > OUTAGE_SECONDS:
                    raise EntrawlError(f"lost touch with job {job}: {error}; run `entrawl doctor`") from error
                time.sleep(QUIET_SECONDS)
                redis.revive()
            if fleet and fleet.error:
                raise fleet.error
    yield Update(progress, troubles, False)


def _is_attended(workspace: Workspace, progress: Progress, members: list[Member]) -> bool:
    job = progress.job
    useful = [member for member in members if member.job in (None, job.id)]
    if job.kind == "import":  # It needs this machine's files, and no extractor.
        return any(member.role == "fetcher" and member.machine == workspace.machine for member in useful)
    return {member.role for member in useful} == {"fetcher", "extractor"}


def _leave(workspace: Workspace, job: int) -> None:
    with suppress(StoreError), workspace.store.write() as connection:
        jobs.mark(connection, [job], "running", "queued")
