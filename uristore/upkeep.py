"""Keeping the store in order: removing what has expired, and freeing what a lost machine has locked."""

from msgspec import Struct
from sqlalchemy import Connection, func, select, text

from uristore.jobs import ACTIVE
from uristore.schema.imports import touched_keys
from uristore.schema.jobs import jobs, parts
from uristore.schema.pages import replies
from uristore.store import Store

JOBS_AT_ONCE = 200
REPLIES_AT_ONCE = 1000
SILENT_SECONDS = 10  # No transaction of ours waits this long for its own process.

_END_SILENT_BLOCKERS = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE usename = current_user AND application_name = 'entrawl' AND wait_event_type = 'Client'
        AND state_change < now() - :seconds * interval '1 second'
        AND pid IN (
            SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity
            WHERE wait_event_type = 'Lock' AND datname = current_database()
        )
""")


class Pruned(Struct):
    jobs: int = 0
    replies: int = 0


def prune_some(connection: Connection, before: float) -> Pruned:
    """Remove one short transaction's worth of finished jobs and kept replies. The collection stays."""
    expired = jobs.c.state.not_in(ACTIVE) & (jobs.c.finished_at < before)
    some_jobs = select(jobs.c.id).where(expired).limit(JOBS_AT_ONCE)
    # The condition is repeated for a job that is retried at this very moment.
    gone = connection.scalars(
        jobs.delete().where(jobs.c.id.in_(some_jobs), expired).returning(jobs.c.id)
    ).all()
    for table in (parts, touched_keys):
        connection.execute(table.delete().where(table.c.job.in_(gone)))
    some_replies = select(replies.c.key).where(replies.c.fetched_at < before).limit(REPLIES_AT_ONCE)
    return Pruned(
        len(gone), connection.execute(replies.delete().where(replies.c.key.in_(some_replies))).rowcount
    )


def compact(store: Store) -> None:
    """Give freed space back to the system. Writers wait meanwhile."""
    with store.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            connection.exec_driver_sql("VACUUM FULL jobs, parts, replies")


def end_silent_blockers(connection: Connection) -> int:
    """A machine that is cut off in mid-transaction would keep its locks, and so stop the whole fleet.

    PostgreSQL's own idle timeout misses a client that falls silent within a pipeline.
    """
    if connection.dialect.name == "sqlite":
        return 0
    return len(connection.execute(_END_SILENT_BLOCKERS, {"seconds": SILENT_SECONDS}).all())


def count_jobs(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(select(jobs.c.state, func.count()).group_by(jobs.c.state)).all())


def count_pending(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(parts.c.state == "pending")) or 0


def size_in_bytes(connection: Connection) -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    query = sqlite if connection.dialect.name == "sqlite" else "SELECT pg_database_size(current_database())"
    return int(connection.exec_driver_sql(query).scalar_one())
