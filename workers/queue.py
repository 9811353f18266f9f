"""The queue of parts in Redis. It holds only tickets, and can be refilled from the store at any time."""

from collections import Counter
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from msgspec import json
from redis.asyncio import Redis

from uristore.parts import Ticket

LEASE_SECONDS = 15  # Work resumes this long after its holder dies.
SWEEP_SECONDS = 10  # How long a sweeper that dies keeps the others waiting.
LEASED_AT_ONCE = 128  # Few enough that several fetchers share a small job.

_read_ticket = json.Decoder(Ticket).decode


class PartQueue:
    def __init__(self, redis: Redis, prefix: str, machine: str, job: int | None = None) -> None:
        """With `job`, only that job's parts are leased."""
        self._script = redis.register_script(Path(__file__).with_suffix(".lua").read_text())
        self._prefix = prefix
        self._machine = machine
        self._scope = job or "all"

    async def offer(self, tickets: Iterable[Ticket]) -> None:
        await self._call("offer", *map(json.encode, tickets))

    async def lease(self, held: Collection[Ticket], slots: int) -> list[Ticket]:
        """Tickets for free slots, in turn across jobs and their steps."""
        holdings = json.encode(Counter(f"{ticket.machine}:{ticket.job}:{ticket.step}" for ticket in held))
        limits = LEASE_SECONDS, slots - len(held), LEASED_AT_ONCE
        return list(
            map(_read_ticket, await self._call("lease", self._scope, self._machine, *limits, holdings))
        )

    async def hold(self, tickets: Iterable[Ticket], seconds: float = LEASE_SECONDS) -> None:
        """Keep others off the tickets for that long. Unless it is renewed, they are then leased again."""
        await self._call("hold", seconds, *map(json.encode, tickets))

    async def release(self, tickets: Iterable[Ticket]) -> None:
        await self._call("release", *map(json.encode, tickets))

    @asynccontextmanager
    async def sweep(self) -> AsyncIterator[int | None]:
        """The queue's epoch, or None while another process is filling it."""
        epoch = await self._call("begin_sweep", SWEEP_SECONDS)
        try:
            yield epoch and int(epoch)
        finally:
            if epoch:
                await self._call("end_sweep")

    async def _call(self, operation: str, *arguments: bytes | str | float) -> Any:
        return await self._script(args=[self._prefix, operation, *arguments])
