"""robots.txt by RFC 9309, fetched once for the whole fleet."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable

from msgspec import Struct, msgpack
from protego import Protego
from redis.asyncio import Redis

from crawler.messages import Failure, Reply
from crawler.pacing import PATIENCE, REDIS_CALLS, Pace, Pacer
from crawler.reasons import UNREACHED, failure, http_failure
from crawler.sharing import Flights
from extractors.packing import pack, unpack

AGENT = "entrawl"
MAX_BYTES = 512 * 1024  # Section 2.5 asks for at least 500 KiB.
KEEP = 6 * 3600  # Seconds in Redis. Section 2.4 allows a day; a broad crawl would keep four times the files.
KEEP_PARSED = 600  # Seconds in a process.
KEEP_FAILURE = 10  # Seconds: enough for a batch to fail at once, and over before a user retries.
MEMORY = 4 * 1024 * 1024  # Bytes of robots.txt that a process keeps parsed, at about ten times the size.
OVERHEAD = 500  # Bytes that an empty file counts for.


class File(Struct, frozen=True, array_like=True):
    """What the fleet keeps of a site's robots.txt."""

    packed: bytes = pack(b"")
    failure: Failure | None = None


class Rules:
    def __init__(self, file: File) -> None:
        body = unpack(file.packed)
        self._parsed = Protego.parse(body.decode("utf-8-sig", "replace"))
        self._failure = file.failure
        self.delay = self._parsed.crawl_delay(AGENT) or 0
        self.size = len(body) + OVERHEAD
        self.expires = time.monotonic() + (KEEP_FAILURE if file.failure else KEEP_PARSED)

    def refusal(self, url: str) -> Failure | None:
        if self._failure:
            return self._failure
        if not self._parsed.can_fetch(url, AGENT):
            return failure("robots_forbidden")
        return failure("robots_too_slow", f"{self.delay:g} s") if self.delay > PATIENCE else None


class Robots:
    def __init__(
        self, redis: Redis, pacer: Pacer, fetch: Callable[[str], Awaitable[Reply | Failure]]
    ) -> None:
        self._redis = redis
        self._pacer = pacer
        self._fetch = fetch
        self._calls = asyncio.Semaphore(REDIS_CALLS)
        self._flights = Flights[Rules]()
        self._parsed: OrderedDict[str, Rules] = OrderedDict()
        self._size = 0

    async def rules(self, origin: str) -> Rules:
        rules = self._parsed.get(origin)
        if rules and rules.expires > time.monotonic():
            self._parsed.move_to_end(origin)
            return rules
        return await self._flights.share(origin, lambda: self._load(origin))

    async def _load(self, origin: str) -> Rules:
        rules = Rules(await self._file(origin))
        if stale := self._parsed.pop(origin, None):
            self._size -= stale.size
        self._parsed[origin] = rules
        self._size += rules.size
        while self._size > MEMORY:
            self._size -= self._parsed.popitem(last=False)[1].size
        return rules

    async def _file(self, origin: str) -> File:
        key = f"entrawl:robots:{origin}"
        if file := await self._kept(key):
            return file
        async with self._pacer.lease(Pace(f"robots:{origin}", concurrency=1), turn=""):
            if file := await self._kept(key):
                return file
            file = interpret(await self._fetch(f"{origin}/robots.txt"))
            # Another fetcher may be allowed an address that this one is not.
            if not file.failure or file.failure.passing:
                async with self._calls:
                    await self._redis.set(key, msgpack.encode(file), KEEP_FAILURE if file.failure else KEEP)
            return file

    async def _kept(self, key: str) -> File | None:
        async with self._calls:
            kept = await self._redis.get(key)
        return msgpack.decode(kept, type=File) if isinstance(kept, bytes) else None


def interpret(outcome: Reply | Failure) -> File:
    """Section 2.3.1: a missing file allows everything, and an unreachable one nothing for now."""
    if isinstance(outcome, Reply):
        if outcome.status < 300:
            return File(outcome.packed)
        outcome = http_failure(outcome)
    if outcome.reason in UNREACHED or outcome.reason == "host_paused":
        return File(failure=outcome)  # It says more about the page than "no robots.txt" would.
    if outcome.passing or outcome.reason == "bad_reply":
        return File(failure=failure("robots_unavailable", outcome.detail))
    return File()
