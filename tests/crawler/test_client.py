import asyncio
from functools import partial

import pytest
from aiohttp import web as http
from redis import Redis

from crawler.client import Client, read_json
from crawler.messages import Failure, Request, Service, SourceError
from tests.support import web as does
from tests.support.fetching import MemoryCache, open_client, open_fetcher
from tests.support.web import Web, page, redirect, status

SERVICE = Service("test", 0, 0)
KEY = "s3cret/key+1"
read_number = partial(read_json, shape=int)


@pytest.fixture
def web():
    with Web() as web:
        yield web


@pytest.mark.parametrize(
    ("answer", "kept"),
    [("words", True), (status(404), True), (page(b"", "image/png"), True), (status(500), False)],
)
async def test_only_lasting_outcomes_repeat_with_no_network(redis_url, web, answer, kept):
    url = web.add("/", *[answer] * (1 if kept else 3), "changed")
    async with open_client(redis_url) as client:
        first = await client.page(url)
        assert (await client.page(url) == first) == kept


async def test_a_robots_refusal_repeats_with_no_network(redis_url, web):
    web.add("/robots.txt", "User-agent: *\nDisallow: /")
    cache = MemoryCache()
    for _ in range(2):
        Redis.from_url(redis_url).flushall()
        async with open_fetcher(redis_url) as fetcher:
            assert (await Client(fetcher, cache, "job").page(web.url("/"))).reason == "robots_forbidden"
    assert web.paths() == ["/robots.txt"]


async def test_an_answer_is_kept_only_once_it_was_accepted(redis_url, web):
    request = Request(web.add("/", "<p>Not JSON", "1", "2"))
    async with open_client(redis_url) as client:
        with pytest.raises(SourceError, match="not the expected JSON"):
            await client.call(SERVICE, request, read_number)
        assert [await client.call(SERVICE, request, read_number) for _ in range(2)] == [1, 1]


async def test_requests_that_differ_are_kept_apart(redis_url, web):
    async def echo(request):
        return http.Response(
            text=f"{request.query_string}{request.headers.get('Range')}{await request.text()}"
        )

    url = web.add("/", echo)
    variants = [{}, {"query": {"q": "a&b=c"}}, {"headers": {"Range": "bytes=0-1"}}, {"json": {"q": 1}}]
    async with open_client(redis_url) as client:
        bodies = {await client.call(SERVICE, Request(url, **more), lambda r: r.body) for more in variants}
    assert len(bodies) == 4
    assert web.arrivals[1].query == {"q": "a&b=c"}


async def test_identical_calls_in_flight_are_sent_once(redis_url, web):
    request = Request(web.add("/", page("7", delay=0.05)))
    async with open_fetcher(redis_url) as fetcher:
        clients = [Client(fetcher, MemoryCache(), turn) for turn in "aab"]
        assert await asyncio.gather(*(c.call(SERVICE, request, read_number) for c in clients)) == [7] * 3
    assert web.paths() == ["/"]


async def test_a_cancelled_caller_leaves_the_call_to_the_next(redis_url, web):
    request = Request(web.add("/", page("7", delay=0.05)))
    async with open_client(redis_url) as client:
        first, second = (asyncio.create_task(client.call(SERVICE, request, read_number)) for _ in range(2))
        await asyncio.sleep(0.02)
        first.cancel()
        assert await second == 7


async def test_the_reader_decides_what_a_status_means(redis_url, web):
    def read(reply):
        if reply.body == b"lagging":
            raise SourceError(Failure("maxlag", passing=True), pause=0.5)
        return reply.status

    async with open_client(redis_url) as client:
        request = Request(web.add("/", "lagging", status(429, retry_after=1000)))
        assert await client.call(SERVICE, request, read) == 429
        assert await client.call(SERVICE, Request(web.url("/other")), read) == 404
    assert web.gaps()[0] >= 0.499


async def echo_key(request, code=200):
    headers = {"Link": str(request.rel_url).replace("%2F", "/"), "Set-Cookie": "session=s3cret"}
    return http.Response(status=code, text=f"{request.query['key']} {request.raw_path}", headers=headers)


@pytest.mark.parametrize(
    "answer",
    [echo_key, partial(echo_key, code=401), does.reset, does.huge_header, "elsewhere"],
    ids=["echo", "error", "reset", "header", "redirect"],
)
async def test_a_key_goes_to_its_service_and_nowhere_else(redis_url, web, answer, caplog):
    url = web.add("/", redirect(web.url(f"/?key={KEY}", host=2)) if answer == "elsewhere" else answer)
    request = Request(url, secret_query={"key": KEY}, secret_headers={"Authorization": f"Bearer {KEY}"})
    cache, seen = MemoryCache(), []
    async with open_fetcher(redis_url) as fetcher:
        try:
            await Client(fetcher, cache, "job").call(SERVICE, request, lambda r: seen.extend([r, r.body]))
        except SourceError as error:
            seen += [error, error.failure, error.__context__]
    assert web.arrivals[0].query["key"] == KEY
    assert web.paths(2) == []
    assert seen
    assert "s3cret" not in repr([seen, cache, caplog.text, Redis.from_url(redis_url).keys()])


async def test_a_key_that_is_a_plain_word_leaves_results_alone(redis_url, web):
    request = Request(web.add("/", "public library"), secret_headers={"API-Key": "public"})
    async with open_client(redis_url) as client:
        assert await client.call(SERVICE, request, lambda reply: reply.body) == b"public library"
