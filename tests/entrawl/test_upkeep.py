import os
import socket
import time

import pytest
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis
from sqlalchemy import func, select

from entrawl import Entrawl, InputError
from tests.support.commands import eventually
from tests.support.web import Web, page, status
from uristore import upkeep
from uristore.replies import KeptReply
from uristore.rows import save
from uristore.schema.jobs import jobs, parts
from uristore.upkeep import Pruned

DAY = 86_400
PAGE = "http://127.0.0.1:1/"  # Queued, never fetched.


def add_old(api, days):
    """A finished job and a kept reply of that age."""
    job, then = api.crawl(PAGE), time.time() - days * DAY
    job.cancel()
    with api._workspace.store.write() as connection:
        connection.execute(jobs.update().where(jobs.c.id == job.id).values(finished_at=then))
        save(connection, [KeptReply(os.urandom(16), PAGE, 200, then, None, b"{}", os.urandom(300_000))])
    return job


def size(api):
    with api._workspace.store.read() as connection:
        return upkeep.size_in_bytes(connection)


def test_pruning_spares_what_is_recent_or_unfinished(database_url, monkeypatch):
    monkeypatch.setattr(upkeep, "JOBS_AT_ONCE", 1)
    with Entrawl(database_url=database_url) as api:
        old, older, recent, retried = (add_old(api, days) for days in (31, 99, 29, 50))
        retried.retry()
        assert api.prune() == Pruned(jobs=2, replies=3)
        assert [job.id for job in api.jobs()] == [retried.id, recent.id]
        full = size(api)
        assert api.prune(0, compact=True) == Pruned(jobs=1, replies=1)
        assert size(api) < full - 250_000
        with api._workspace.store.read() as connection:
            assert connection.scalar(select(func.count()).select_from(parts)) == 1
        assert api.crawl(PAGE).id not in (old.id, older.id, recent.id)


@pytest.mark.parametrize("days", [-1, float("nan")])
def test_pruning_refuses_a_wrong_age(days):
    with Entrawl() as api, pytest.raises(InputError):
        api.prune(days)


def test_workers_expire_old_jobs_and_count_their_parts(entrawl):
    with Web() as web, Entrawl() as api:
        old = add_old(api, 31)
        job = api.crawl([web.add("/", "<p>Words</p>"), web.url("/gone"), web.url("/lost")])
        entrawl.start("work", "--extractors", 1)

        def samples():
            families = text_string_to_metric_families(api.metrics())
            return {(one.name, *one.labels.values()): one.value for f in families for one in f.samples}

        expected = {
            ("entrawl_jobs", "done"): 1,
            ("entrawl_jobs", "cancelled"): 0,
            ("entrawl_parts_pending",): 0,
            ("entrawl_parts_running",): 0,
            ("entrawl_workers", "extractor"): 1,
            ("entrawl_parts_ended_total", "crawl", "", "done", "pages"): 1,
            ("entrawl_parts_ended_total", "crawl", "http_404", "done", "pages"): 2,
            ("entrawl_up", "redis"): 1,
        }
        eventually(lambda: samples().items() >= expected.items())
        assert f"no job {old.id}" in entrawl("tail", old.id, status=2).stderr
        assert entrawl.json("prune", "--days", 0) == [{"jobs": 1, "replies": 3}]
        assert job.id not in [record.id for record in api.jobs()]


def test_metrics_report_an_outage(tmp_path):
    with Entrawl(redis_url=f"unix://{tmp_path}/absent") as api:
        assert 'entrawl_up{service="store"} 1.0\nentrawl_up{service="redis"} 0.0' in api.metrics()


def findings(**settings):
    with Entrawl(**{"contact": "ops@example.org", "host_delay": 1, **settings}) as api:
        return [(check.name, check.status, check.finding) for check in api.doctor() if check.status != "ok"]


def test_doctor_passes_a_sound_installation(entrawl):
    checks = entrawl.json("doctor", ENTRAWL_CONTACT="ops@example.org", ENTRAWL_HOST_DELAY="1")
    names = "settings", "disk", "store", "redis", "workers"
    assert [(check["name"], check["status"]) for check in checks] == [(name, "ok") for name in names]


@pytest.mark.parametrize(
    ("settings", "name", "verdict", "fix"),
    [
        ({"contact": ""}, "settings", "warning", "ENTRAWL_CONTACT"),
        ({"host_delay": 0}, "settings", "warning", "ENTRAWL_HOST_DELAY"),
        ({"home": "/dev/null/home"}, "disk", "failed", "ENTRAWL_HOME"),
        (
            {"database_url": "postgresql://a:hunter2@/b?host=/nowhere"},
            "store",
            "failed",
            "ENTRAWL_DATABASE_URL",
        ),
        ({"redis_url": "unix://:hunter2@/nowhere"}, "redis", "failed", "ENTRAWL_REDIS_URL"),
    ],
)
def test_doctor_names_the_fix(settings, name, verdict, fix):
    last = findings(**settings)[-1]
    assert last[:2] == (name, verdict)
    assert fix in last[2]
    assert "hunter2" not in last[2]


def test_doctor_sees_an_open_folder_an_evicting_redis_and_idle_work(redis_url, tmp_path):
    with Entrawl() as api:
        api.crawl(PAGE)
    (tmp_path / "home").chmod(0o755)
    Redis.from_url(redis_url).config_set("maxmemory", "1gb", "maxmemory-policy", "allkeys-lru")
    fixes = [finding for *_, finding in findings(redis_url=redis_url)]
    assert [
        fix in found for fix, found in zip(["chmod", "noeviction", "entrawl work"], fixes, strict=True)
    ] == [True] * 3


def test_doctor_tries_each_source():
    with Web() as web, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        urls = {
            "searxng": web.add("/search", status(403)),
            "serper": web.add("/search", page('{"organic": []}', "application/json"), host=2),
            "wayback": f"http://127.0.0.1:{closed.getsockname()[1]}",
            "wikidata": web.url(host=3),
        }
        found = findings(
            sources={name: {"url": url, "key": "k", "enabled": True} for name, url in urls.items()}
        )
    assert [finding[:2] for finding in found] == [("wayback", "failed"), ("searxng", "failed")]
    assert "ENTRAWL_SOURCES__WAYBACK__URL" in found[0][2]
    assert "search.formats" in found[1][2]
    assert web.paths(3) == []
