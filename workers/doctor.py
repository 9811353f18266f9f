"""Checks of everything that Entrawl stands on. Each that does not pass names its fix."""

import asyncio
import shutil
import socket
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Literal

from msgspec import Struct
from redis import Redis, RedisError
from yarl import URL

from crawler.client import Client
from crawler.fetcher import Fetcher
from crawler.messages import Reply, SourceError
from crawler.sources.base import Engine, Query, Source
from crawler.sources.registry import enabled_sources
from extractors.errors import EntrawlError
from uristore import upkeep
from workers.redis_server import connect_async
from workers.roster import Roster
from workers.settings import SHORTEST_TOKEN, Settings
from workers.workspace import Workspace

LOW_DISK = 1 << 30  # Bytes.
FULL_DISK = 16 << 20
OLDEST_REDIS = 6  # Its scripts may read the clock and then write.
PROBE_SECONDS = 15


class Check(Struct):
    name: str
    status: Literal["ok", "warning", "failed"]
    finding: str  # Ends with the fix, unless all is well.


def examine(workspace: Workspace) -> Iterator[Check]:
    """A check is left out if something that it needs has failed."""
    yield from _settings(workspace.settings)
    with ExitStack() as stack:
        name = "disk"
        try:
            yield from _disk(workspace)
            name = "store"
            with workspace.store.write() as connection:
                size, pending = upkeep.size_in_bytes(connection), upkeep.count_pending(connection)
            yield Check(name, "ok", f"{workspace.store.engine.dialect.name}, {size / 1e6:,.1f} MB")
            name = "redis"
            redis = stack.enter_context(workspace.redis())
            yield _redis(redis.client, workspace.settings)
            yield _workers(Roster(redis.client, workspace.prefix), pending)
            name = "sources"
            with ThreadPoolExecutor(1) as thread:  # The caller's thread may have an event loop already.
                yield from thread.submit(asyncio.run, _sources(workspace.settings, redis.url)).result()
        except EntrawlError as error:
            yield Check(name, "failed", str(error))
        except RedisError as error:
            yield Check("redis", "failed", f"{error}; correct that, or ENTRAWL_REDIS_URL")


def _settings(settings: Settings) -> Iterator[Check]:
    advice = []
    if not settings.contact:
        advice.append("Wikimedia allows 10 requests a minute, not 200; set ENTRAWL_CONTACT to your address")
    if settings.host_delay < 1:
        advice.append(
            f"hosts get only {settings.host_delay:g} s of rest; raise ENTRAWL_HOST_DELAY for others' sites"
        )
    if (settings.database_url or "").startswith("postgres") and not settings.redis_url:
        advice.append("machines that share a database must share their limits too; set ENTRAWL_REDIS_URL")
    if settings.token and len(settings.token) < SHORTEST_TOKEN:
        advice.append(
            f"`entrawl serve` will not start; give ENTRAWL_TOKEN {SHORTEST_TOKEN} characters or more"
        )
    yield from [Check("settings", "warning", line) for line in advice] or [Check("settings", "ok", "valid")]


def _disk(workspace: Workspace) -> Iterator[Check]:
    home = workspace.home
    free = shutil.disk_usage(home).free
    finding = f"{free / 1e9:,.1f} GB free in {home}"
    if free < LOW_DISK:
        fix = "free some space, and then keep the store small with `entrawl prune`"
        yield Check("disk", "failed" if free < FULL_DISK else "warning", f"{finding}; {fix}")
    else:
        yield Check("disk", "ok", finding)
    if home.stat().st_mode & 0o077:
        yield Check("disk", "warning", f"other users can look into {home}; run `chmod 700` on it")


def _redis(redis: Redis, settings: Settings) -> Check:
    facts = redis.info()
    redis.eval("return redis.call('SET', KEYS[1], 1, 'EX', 1)", 1, "entrawl:doctor")
    version = str(facts["redis_version"])
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        return Check("redis", "failed", f"version {version} is too old; upgrade to {OLDEST_REDIS} or later")
    if facts.get("maxmemory") and facts["maxmemory_policy"] != "noeviction":
        return Check("redis", "failed", "it may evict queued work; set its maxmemory-policy to noeviction")
    kind = "shared" if settings.redis_url else "private"
    return Check("redis", "ok", f"{kind}, version {version}, {facts['used_memory'] / 1e6:,.1f} MB")


def _workers(roster: Roster, pending: int) -> Check:
    members = roster.members()
    roles = Counter(member.role for member in members)
    finding = f"{roles['fetcher']} fetching, {roles['extractor']} extracting; parts pending: {pending:,}"
    if len(roles) < 2 and (members or pending):
        return Check("workers", "warning", f"{finding}; run `entrawl work`")
    return Check("workers", "ok", finding)


class NoCache:
    async def get(self, key: str) -> None:
        pass

    async def put(self, key: str, reply: Reply) -> None:
        pass


async def _sources(settings: Settings, redis_url: str) -> list[Check]:
    sources = enabled_sources(settings.sources, settings.contact).values()
    async with connect_async(redis_url) as redis, Fetcher(redis, settings) as fetcher:
        client = Client(fetcher, NoCache(), "doctor")
        return await asyncio.gather(*(_source(source, client) for source in sources))


async def _source(source: Source, client: Client) -> Check:
    """An engine that the user set up is asked a query, which tries its key. Others spend none of a limit."""
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            if isinstance(source, Engine) and source.needs:
                await source.search(client, Query(words=("library",)), 1)
                return Check(source.name, "ok", "answers a query")
            address = URL(source.base.replace("{lang}", "en"))
            _, connection = await asyncio.open_connection(address.raw_host, address.port)
            connection.close()
            return Check(source.name, "ok", "accepts connections")
    except SourceError as error:
        cause = str(error)
    except TimeoutError:
        cause = f"no answer in {PROBE_SECONDS} s"
    except (OSError, ValueError) as error:
        cause = (
            "its name does not resolve" if isinstance(error, socket.gaierror) else "it accepts no connection"
        )
    variable = f"ENTRAWL_SOURCES__{source.name.upper()}__"
    fix = f"check the network and {variable}{(source.needs or 'url').upper()}, or set {variable}ENABLED=false"
    return Check(source.name, "failed", f"{cause}; {fix}")
