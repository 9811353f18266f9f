import asyncio
import gzip
import os
import socket
import tracemalloc

import brotli
import pytest
from backports import zstd

from crawler.fetcher import locate
from crawler.messages import Reply
from tests.support import web as does
from tests.support.fetching import open_client
from tests.support.web import Web, page, raw, redirect, status


@pytest.fixture
def web():
    with Web() as web:
        yield web


def encoded(body, encoding):
    return page(body, headers={"Content-Encoding": encoding})


@pytest.mark.parametrize(
    ("encoding", "compress"),
    [("identity", bytes), ("gzip", gzip.compress), ("br", brotli.compress), ("zstd", zstd.compress)],
)
@pytest.mark.parametrize("body", [b"", b"<p>caf\xe9</p>", b"<p>many blocks</p>" * 100_000], ids=len)
async def test_a_body_arrives_decoded_and_whole(redis_url, web, encoding, compress, body):
    async with open_client(redis_url) as client:
        reply = await client.page(web.add("/", encoded(compress(body), encoding)))
    assert (reply.status, reply.content_type, reply.body) == (200, "text/html", body)


@pytest.mark.parametrize(
    ("answer", "reason", "passing", "requests"),
    [
        (status(404), "http_404", False, 1),
        (status(304), "http_304", False, 1),
        (status(500), "http_500", True, 3),
        (does.stall, "timeout", True, 1),
        (does.trickle, "timeout", True, 1),
        (does.reset, "connection_lost", True, 3),
        (does.cut_short, "connection_lost", True, 3),
        (encoded(b"not gzip", "gzip"), "connection_lost", True, 3),
        (does.huge_header, "bad_reply", False, 1),
        (raw(b"SSH-2.0-OpenSSH\r\n\r\n"), "bad_reply", False, 1),
        (does.endless, "too_large", False, 1),
        (page(bytes(200_000)), "too_large", False, 1),
        (page(b"%PDF", "application/pdf"), "unsupported_type", False, 1),
        (page(b"PK", "application/vnd.openxmlformats-officedocument"), "unsupported_type", False, 1),
        (redirect("/"), "too_many_redirects", False, 1),
        (redirect("file:///page.html"), "redirect_invalid", False, 1),
        (redirect("http://[bad"), "redirect_invalid", False, 1),
        (status(302), "redirect_invalid", False, 1),
    ],
)
async def test_a_bad_server_gets_a_reason(redis_url, web, answer, reason, passing, requests):
    timeout = 3 if reason == "timeout" else 30
    async with open_client(redis_url, page_timeout=timeout, page_bytes=100_000) as client:
        failure = await client.page(web.add("/", answer))
    assert (failure.reason, failure.passing, web.paths().count("/")) == (reason, passing, requests)


@pytest.mark.parametrize(
    "bomb",
    [
        lambda: does.bomb,
        lambda: encoded(brotli.compress(bytes(10**8), quality=1), "br"),
        lambda: encoded(zstd.compress(bytes(10**8), 1), "zstd"),
    ],
    ids=["gzip", "br", "zstd"],
)
async def test_a_bomb_costs_less_memory_than_the_size_limit(redis_url, web, bomb):
    url = web.add("/", bomb())
    async with open_client(redis_url) as client:
        tracemalloc.start()
        failure = await client.page(url)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert failure.reason == "too_large"
    assert peak < 8_000_000


async def test_few_endless_bodies_grow_at_once(redis_url, web, monkeypatch):
    monkeypatch.setattr("crawler.fetcher.LARGE_PAGES", 1)
    web.fallback = does.stream(os.urandom(2**20), pause=0)
    web.add("/robots.txt", "")
    async with open_client(redis_url) as client:
        tracemalloc.start()
        failures = await asyncio.gather(*(client.page(web.url(f"/{number}")) for number in range(10)))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert {failure.reason for failure in failures} == {"too_large"}
    assert peak < 80_000_000


@pytest.mark.parametrize("kind", ["text/plain", "TEXT/HTML", "application/xhtml+xml", "application/xml"])
async def test_readable_types_are_fetched(redis_url, web, kind):
    async with open_client(redis_url) as client:
        assert isinstance(await client.page(web.add("/", page("words", kind))), Reply)


async def test_long_and_undecodable_headers_are_no_fault(redis_url, web):
    head = b"HTTP/1.1 200 OK\r\nContent-Type: text/html; x=\xff\r\nLink: " + b"x" * 20_000
    async with open_client(redis_url) as client:
        reply = await client.page(web.add("/", raw(head + b"\r\n\r\nwords")))
    assert (reply.content_type, reply.body) == ("text/html; x=\ufffd", b"words")


async def test_a_passing_fault_is_retried(redis_url, web):
    async with open_client(redis_url) as client:
        assert (await client.page(web.add("/", does.reset, status(502), "at last"))).body == b"at last"


async def test_a_closed_port_and_a_false_https_have_their_reasons(redis_url, web):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        async with open_client(redis_url, host_delay=100) as client:
            urls = [f"http://127.0.0.1:{unused.getsockname()[1]}/{number}" for number in range(50)]
            failures = await asyncio.gather(*map(client.page, urls))
            assert {failure.reason for failure in failures} == {"connection_refused"}
            assert (await client.page(web.url("/").replace("http", "https"))).reason == "tls_failed"


@pytest.mark.parametrize(
    ("code", "reason"), [(socket.EAI_NONAME, "dns_not_found"), (socket.EAI_AGAIN, "dns_failed")]
)
async def test_a_failed_look_up_has_its_reason(redis_url, monkeypatch, code, reason):
    def unknown(*_, **__):
        raise socket.gaierror(code, "unknown")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    async with open_client(redis_url) as client:
        assert (await client.page("http://localhost/")).reason == reason


async def test_redirects_are_followed_as_written_and_without_cookies(redis_url, web):
    end = web.add("/a&b", "here", host=2).replace("&", "%26")
    web.add("/next", page("", code=301, headers={"Location": end + "#part", "Set-Cookie": "id=1"}))
    start = web.add("/", page("", code=302, headers={"Location": "next", "Set-Cookie": "id=1"}))
    async with open_client(redis_url, contact="ops@example.org\n") as client:
        reply = await client.page(start.replace("//", "//user:password@"))
    assert (reply.url, reply.body) == (end, b"here")
    for arrival in web.arrivals:
        assert not {"Cookie", "Authorization"} & set(arrival.headers)
        assert arrival.headers["User-Agent"].endswith(" (ops@example.org)")


async def test_a_chain_of_new_redirects_ends(redis_url, web):
    for number in range(20):
        web.add(f"/{number}", redirect(f"/{number + 1}"))
    async with open_client(redis_url) as client:
        assert (await client.page(web.url("/0"))).reason == "too_many_redirects"
    assert web.paths()[-1] == "/10"


@pytest.mark.parametrize(
    ("given", "located"),
    [
        ("HTTP://Bücher.example:80/a b?q=é#top", "http://xn--bcher-kva.example/a%20b?q=%C3%A9"),
        ("http://a.example/x\r\nHost: b", "http://a.example/xHost:%20b"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("ftp://a.example/", "None"),
        ("a.example", "None"),
        ("http://a.example/\ud800", "None"),
    ],
)
def test_addresses_are_read_as_a_browser_would(given, located):
    assert str(locate(given)) == located
