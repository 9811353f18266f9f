"""A handle on one job."""

import asyncio
from collections.abc import AsyncGenerator, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from uristore import jobs, parts
from uristore.jobs import Progress
from workers.jobs import kind_named
from workers.workspace import Workspace

if TYPE_CHECKING:
    from workers.events import Trouble
    from workers.following import Update

R = TypeVar("R")


class Job(Generic[R]):
    """An accepted job. `run()` or `await` gives its results; left alone, it waits for a fleet."""

    def __init__(self, workspace: Workspace, number: int) -> None:
        self._workspace = workspace
        self.id = number

    def __repr__(self) -> str:
        return f"Job({self.id})"

    def run(self) -> list[R]:
        """Wait for the end, and return all results."""
        self.wait()
        return list(self.results())

    def __await__(self) -> Generator[Any, None, list[R]]:
        async def run() -> list[R]:
            async with aclosing(self.updates()) as updates:
                async for _ in updates:
                    pass
            return await asyncio.to_thread(lambda: list(self.results()))

        return run().__await__()

    def wait(self) -> Progress:
        """Wait for the end, starting workers if none are running."""
        with closing(self.follow()) as updates:
            for update in updates:
                progress = update.progress
        return progress

    def follow(self, work: bool = True) -> Generator["Update", None, None]:
        """Progress until the job ends. With `work`, workers are started if none are running."""
        from workers.following import follow  # Reading results needs no Redis.

        return follow(self._workspace, self.id, work)

    async def updates(self, work: bool = True) -> AsyncGenerator["Update", None]:
        """`follow` for a running event loop."""
        loop, updates = asyncio.get_running_loop(), self.follow(work)
        thread = ThreadPoolExecutor(1)
        try:
            while update := await loop.run_in_executor(thread, next, updates, None):
                yield update
        finally:
            closed = loop.run_in_executor(thread, updates.close)
            thread.shutdown(wait=False)
            await asyncio.shield(closed)

    def progress(self) -> Progress:
        with self._workspace.store.read() as connection:
            return jobs.progress(connection, self.id)

    def results(self, start: int = 0, limit: int | None = None) -> Iterator[R]:
        """The results so far, in the order of the input, read as they are needed."""
        with self._workspace.store.read() as connection:
            kind = kind_named(jobs.get(connection, self.id).kind)
            yield from islice(kind.results(connection, self.id, start), limit)

    def troubles(self, limit: int | None = 100) -> list["Trouble"]:
        """The parts that failed, and why."""
        from workers.events import Trouble

        with self._workspace.store.read() as connection:
            found = parts.troubled(connection, self.id, limit)
        return [Trouble(self.id, part.label, part.reason or "", part.detail or "") for part in found]

    def retry(self) -> int:
        """Queue again the parts that failed or were cancelled, and return their number."""
        with self._workspace.store.write() as connection:
            return jobs.retry(connection, self.id)

    def cancel(self) -> None:
        """Stop the job. What it has stored stays."""
        with self._workspace.store.write() as connection:
            jobs.cancel(connection, self.id)
