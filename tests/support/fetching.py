"""A real fetcher on a real Redis, for tests of what stands on it."""

from contextlib import asynccontextmanager

from redis.asyncio import Redis

from crawler.client import Client
from crawler.fetcher import Fetcher
from crawler.policy import Policy
from tests.support.web import LOOPBACK


class MemoryCache(dict):
    async def get(self, key):
        return super().get(key)

    async def put(self, key, reply):
        self[key] = reply


@asynccontextmanager
async def open_fetcher(redis_url, **policy):
    policy = Policy(**{"host_delay": 0, "allow_networks": (LOOPBACK,), **policy})
    async with Redis.from_url(redis_url) as redis, Fetcher(redis, policy) as fetcher:
        yield fetcher


@asynccontextmanager
async def open_client(redis_url, **policy):
    async with open_fetcher(redis_url, **policy) as fetcher:
        yield Client(fetcher, MemoryCache(), "job")
