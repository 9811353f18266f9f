"""Spacing is measured at the server. A loaded machine can only widen it."""

import asyncio
import time
from email.utils import formatdate

import pytest
from redis.asyncio import Redis

from crawler import pacing
from crawler.client import Client, read_json
from crawler.messages import Reply, Request, Service, SourceError
from crawler.transport import retry_after
from tests.support.fetching import MemoryCache, open_client, open_fetcher
from tests.support.web import Web, page, status


@pytest.fixture
def web():
    with Web() as web:
        web.fallback = page("1")
        yield web


def pages(client, web, count, prefix="", host=1):
    return asyncio.gather(*(client.page(web.url(f"/{prefix}{number}", host)) for number in range(count)))


def calls(client, service, web, count, prefix=""):
    requests = [Request(web.url(f"/{prefix}{number}")) for number in range(count)]
    asks = (client.call(service, request, lambda reply: read_json(reply, int)) for request in requests)
    return asyncio.gather(*asks, return_exceptions=True)


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


@pytest.mark.parametrize(("delay", "robots"), [(0.05, ""), (0, "User-agent: *\nCrawl-delay: 0.05")])
async def test_fetchers_share_a_hosts_delay(redis_url, web, delay, robots):
    web.add("/robots.txt", robots)
    async with open_client(redis_url, host_delay=delay) as a, open_client(redis_url, host_delay=delay) as b:
        await asyncio.gather(pages(a, web, 8, "a"), pages(b, web, 8, "b"))
    assert len(web.arrivals) == 17
    assert min(web.gaps()) >= 0.05


@pytest.mark.parametrize("same_process", [True, False])
async def test_a_big_job_does_not_starve_a_small_one(redis_url, web, same_process):
    async with open_fetcher(redis_url, host_delay=0.02) as a, open_fetcher(redis_url, host_delay=0.02) as b:
        big = pages(Client(a, MemoryCache(), "big"), web, 1000)
        await until(lambda: len(web.arrivals) > 2)
        before = len(web.arrivals)
        await pages(Client(a if same_process else b, MemoryCache(), "small"), web, 3, "small")
        assert len(web.arrivals) - before < 15
        big.cancel()
        await asyncio.wait([big])


@pytest.mark.parametrize("refusal", [status(429, retry_after=1), status(503)])
async def test_a_refusal_pauses_the_host_for_the_fleet(redis_url, web, refusal):
    async with open_client(redis_url) as a, open_client(redis_url) as b:
        refused = asyncio.create_task(a.page(web.add("/busy", refusal, "at last")))
        while not refused.done() and not await b._fetcher.pause_left(web.url()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await pages(b, web, 3)
        assert (await refused).body == b"at last"
    assert web.gaps()[1] >= 0.999


async def test_a_long_pause_fails_its_host_for_now_and_no_other(redis_url, web):
    async with open_client(redis_url) as client:
        await client.page(web.add("/busy", status(429, retry_after=600)))
        failures = await pages(client, web, 3)
        assert {(failure.reason, failure.passing) for failure in failures} == {("host_paused", True)}
        assert 500 < await client._fetcher.pause_left(web.url("/any")) <= 600
        assert (await client.page(web.url("/", host=2))).status == 200
    assert web.paths() == ["/robots.txt", "/busy"]


async def test_a_host_that_only_refuses_is_given_up_on(redis_url, web, monkeypatch):
    monkeypatch.setattr(pacing, "STRIKES", 2)
    web.add("/robots.txt", "")
    web.fallback = status(503)
    async with open_client(redis_url, host_delay=0.01) as client:
        assert {failure.reason for failure in await pages(client, web, 200)} == {"host_paused"}
    assert len(web.arrivals) == 3


async def test_waiting_holds_no_connection(redis_url, web):
    web.add("/robots.txt", "User-agent: *\nCrawl-delay: 100")
    async with open_client(redis_url, connections=1) as client:
        waiting = pages(client, web, 5)
        assert len(await pages(client, web, 5, host=2)) == 5
        assert not waiting.done()
        waiting.cancel()
        await asyncio.wait([waiting])


async def test_a_lease_is_renewed_while_its_request_runs(redis_url, web, monkeypatch):
    monkeypatch.setattr(pacing, "RENEWAL", 0.02)
    async with open_client(redis_url, host_delay=0.01) as client, Redis.from_url(redis_url) as redis:
        slow = asyncio.create_task(client.page(web.add("/slow", page("", delay=100))))
        await until(lambda: "/slow" in web.paths())
        key = "entrawl:host:127.0.0.1"
        [lease] = [field for field in await redis.hkeys(key) if field.startswith(b"lease:")]
        ends = await redis.hget(key, lease)
        while await redis.hget(key, lease) == ends:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert await redis.hget(key, lease) > ends
        assert await redis.ttl(key) > 0
        slow.cancel()
        await asyncio.wait([slow])
        assert not await redis.hexists(key, lease)


@pytest.mark.parametrize(
    ("service", "policy", "least"),
    [
        (Service("s", 600, 0), {}, 0.5),
        (Service("s", 0, 2), {}, 0.3),
        (Service("s", 0, 0), {"process_rate": 2}, 1),
    ],
    ids=["rate", "concurrency", "throttle"],
)
async def test_a_services_limits_hold(redis_url, web, service, policy, least):
    web.fallback = page("1", delay=0.1)
    began = time.monotonic()
    async with open_client(redis_url, **policy) as a, open_client(redis_url, **policy) as b:
        assert (
            await asyncio.gather(calls(a, service, web, 3), calls(b, service, web, 3, "b")) == [[1] * 3] * 2
        )
    assert time.monotonic() - began >= least


async def test_a_service_that_is_down_fails_a_batch_at_once(redis_url, web):
    web.fallback = status(502)
    async with open_client(redis_url) as client:
        errors = await calls(client, Service("s", 6000, 1), web, 1000)
    assert {(type(error), error.failure.reason) for error in errors} == {(SourceError, "http_502")}
    assert len(web.arrivals) < 20


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("7", 7),
        ("0", None),
        ("-1", None),
        ("soon", None),
        ("²", None),
        ("9" * 400, 86400),
        (formatdate(0), None),
    ],
    ids=range(7),
)
def test_retry_after(value, seconds):
    assert retry_after(Reply("", 429, {"retry-after": value}, b"", 0)) == seconds


def test_retry_after_as_a_date():
    date = formatdate(time.time() + 1000, usegmt=True)
    assert 900 < retry_after(Reply("", 429, {"retry-after": date}, b"", 0)) <= 1000
