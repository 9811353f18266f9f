"""A fetcher process's way to the store: reads on a few threads, and all writes on one, in batches."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from itertools import chain
from typing import Concatenate, ParamSpec, TypeVar

from msgspec import Struct, json
from sqlalchemy import Connection

from crawler.messages import Reply
from uristore import jobs, parts, replies
from uristore.parts import Ending, Ticket
from uristore.replies import KeptReply
from uristore.rows import Row, save
from uristore.store import Store, StoreError
from workers.batching import Batcher
from workers.plan import Outcome, to_json

P = ParamSpec("P")
T = TypeVar("T")

READERS = 2
COMMIT_LINGER = 0.02  # Seconds. One sync of the disk then serves many parts.
LOOK_UP_LINGER = 0.005


class Change(Struct):
    """Rows to store. With an ending, they are stored only if this run is the one that ends the part."""

    rows: Sequence[Row]
    ending: Ending | None = None


class AsyncStore:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")
        self._changes = Batcher(self._commit, COMMIT_LINGER)
        self._look_ups = Batcher(self._look_up, LOOK_UP_LINGER)

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await _within(self._readers, self.store.read, lambda c: query(c, *args, **kwargs))

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await _within(self._writer, self.store.write, lambda c: query(c, *args, **kwargs))

    async def save(self, rows: Sequence[Row]) -> None:
        await self._apply(Change(rows))

    async def end(self, ticket: Ticket, outcome: Outcome) -> None:
        reason, detail = (outcome.problem.reason, outcome.problem.detail) if outcome.problem else (None, None)
        ending = Ending(ticket, outcome.state, reason, detail, to_json(outcome.output))
        await self._apply(Change([*outcome.rows, *(part.row(ticket.job) for part in outcome.parts)], ending))

    async def kept_reply(self, key: bytes) -> KeptReply | None:
        return await self._look_ups.submit(key)

    async def _apply(self, change: Change) -> None:
        try:
            await self._changes.submit(change)
        except StoreError:
            raise
        except Exception:
            # One bad row fails its whole batch. Alone, only its own change fails.
            await self._commit([change])

    async def _commit(self, changes: list[Change]) -> list[None]:
        await self.write(_commit, changes)
        return [None] * len(changes)

    async def _look_up(self, keys: list[bytes]) -> list[KeptReply | None]:
        found = await self.read(replies.by_key, keys)
        return [found.get(key) for key in keys]


class KeptReplies:
    """The crawler's reply cache, on the store."""

    def __init__(self, store: AsyncStore, cutoff: float) -> None:
        self._store = store
        self._cutoff = cutoff

    async def get(self, key: str) -> Reply | None:
        kept = await self._store.kept_reply(replies.digest(key))
        if not kept or kept.fetched_at < self._cutoff:
            return None
        return Reply(kept.url, kept.status, json.decode(kept.headers), kept.packed, kept.fetched_at)

    async def put(self, key: str, reply: Reply) -> None:
        page = key.removeprefix("page ") if key.startswith("page ") else None
        described = reply.url, reply.status, reply.fetched_at, page, json.encode(reply.headers)
        await self._store.save([KeptReply(replies.digest(key), *described, reply.packed)])


async def _within(
    threads: ThreadPoolExecutor,
    transaction: Callable[[], AbstractContextManager[Connection]],
    query: Callable[[Connection], T],
) -> T:
    def run() -> T:
        with transaction() as connection:
            return query(connection)

    return await asyncio.get_running_loop().run_in_executor(threads, run)


def _commit(connection: Connection, changes: list[Change]) -> None:
    endings = [change.ending for change in changes if change.ending]
    accepted = parts.end(connection, endings) if endings else []
    winners = set(map(id, accepted))
    due = (change.rows for change in changes if not change.ending or id(change.ending) in winners)
    save(connection, chain.from_iterable(due))
    if accepted:
        jobs.settle(connection, {ending.ticket.job for ending in accepted})
