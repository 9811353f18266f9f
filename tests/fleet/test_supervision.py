"""Workers that crash, hang, swell or are handed something that is not theirs."""

import os
import resource
import subprocess
import sys
import threading

import pytest
from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from entrawl import Entrawl
from tests.support import web as does
from tests.support.commands import PROGRAM, eventually
from tests.support.web import Web, page
from workers import fleet
from workers.tasks import task_named

# Python runs this at the start of each worker. The real parser has no known page that does these things.
TREACHEROUS_PARSER = """
import os, signal, sys

if sys.orig_argv[-1] == "extractor":
    from extractors.page import Page

    def parse(self, body, *more, parse=Page.__init__):
        if body == b"hang":
            sum(range(10**15))  # In C, where no Python signal handler runs.
        if body == b"crash":
            os.kill(os.getpid(), signal.SIGKILL)
        if body == b"swell":
            bytearray(3 << 30)
        parse(self, body, *more)

    Page.__init__ = parse
"""


@pytest.fixture
def web():
    with Web() as web:
        web.fallback = page("<title>Good</title><p>Words</p>")
        yield web


def test_a_bad_page_or_server_costs_only_that_page(entrawl, web, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(TREACHEROUS_PARSER)
    entrawl.env = {"PYTHONPATH": str(tmp_path), "ENTRAWL_PARSE_SECONDS": "1.5", "ENTRAWL_PAGE_TIMEOUT": "12"}
    bad = {
        web.add("/hang", "hang"): "extraction_crashed",
        web.add("/crash", "crash"): "extraction_crashed",
        web.add("/stall", does.stall): "timeout",
        web.add("/trickle", does.trickle): "timeout",
        web.add("/reset", does.reset): "connection_lost",
        web.add("/loop", does.redirect("/loop")): "too_many_redirects",
        web.add("/header", does.huge_header): "bad_reply",
        web.add("/endless", does.endless): "too_large",
        web.add("/bomb", does.bomb): "too_large",
    }
    if sys.platform == "linux":
        bad[web.add("/swell", "swell")] = "extraction_failed"
    expected = bad | {web.url(f"/{number}"): None for number in range(15)}
    assert {result["url"]: result["reason"] for result in entrawl.json("crawl", *expected)} == expected


def test_a_bloated_worker_is_replaced_and_its_work_is_not_lost(web, monkeypatch, caplog):
    caplog.set_level("INFO", "workers")
    stop = threading.Event()
    with Entrawl(host_delay=0.05) as api:
        job = api.crawl([web.url(f"/{number}") for number in range(40)])
        supervisor = threading.Thread(target=api.work, args=(1, 1), kwargs={"stop": stop})
        supervisor.start()
        try:
            eventually(lambda: web.arrivals)
            first = {worker.name for worker in api.workers()}
            with monkeypatch.context() as patch:
                patch.setattr(fleet, "BLOATED_BYTES", {"fetcher": 0, "extractor": 0})
                eventually(lambda: caplog.messages.count("retiring a worker") >= 2)
            eventually(lambda: not first & {worker.name for worker in api.workers()})
            assert [result.ok for result in job.run()] == [True] * 40
        finally:
            stop.set()
            supervisor.join()
    assert "a worker died" not in caplog.messages


def test_an_extractor_runs_no_strangers_function(entrawl, redis_url, tmp_path):
    with Entrawl() as api:
        name = f"{api._workspace.prefix}tasks:fleet"
    queue = Queue(name, connection=Redis.from_url(redis_url), serializer=JSONSerializer)
    queue.enqueue("os.mkdir", str(tmp_path / "ran"))
    worker = entrawl.start("work", "--fetchers", 0, "--extractors", 1, ENTRAWL_REDIS_URL=redis_url)
    assert any("refused a job that is not Entrawl's" in line for line in worker.stderr)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["pages.pack", "pages.Page", "os.system", ".os", "pages.read.function"])
def test_only_marked_functions_are_tasks(name):
    with pytest.raises((LookupError, ImportError)):
        task_named(name)


@pytest.mark.parametrize("command", [["retry", "1"], ["work", "--burst"]])
def test_a_full_disk_ends_a_command_with_a_clear_error_and_loses_no_job(entrawl, web, command):
    entrawl("crawl", web.add("/", page(os.urandom(500_000).hex())), "--detach")

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    ended = subprocess.run(
        [PROGRAM, *command], preexec_fn=fill_disk, capture_output=True, text=True, timeout=90
    )
    assert ended.returncode == 1
    assert "free disk space" in ended.stderr.splitlines()[-1]
    assert "Traceback" not in ended.stderr
    assert entrawl.json("retry", 1)[0]["ok"]
