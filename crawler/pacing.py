"""When a request may go out: delays, limits and pauses that the whole fleet shares through Redis."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from importlib.resources import files
from typing import Any
from uuid import uuid4
from weakref import WeakValueDictionary

from msgspec import Struct, field
from redis import RedisError
from redis.asyncio import Redis

from crawler.messages import Failure, SourceError
from crawler.reasons import UNREACHED, failure
from crawler.sharing import FairLock

SCRIPT = files("crawler").joinpath("pacing.lua").read_text()
RENEWAL = 3  # Seconds; a lease lasts 10, so it outlives two missed renewals.
PATIENCE = 120  # Seconds of pause that a request waits out. A longer pause fails it for now.
STRIKES = 6  # Refusals in a row after which no pause is waited out; by default that takes half a minute.
UNLIMITED = 128  # Requests at once from one process where no limit is set, so one host cannot take all slots.
REDIS_CALLS = 16  # At once; each takes a connection from a pool that others need too.
DOWN_AFTER = 5  # Failures in a row that mark a server as down.
DOWN_FOR = 10  # Seconds in which its requests then fail unsent.


class Pace(Struct, frozen=True):
    """The limits of a host or a service. Zero lifts one."""

    name: str
    gap: float = 0  # Seconds from the start of a request to the start of the next.
    concurrency: int = 0
    rests: bool = False  # The gap counts from the end of a request.


class Lease(Struct):
    """The right to send one request. Its holder notes here how that went."""

    token: str = field(default_factory=lambda: uuid4().hex)
    strikes: int = 0
    pause: int = 0  # Milliseconds, as the script takes them.
    outage: Failure | None = None

    def back_off(self, seconds: float | None) -> None:
        """Pause the host for the fleet. With no time given, each pause in a row is twice the last."""
        self.pause = math.ceil(seconds * 1000) if seconds else -1


class Line:
    """The requests of this process for one host. Only the first in line asks Redis."""

    def __init__(self, pace: Pace) -> None:
        self.first = FairLock()
        self.places = asyncio.Semaphore(pace.concurrency or UNLIMITED)


class Outages:
    """The servers that keep failing. A batch must not wait out a rate limit to learn that call by call."""

    def __init__(self) -> None:
        self._failing: dict[str, tuple[int, float, Failure]] = {}

    def check(self, server: str) -> None:
        if server in self._failing:
            count, when, outage = self._failing[server]
            if count >= DOWN_AFTER and time.monotonic() < when + DOWN_FOR:
                raise SourceError(outage)

    def note(self, server: str, outage: Failure | None) -> None:
        count = self._failing.pop(server, (0,))[0]
        if outage:
            self._failing[server] = count + 1, time.monotonic(), outage
            if len(self._failing) > 1000:
                del self._failing[next(iter(self._failing))]


class Pacer:
    def __init__(self, redis: Redis) -> None:
        self._script = redis.register_script(SCRIPT)
        self._calls = asyncio.Semaphore(REDIS_CALLS)
        self._lines: WeakValueDictionary[Pace, Line] = WeakValueDictionary()
        self._held: dict[str, str] = {}
        self._outages = Outages()

    @asynccontextmanager
    async def lease(
        self, pace: Pace, turn: str, server: str = "", slots: asyncio.Semaphore | None = None
    ) -> AsyncIterator[Lease]:
        """Wait for the turn, then hold the host and one of `slots`. Raises if waiting is of no use."""
        line = self._lines.get(pace) or self._lines.setdefault(pace, Line(pace))
        slots = slots or asyncio.Semaphore()
        lease = Lease()
        async with AsyncExitStack() as held:
            await line.first.acquire(turn)
            try:
                await held.enter_async_context(line.places)
                await self._take(pace, lease, server, slots)
            finally:
                line.first.release()
            held.push_async_callback(self._release, pace, lease)
            held.callback(slots.release)
            yield lease
            self._outages.note(server, lease.outage)

    def has_queue(self, pace: Pace) -> bool:
        line = self._lines.get(pace)
        return line is not None and line.first.is_contended

    async def pause_left(self, name: str) -> float:
        return int(await self._run(name, "pause_left")) / 1000

    async def keep_leases(self) -> None:
        while True:
            await asyncio.sleep(RENEWAL)
            with suppress(RedisError):  # The holders meet the same error, and report it.
                await asyncio.gather(*(self._run(name, "renew", token) for token, name in self._held.items()))

    async def _take(self, pace: Pace, lease: Lease, server: str, slots: asyncio.Semaphore) -> None:
        """Return with a slot taken. It is taken first, so that the request follows Redis's answer at once."""
        began = time.monotonic()
        while True:
            self._outages.check(server)
            await slots.acquire()
            try:
                limits = math.ceil(pace.gap * 1000), pace.concurrency, int((time.monotonic() - began) * 1000)
                wait, paused, lease.strikes = await self._run(pace.name, "take", lease.token, *limits)
            except BaseException:
                slots.release()
                raise
            if not wait:
                break
            slots.release()
            if paused > PATIENCE * 1000 or (paused and lease.strikes >= STRIKES):
                raise SourceError(failure("host_paused", f"{math.ceil(paused / 1000)} s more"))
            await asyncio.sleep(wait / 1000)
        if pace.gap or pace.concurrency:
            self._held[lease.token] = pace.name

    async def _release(self, pace: Pace, lease: Lease) -> None:
        if self._held.pop(lease.token, None) or lease.pause or lease.strikes:
            rest = math.ceil(pace.gap * 1000) if pace.rests else 0
            reached = not (lease.outage and lease.outage.reason in UNREACHED)
            await self._run(pace.name, "release", lease.token, rest, lease.pause, int(reached))

    async def _run(self, name: str, action: str, token: str = "", *numbers: int) -> Any:
        async with self._calls:
            return await self._script([f"entrawl:host:{name}"], [action, token, *numbers])
