"""What a page costs Redis and PostgreSQL, and how a fleet takes 100,000 queued jobs."""

import time
from contextlib import suppress
from itertools import cycle

import psutil
import psycopg
from sqlalchemy import func, select, true

from benchmarks.common import SHARED, print_table, read_scale
from tests.support.cluster import Cluster
from tests.support.commands import eventually
from tests.support.postgres import Postgres
from tests.support.web import LOOPBACK, Web, page, status
from uristore.schema.jobs import jobs, parts

PAGES = 3000
JOBS = 100_000
ACCEPTED = 500
HOSTS = 200
SMALL_PAGE = "<title>Ferry</title><p>The ferry leaves at seven, and takes its guests to the old mill.</p>"


def cpu_seconds(pid):
    """Of a process and all that it has started."""
    root, total = psutil.Process(pid), 0
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])
    return total


def counters(cluster, postgres):
    redis, host = cluster.redis.client.info(), cluster.hosts[0]
    with psycopg.connect(cluster.variables["ENTRAWL_DATABASE_URL"]) as connection:
        written, size = connection.execute(
            "SELECT pg_current_wal_lsn() - '0/0', pg_database_size(current_database())"
        ).fetchone()
    postmaster = int((postgres.folder / "data/postmaster.pid").read_text().split()[0])
    return {
        "fetcher CPU, ms": 1000 * sum(cpu_seconds(worker.pid) for worker in host.workers("fetcher")),
        "extractor CPU, ms": 1000 * sum(cpu_seconds(worker.pid) for worker in host.workers("extractor")),
        "Redis CPU, ms": 1000 * (redis["used_cpu_sys"] + redis["used_cpu_user"]),
        "Redis commands, those in scripts too": redis["total_commands_processed"],
        "Redis traffic, kB": (redis["total_net_input_bytes"] + redis["total_net_output_bytes"]) / 1000,
        "PostgreSQL CPU, ms": 1000 * cpu_seconds(postmaster),
        "PostgreSQL log, kB": int(written) / 1000,
        "PostgreSQL growth, kB": size / 1000,
    }


def load_per_page(postgres, web, count):
    """Real pages, with a host delay, so that every request takes its host's lock."""
    files = cycle(sorted((SHARED / "data/pages/html").iterdir()))
    answers = (page(file.read_bytes(), headers={"Content-Encoding": "gzip"}) for file in files)
    urls = [web.add(f"/{number}", next(answers), host=1 + number % HOSTS) for number in range(HOSTS + count)]
    variables = {"ENTRAWL_ALLOW_NETWORKS": LOOPBACK, "ENTRAWL_HOST_DELAY": "0.01"}
    with Cluster(postgres.new_database(), **variables) as cluster:
        cluster.add_host(extractors=2)
        cluster.api.crawl(urls[:HOSTS]).wait()  # Start-up and robots.txt are not what a page costs.
        before = counters(cluster, postgres)
        job = cluster.api.crawl(urls[HOSTS:])
        job.wait()
        cost = {name: (value - before[name]) / count for name, value in counters(cluster, postgres).items()}
        assert all(result.ok for result in job.results())
    print_table(("for each page", "figure"), ((name, f"{value:,.2f}") for name, value in cost.items()))
    worker = cost["fetcher CPU, ms"] + cost["extractor CPU, ms"]
    rates = {
        "one core of Redis": 1000 / cost["Redis CPU, ms"],
        "1 Gbit/s to Redis": 125_000 / cost["Redis traffic, kB"],
        "one core of PostgreSQL": 1000 / cost["PostgreSQL CPU, ms"],
        "100 MB/s of PostgreSQL's log": 100_000 / cost["PostgreSQL log, kB"],
    }
    rows = ((name, f"{rate:,.0f}", f"{rate * worker / 1000:,.0f}") for name, rate in rates.items())
    print_table(("limit", "pages a second", "busy worker cores"), rows)


def copy_jobs(connection, times):
    """Accepting them all one by one would take minutes, and show nothing more."""
    copies = func.generate_series(1, times).table_valued("number").render_derived()
    copy = copies.c.number
    for table, own in ((jobs, jobs.c.id), (parts, parts.c.job)):
        columns = {column.name: column for column in table.c if column.name != "id"}
        columns[own.name] = own + copy * ACCEPTED
        if table is parts:
            columns["input"] = func.replace(parts.c.input, "/job/", func.concat("/job/", copy, "/"))
        rows = select(*columns.values()).select_from(table.join(copies, true()))
        connection.execute(table.insert().from_select(list(columns), rows))


def queued_jobs(postgres, web, count):
    variables = {"ENTRAWL_ALLOW_NETWORKS": LOOPBACK, "ENTRAWL_HOST_DELAY": "0"}
    with Cluster(postgres.new_database(), **variables) as cluster:
        began = time.monotonic()
        for number in range(ACCEPTED):
            cluster.api.crawl(web.url(f"/job/{number}", 1 + number % HOSTS))
        yield "jobs accepted a second, by one caller", f"{ACCEPTED / (time.monotonic() - began):,.0f}"
        with cluster.api._workspace.store.write() as connection:
            copy_jobs(connection, count // ACCEPTED - 1)
        for name, look in (("listing the newest", cluster.api.jobs), ("the metrics", cluster.api.metrics)):
            look()
            began = time.monotonic()
            look()
            yield f"{name}, with all queued", f"{1000 * (time.monotonic() - began):,.0f} ms"
        host, began = cluster.add_host(), time.monotonic()
        eventually(lambda: web.arrivals and web.arrivals[-1].path.startswith("/job/"))
        yield "from starting the fleet to its first page", f"{time.monotonic() - began:.1f} s"
        largest = 0
        while cluster.api.jobs(1, ["queued"]) or cluster.api.jobs(1, ["running"]):
            largest = max(largest, *(worker.memory_info().rss for worker in host.workers("fetcher")))
            time.sleep(0.5)
        yield "jobs finished a second", f"{count / (time.monotonic() - began):,.0f}"
        yield "jobs done", f"{len(cluster.api.jobs(None, ['done'])):,} of {count:,}"
        yield "the fetcher's peak memory", f"{largest / 1e6:,.0f} MB"
        redis = cluster.redis.client.info("memory")
        yield (
            "Redis: peak, and at the end",
            f"{redis['used_memory_peak_human']}, {redis['used_memory_human']}",
        )


def main():
    scale = read_scale(__doc__)
    with Postgres() as postgres, Web() as web:
        web.fallback = page(SMALL_PAGE)
        for host in range(HOSTS):
            web.add("/robots.txt", status(404), host=1 + host)
        load_per_page(postgres, web, max(int(PAGES * scale), HOSTS))
        count = max(int(JOBS * scale) // ACCEPTED, 1) * ACCEPTED
        print_table(("queued jobs of one page", "figure"), queued_jobs(postgres, web, count))


if __name__ == "__main__":
    main()
