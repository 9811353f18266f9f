import asyncio
import io
import subprocess
import sys
from textwrap import dedent

import psutil
import pytest

import entrawl
from tests.support.commands import eventually
from tests.support.web import Web, stall

PAGE = "<html><title>Tides</title><body><p>The harbour dries out twice a day.</p></body></html>"


@pytest.fixture
def web():
    with Web() as web:
        yield web


def python(folder, source):
    (folder / "script.py").write_text(dedent(source))
    return subprocess.run(
        [sys.executable, "script.py"], cwd=folder, capture_output=True, text=True, check=False
    )


def test_a_script_needs_no_main_guard(tmp_path, web):
    script = f"""
        import entrawl
        print(entrawl.Entrawl().crawl({web.add("/", PAGE)!r}).run()[0].title)
    """
    assert python(tmp_path, script).stdout == "Tides\n"


async def test_a_job_runs_inside_an_event_loop_awaited_or_not(web):
    with entrawl.Entrawl() as api:
        awaited = await api.crawl(web.add("/one", PAGE))
        called = api.crawl(web.add("/two", PAGE)).run()
        assert [result.title for result in awaited + called] == ["Tides", "Tides"]
        assert [job.state for job in api.jobs()] == ["done", "done"]
        assert list(api.job(1).results()) == awaited


async def test_cancelling_the_wait_stops_the_workers_and_keeps_the_job(web):
    before = set(psutil.Process().children())
    with entrawl.Entrawl() as api:
        job = api.crawl(web.add("/", stall))
        waiting = asyncio.ensure_future(job)
        await asyncio.to_thread(eventually, lambda: "/" in web.paths())
        waiting.cancel()
        await asyncio.wait([waiting])
        assert job.progress().job.state == "queued"
    assert set(psutil.Process().children()) <= before


@pytest.mark.parametrize(
    ("urls", "cause"),
    [
        ([], "no URL"),
        (" ", "no URL"),
        ("http://a/\udcff", "not valid text"),
        (["http://a/", float("nan")], "nan is not text"),
        (7, "not text"),
    ],
)
def test_bad_input_is_refused_before_a_job_exists(urls, cause):
    with entrawl.Entrawl() as api:
        with pytest.raises(entrawl.InputError, match=cause):
            api.crawl(urls)
        assert api.jobs() == []


@pytest.mark.parametrize("stranger", ["workers.py", "crawler/__init__.py"])
def test_a_file_that_hides_one_of_our_packages_is_named(tmp_path, stranger):
    (tmp_path / stranger).parent.mkdir(exist_ok=True)
    (tmp_path / stranger).touch()
    assert f"{stranger} hides Entrawl's package" in python(tmp_path, "import entrawl").stderr


def test_every_public_name_exists_and_no_other():
    assert all(hasattr(entrawl, name) for name in entrawl.__all__)
    assert not hasattr(entrawl, "nonsense")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda api: api.songs([{"artist": "Mira Vale", "title": "Salt"}]), "is no song"),
        (lambda api: api.uris("Mira Voss", year="2004"), "the year is '2004'"),
        (lambda api: api.uris("Mira Voss", limit=-1), "the limit is -1"),
        (lambda api: api.job("3"), "the job is '3'"),
        (lambda api: api.entity("Mira Voss", sources="local"), "give a list"),
        (lambda api: api.export("lyrics", io.BytesIO(), names="Nobody"), "no song by 'Nobody'"),
    ],
    ids=range(6),
)
def test_a_value_of_the_wrong_kind_is_named(call, cause):
    with entrawl.Entrawl() as api, pytest.raises(entrawl.InputError, match=cause):
        call(api)
