"""Who is in the fleet. Supervisors vouch for their children, since a busy parser cannot speak for itself."""

from collections.abc import Collection
from typing import Literal, cast

from msgspec import Struct, json
from redis import Redis

Role = Literal["fetcher", "extractor"]
VOUCH_SECONDS = 10  # A machine that is silent for this long is taken for dead.


class Member(Struct, frozen=True):
    name: str
    role: Role
    host: str
    machine: str
    pid: int
    started_at: float
    job: int | None  # Set where it works for one foreground command only.


class Roster:
    def __init__(self, redis: Redis, prefix: str) -> None:
        self._redis = redis
        self._key = f"{prefix}members"

    def vouch(self, members: Collection[Member]) -> None:
        now = self._now()
        with self._redis.pipeline() as pipeline:
            for member in members:
                pipeline.zadd(self._key, {json.encode(member): now + VOUCH_SECONDS})
            pipeline.zremrangebyscore(self._key, "-inf", now)
            pipeline.expire(self._key, VOUCH_SECONDS)
            pipeline.execute()

    def strike(self, member: Member) -> None:
        self._redis.zrem(self._key, json.encode(member))

    def members(self) -> list[Member]:
        alive = cast(list[bytes], self._redis.zrangebyscore(self._key, self._now(), "+inf"))
        return sorted((json.decode(member, type=Member) for member in alive), key=lambda member: member.name)

    def _now(self) -> int:
        """Machines' clocks differ, so all use Redis's."""
        return int(self._redis.time()[0])
