"""Three hosts on PostgreSQL work for 20 minutes, and every 30 seconds something is killed.

The first host is spared, so that its processes live long enough to show a leak.
"""

import asyncio
import random
import time
from collections import Counter
from itertools import count
from statistics import median

import psutil
from sqlalchemy import func, select

from benchmarks.common import print_table, read_scale
from entrawl.demo.web import Web as Services
from tests.support.cluster import Cluster
from tests.support.postgres import Postgres
from tests.support.web import Web, page
from uristore.schema.base import metadata

SECONDS = 1200
KILL_SECONDS = 30
ROUND_SECONDS = 3  # Each round adds a crawl and an entity.
PAGES = 20  # Of a crawl, each from another site.
SITES = 100  # Enough that no site has a backlog, so that a job's time shows how soon work resumes.
ANSWER_SECONDS = 2  # Slow pages mean that a kill strikes parts in hand.
HOST_DELAY = 0.2
WORDS = "river ferry mill harbour lantern orchard quarry meadow bridge chapel market tower".split()  # noqa: SIM905


async def article(request):
    if request.path == "/robots.txt":
        return await page("", "text/plain")(request)
    words = random.Random(request.path)
    text = "".join(f"<p>The {' '.join(words.choices(WORDS, k=60))}.</p>" for _ in range(30))
    await asyncio.sleep(ANSWER_SECONDS)
    return await page(f"<title>{request.path}</title><main>{text}</main>")(request)


def add_entity(services, number):
    name = f"Mira Voss{number}"
    home = services.page("homes", f"/{number}", name, f"{name} is a cellist.", years=[2004, 2011])
    services.item(f"Q{number}", name, "cellist", website=home, title=name, links=[home])
    return f"Q{number}"


def busy_hosts(cluster, web):
    """Those that wait for a page now, but for the first."""
    since = time.monotonic() - ANSWER_SECONDS
    agents = "".join(
        arrival.headers["User-Agent"] for arrival in web.arrivals[-2 * PAGES :] if arrival.time > since
    )
    return [host for number, host in enumerate(cluster.hosts) if number and f"(host {number})" in agents]


def strike(host, victim, chance):
    if victim == "host":
        host.kill()
        host.start()
    else:
        chance.choice(host.workers(victim)).kill()


def memory(cluster):
    """Megabytes."""
    host = cluster.hosts[0]
    processes = {"supervisor": [psutil.Process(host.process.pid)]}
    processes |= {role: host.workers(role) for role in ("fetcher", "extractor")}
    sizes = {role: sum(one.memory_info().rss for one in found) for role, found in processes.items()}
    sizes["Redis"] = cluster.redis.client.info("memory")["used_memory"]
    return {name: size / 1e6 for name, size in sizes.items()}


def soak(cluster, web, services, seconds):
    chance, began = random.Random(1), time.monotonic()
    crawls, entities, samples, kills = [], [], [], Counter()
    for number in count(1):
        sites = [(number * PAGES + place) % SITES + 1 for place in range(PAGES)]
        crawls.append(cluster.api.crawl([web.url(f"/{number}/{site}", site) for site in sites]))
        entities.append(
            cluster.api.entity(add_entity(services, number), sources=["wikidata", "wikipedia", "cdx"])
        )
        time.sleep(ANSWER_SECONDS / 2)
        # A kill that is due waits for a round in which it can strike work in hand.
        if number * ROUND_SECONDS >= (kills.total() + 0.5) * KILL_SECONDS and (
            busy := busy_hosts(cluster, web)
        ):
            victim = chance.choice(["extractor", "fetcher", "host"])
            strike(chance.choice(busy), victim, chance)
            kills[victim] += 1
        time.sleep(max(began + number * ROUND_SECONDS - time.monotonic(), 0))
        samples.append(memory(cluster))
        if number * ROUND_SECONDS >= seconds:
            break
    cluster.finish(*crawls[-30:], *entities[-30:])
    return crawls, entities, samples, kills


def report(cluster, web, crawls, entities, samples, kills):
    pages = [result for job in crawls for result in job.results()]
    right = sum(result.ok and result.url.endswith(result.title) for result in pages)
    found = [result for job in entities for result in job.results()]
    votes = Counter(repr([(sorted(uri.votes.items()), uri.years) for uri in result.uris]) for result in found)
    alike = votes.most_common(1)[0][1] if all(result.uris for result in found) else 0
    documents = metadata.tables["documents"]
    with cluster.api._workspace.store.read() as connection:
        twice = connection.scalar(select(func.count() - func.count(documents.c.uri.distinct())))
    jobs = cluster.api.jobs(limit=None)
    waits = [(job.finished_at or time.time()) - job.created_at for job in jobs]
    asked = Counter((arrival.host, arrival.path) for arrival in web.arrivals)
    closest = min(gap for site in range(SITES) for gap in web.gaps(site + 1))
    yield "kills", ", ".join(f"{victim} {times}" for victim, times in kills.items()), ""
    yield "pages fetched again after a kill", sum(times > 1 for times in asked.values()), ""
    yield "jobs done", sum(job.state == "done" for job in jobs), len(jobs)
    yield "pages stored right", right, len(crawls) * PAGES
    yield "entities with the same votes and years", alike, len(entities)
    yield "documents stored twice", twice, 0
    yield "a job's time: median, longest", f"{median(waits):.1f} s, {max(waits):.1f} s", ""
    yield "jobs that took over 30 s", sum(wait > 30 for wait in waits), ""
    yield "closest two requests to a host", f"{closest:.3f} s", f"at least {HOST_DELAY} s"
    fifth = max(len(samples) // 5, 1)
    for name in samples[0]:
        sizes = [median(sample[name] for sample in samples[at * fifth :][:fifth]) for at in range(5)]
        yield f"{name}: MB in each fifth of the run", ", ".join(f"{size:.1f}" for size in sizes), "flat"


def main():
    seconds = max(SECONDS * read_scale(__doc__), KILL_SECONDS)
    with Postgres() as postgres, Web() as web, Services(delay=0.2) as services:
        web.fallback = article
        variables = services.environment() | {"ENTRAWL_HOST_DELAY": str(HOST_DELAY)}
        with Cluster(postgres.new_database(), **variables) as cluster:
            for number in range(3):
                cluster.add_host(ENTRAWL_CONTACT=f"host {number}")
            cluster.finish(cluster.api.crawl(web.url("/warm", SITES + 1)))
            cluster.api.prune(0)
            outcome = soak(cluster, web, services, seconds)
            print_table(("measure", "figure", "target"), report(cluster, web, *outcome))
            print(*(line for line in cluster.logs().splitlines() if '"level":"error"' in line), sep="\n")


if __name__ == "__main__":
    main()
