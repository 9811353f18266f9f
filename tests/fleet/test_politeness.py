"""Four fetcher processes, measured at the server. A loaded machine can only widen the gaps."""

import pytest

from tests.support.cluster import Cluster
from tests.support.commands import eventually
from tests.support.web import LOOPBACK, Web, page, status

DELAY = 0.05


@pytest.fixture(scope="module")
def cluster(postgres):
    variables = {"ENTRAWL_ALLOW_NETWORKS": LOOPBACK, "ENTRAWL_HOST_DELAY": str(DELAY)}
    with Cluster(postgres.new_database(), **variables) as cluster:
        # Each fetcher signs its requests, which shows that they really shared the hosts.
        for number in range(4):
            cluster.add_host(extractors=int(number == 0), ENTRAWL_CONTACT=f"fetcher {number}")
        yield cluster


@pytest.fixture
def web():
    with Web() as web:
        web.fallback = page("<p>Words</p>")
        yield web


def urls(web, host, count, folder=""):
    return [web.url(f"{folder}/{number}", host) for number in range(count)]


def test_delays_and_pauses_hold_for_the_whole_fleet(cluster, web):
    web.add("/robots.txt", "User-agent: *\nCrawl-delay: 0.2", host=2)
    web.add("/3", status(429, retry_after=3), "<p>At last</p>", host=3)
    web.add("/3", status(503, retry_after=3), "<p>At last</p>", host=4)

    def all_share_a_host():
        cluster.finish(*(cluster.api.crawl(url) for url in urls(web, 1, 8, f"/{len(web.arrivals)}")))
        return len({arrival.headers["User-Agent"] for arrival in web.arrivals}) == 4

    eventually(all_share_a_host, 120)
    sizes = {1: 150, 2: 20, 3: 12, 4: 12}
    everything = [url for host, size in sizes.items() for url in urls(web, host, size)]
    jobs = [cluster.api.crawl(everything[start::8]) for start in range(8)]
    cluster.finish(*jobs)

    assert all(result.ok for job in jobs for result in job.results())
    for host in sizes:
        assert min(web.gaps(host)) >= (0.2 if host == 2 else DELAY)
        assert web.paths(host).count("/robots.txt") == 1
    for host in (3, 4):
        refused = next(arrival for arrival in web.arrivals if (arrival.host, arrival.path) == (host, "/3"))
        meanwhile = {arrival.host for arrival in web.arrivals if 0 < arrival.time - refused.time < 2.999}
        assert host not in meanwhile
        assert 1 in meanwhile


def test_a_job_of_100_000_urls_does_not_starve_a_small_one_on_its_host(cluster, web):
    big = cluster.api.crawl(urls(web, 5, 100_000))
    eventually(lambda: len(web.paths(5)) > 2)
    small = cluster.api.crawl(urls(web, 5, 5, "/small"))
    before = len(web.paths(5))
    cluster.finish(small)
    big.cancel()
    assert [result.ok for result in small.results()] == [True] * 5
    assert len(web.paths(5)) - before < 1000
