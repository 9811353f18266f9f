import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler import robots
from crawler.messages import Reply
from extractors.packing import pack
from tests.support import web as does
from tests.support.fetching import open_client
from tests.support.web import Web, page, redirect, status

FORBID = "User-agent: *\nDisallow: /a\n"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (FORBID, "robots_forbidden"),
        (b"\xef\xbb\xbf" + FORBID.replace("\n", "\r").encode() + b"# \xff", "robots_forbidden"),
        (page(FORBID, "application/octet-stream"), "robots_forbidden"),
        ("#" * 500 * 1024 + "\n" + FORBID + "#" * 10**6, "robots_forbidden"),
        (redirect("/moved.txt"), "robots_forbidden"),
        ("User-agent: *\nAllow: /\nUser-agent: Entrawl\nDisallow: /*b$", "robots_forbidden"),
        (FORBID + "Allow: /a/b", None),
        (FORBID + "Allow: /a", None),
        ("User-agent: other\nDisallow: /", None),
        (page(FORBID, code=403), None),
        (redirect("/robots.txt"), None),
        (does.bomb, None),
        ("User-agent: *\nCrawl-delay: 86400", "robots_too_slow"),
        (status(500), "robots_unavailable"),
        (status(429, retry_after=1000), "host_paused"),
        (does.reset, "robots_unavailable"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "",
)
async def test_robots_txt_decides(redis_url, answer, reason):
    with Web() as web:
        web.add("/robots.txt", answer)
        web.add("/moved.txt", FORBID)
        async with open_client(redis_url) as client:
            outcome = await client.page(web.add("/a/b", "words"))
        assert (None if isinstance(outcome, Reply) else outcome.reason) == reason
        assert ("/a/b" in web.paths()) == (reason is None)
        assert not reason or outcome.passing == (reason in {"robots_unavailable", "host_paused"})


async def test_each_hop_of_a_redirect_obeys_its_own_site(redis_url):
    with Web() as web:
        web.add("/robots.txt", FORBID, host=2)
        async with open_client(redis_url) as client:
            assert (await client.page(web.add("/", redirect(web.url("/a", 2))))).reason == "robots_forbidden"
        assert web.paths(2) == ["/robots.txt"]


async def test_a_fleet_fetches_it_once(redis_url):
    with Web() as web:
        web.add("/robots.txt", page("", delay=0.1))
        async with open_client(redis_url) as one, open_client(redis_url) as other:
            await asyncio.gather(
                *(client.page(web.url(f"/{n}")) for client in (one, other) for n in range(9))
            )
        assert web.paths().count("/robots.txt") == 1


async def test_a_process_keeps_only_so_many(redis_url, monkeypatch):
    monkeypatch.setattr(robots, "MEMORY", 3 * robots.OVERHEAD)
    with Web() as web:
        async with open_client(redis_url) as client:
            for host in range(1, 9):
                await client.page(web.url("/", host))
            assert list(client._fetcher._robots._parsed) == [web.url("", host) for host in (6, 7, 8)]


WORDS = [b"User-agent:", b"Disallow:", b"Allow:", b"Crawl-delay:", b"Request-rate:", b"Visit-time:", b"\n"]
SIGNS = [b"*", b"$", b"/", b"//[", b"%", b"%zz", b"-1", b"nan", b"1e999", b"1/", b"?", b"http://["]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS + SIGNS) | st.binary(max_size=3), max_size=20))
def test_no_file_breaks_the_reader(pieces):
    rules = robots.Rules(robots.File(pack(b"User-agent: *\n" + b"".join(pieces))))
    refusal = rules.refusal("http://a.example//[a/%zz?[")
    assert refusal is None or refusal.reason in {"robots_forbidden", "robots_too_slow"}
    assert 0 <= rules.delay < float("inf")
