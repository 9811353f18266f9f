"""Each fault strikes real processes in mid-job, and must leave the store as an undisturbed run does."""

import asyncio
import resource
import signal
import threading
import time
from contextlib import ExitStack

import psutil
import psycopg
import pytest
from sqlalchemy import select

from entrawl.demo.web import Web as Services
from tests.support.cluster import Cluster
from tests.support.commands import eventually
from tests.support.postgres import Postgres
from tests.support.web import Web, page
from uristore.schema.base import metadata
from uristore.store import Store

RESUMES_WITHIN = 30  # Seconds.
TABLES = "jobs", "parts", "documents", "pages", "readings", "captures", "subjects", "links", "names", "votes"
VARYING = {"id", "offered", "cutoff", "created_at", "finished_at", "checked_at", "first_seen", "last_seen"}


def article(title):
    return f"<meta name=date content=2020-01-02><title>{title}</title><p>All about {title}, at length.</p>"


class Workload(ExitStack):
    """A crawl and a batch of entities. One page is held back, so the work cannot end before the fault."""

    def __init__(self):
        super().__init__()
        self.web, services = self.enter_context(Web()), self.enter_context(Services(delay=0.1))
        self.urls = [self.web.add("/held", self._answer_held, host=9)]
        self.urls += [self.web.add(f"/{n}", article(f"page {n}"), host=1 + n % 3) for n in range(90)]
        self.names = [f"Mira {surname}" for surname in ("Voss", "Holt", "Lund", "Brandt", "Keel", "Orme")]
        for number, name in enumerate(self.names, 1):
            home = services.page(name, "/", name, html=article(f"{name}, cellist"), years=[2004, 2011])
            services.item(f"Q{number}", name, "cellist", website=home, title=name, links=[home])
        self.variables = services.environment() | {
            "ENTRAWL_HOST_DELAY": "0.05",
            "ENTRAWL_PAGE_TIMEOUT": "600",
        }

    def start(self, cluster, first_answer="the held page"):
        """Return the host that runs the jobs, once it is in the middle of them."""
        self.asked, self.let_go, self._first_answer = 0, threading.Event(), first_answer
        self.jobs = cluster.api.crawl(self.urls), cluster.api.entity(self.names)
        host = cluster.add_host()
        eventually(lambda: self.asked and self.jobs[0].progress().steps[0].finished)
        return host

    def finish(self, cluster):
        self.let_go.set()
        cluster.finish(*self.jobs)

    async def _answer_held(self, request):
        self.asked += 1
        title = self._first_answer if self.asked == 1 else "the held page"
        await asyncio.to_thread(self.let_go.wait, 120)
        return await page(article(title))(request)


def contents(cluster):
    store = Store(cluster.variables["ENTRAWL_DATABASE_URL"])
    with store.read() as connection:
        columns = {name: [c for c in metadata.tables[name].c if c.name not in VARYING] for name in TABLES}
        rows = {name: sorted(map(repr, connection.execute(select(*columns[name])))) for name in TABLES}
    store.close()
    return rows


@pytest.fixture(scope="module")
def postgres():
    """Not the session's, since a test here restarts it."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def workload():
    with Workload() as workload:
        yield workload


@pytest.fixture(scope="module")
def undisturbed(workload, postgres):
    with Cluster(postgres.new_database(), **workload.variables) as cluster:
        workload.start(cluster)
        workload.finish(cluster)
        assert [job.troubles() for job in workload.jobs] == [[], []]
        rows = contents(cluster)
    assert all(rows.values())
    return rows


@pytest.fixture
def cluster(workload, postgres, undisturbed):
    with Cluster(postgres.new_database(), **workload.variables) as cluster:
        yield cluster
        workload.let_go.set()
        print(cluster.logs())


def test_a_killed_extractor_and_a_killed_fetcher(cluster, workload, undisturbed):
    host = workload.start(cluster)
    [extractor] = host.workers("extractor")
    done = workload.jobs[0].progress().steps[0]
    extractor.kill()
    eventually(lambda: workload.jobs[0].progress().steps[0].finished == done.total - 1, RESUMES_WITHIN)
    host.workers("fetcher")[0].kill()
    eventually(lambda: workload.asked == 2, RESUMES_WITHIN)
    workload.finish(cluster)
    assert contents(cluster) == undisturbed


def test_a_killed_host(cluster, workload, undisturbed):
    workload.start(cluster).kill()
    cluster.add_host()
    eventually(lambda: workload.asked == 2, RESUMES_WITHIN)
    workload.finish(cluster)
    assert contents(cluster) == undisturbed


def test_a_host_that_is_cut_off_and_comes_back_too_late(cluster, workload, undisturbed):
    host = workload.start(cluster, first_answer="a stale page")
    with psycopg.connect(cluster.variables["ENTRAWL_DATABASE_URL"], application_name="entrawl") as silent:
        silent.execute("SELECT id FROM jobs ORDER BY id FOR UPDATE")  # As if it were cut off in mid-commit.
        host.signal_all(signal.SIGSTOP)
        cluster.add_host()
        eventually(lambda: workload.asked == 2, RESUMES_WITHIN)
        workload.finish(cluster)
        silent.close()
    host.signal_all(signal.SIGCONT)
    host.process.terminate()  # It ends the parts that it still believes its own.
    assert host.process.wait(60) == 0
    assert contents(cluster) == undisturbed


@pytest.mark.parametrize("saved", [True, False], ids=["with old data", "with no data"])
def test_a_restarted_redis(cluster, workload, undisturbed, saved):
    workload.start(cluster)
    if saved:
        cluster.redis.client.save()
        time.sleep(0.3)
    cluster.redis.kill()
    late = cluster.api.crawl(workload.urls[1])  # Accepted while Redis is away.
    time.sleep(1)
    cluster.redis.start()
    workload.finish(cluster)
    cluster.finish(late)
    assert [result.title for result in late.results()] == ["page 0"]
    now = contents(cluster)
    for table in ("jobs", "parts"):
        [of_late_job] = set(now[table]) - set(undisturbed[table])
        now[table].remove(of_late_job)
    assert now == undisturbed


def test_a_restarted_postgresql(cluster, workload, undisturbed, postgres):
    workload.start(cluster)
    postgres.stop()
    workload.let_go.set()
    time.sleep(1)
    postgres.start()
    workload.finish(cluster)
    assert contents(cluster) == undisturbed
    assert "a worker died" not in cluster.logs()


def test_sigterm_lets_running_parts_end(cluster, workload, undisturbed):
    host = workload.start(cluster)
    workers = host.workers()
    host.process.terminate()
    eventually(lambda: "retiring a worker" in cluster.logs())
    workload.let_go.set()
    assert host.process.wait(60) == 0
    assert not any(worker.is_running() for worker in workers)
    assert next(workload.jobs[0].results()).title == "the held page"
    cluster.add_host()
    workload.finish(cluster)
    assert contents(cluster) == undisturbed


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux to limit a running process")
def test_a_full_disk(workload, undisturbed, tmp_path):
    with Cluster(f"sqlite:///{tmp_path}/store.sqlite", **workload.variables) as cluster:
        [fetcher] = workload.start(cluster).workers("fetcher")
        fetcher.rlimit(resource.RLIMIT_FSIZE, (1, 1))
        workload.let_go.set()
        eventually(lambda: "free disk space" in cluster.logs())
        workload.finish(cluster)  # Its replacement has room again.
        assert contents(cluster) == undisturbed
        with cluster.api._workspace.store.read() as connection:
            assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
