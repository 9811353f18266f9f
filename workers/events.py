"""News of parts that ended, in a capped Redis stream. It wakes followers; the store has the counts."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, json
from redis import Redis, asyncio

KEPT_EVENTS = 1000
TROUBLES_AT_ONCE = 10


class Trouble(Struct):
    job: int
    label: str
    reason: str
    detail: str


async def publish(redis: asyncio.Redis, prefix: str, troubles: Sequence[Trouble]) -> None:
    news = json.encode(troubles[-TROUBLES_AT_ONCE:])
    await redis.xadd(f"{prefix}events", {"troubles": news}, maxlen=KEPT_EVENTS)


class Listener:
    def __init__(self, redis: Redis, prefix: str) -> None:
        self._redis = redis
        self._stream = f"{prefix}events"
        self._last = b"$"

    def wait(self, seconds: float) -> list[Trouble]:
        """Return as soon as a part has ended, with the latest troubles of any job."""
        troubles = []
        news: Any = self._redis.xread({self._stream: self._last}, block=int(seconds * 1000))
        for _, entries in news:
            for self._last, fields in entries:
                troubles += json.decode(fields[b"troubles"], type=list[Trouble])
        return troubles
