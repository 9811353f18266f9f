import gzip
import json
import signal
from collections import Counter

import pytest

from tests.support.commands import descendants, eventually, is_running
from tests.support.parking import PARKED, archive
from tests.support.web import Web, page, redirect, status

TEXT = "Die Fähre legt um sieben Uhr ab und bringt die Gäste über den Fluss zur alten Mühle."


def article(title, text=TEXT):
    return f"<html><title>{title}</title><body><main><p>{text}</p></main></body></html>"


@pytest.fixture
def web():
    with Web() as web:
        yield web


def slow_site(web, pages):
    """Each page takes its turn behind the host's delay."""
    return [web.add(f"/{number}", article(f"Page {number}")) for number in range(pages)]


def test_each_url_gets_a_result_in_order(entrawl, web, database_url):
    entrawl.env["ENTRAWL_DATABASE_URL"] = database_url
    web.add("/robots.txt", page("User-agent: *\nDisallow: /private", "text/plain"))
    latin = page(article("Fähre").encode("latin-1"), "text/html; charset=iso-8859-1")
    urls = {
        web.add("/ferry", latin): None,
        web.add("/moved", redirect("/ferry")): None,
        web.add("/stub", "<meta http-equiv=refresh content='0; url=ferry'>Redirecting"): None,
        web.add("/header", page("", "text/plain", headers={"Refresh": "1; URL='ferry?a&b'"})): None,
        web.add("/timer", "<meta http-equiv=refresh content='0; url=/timer'>" + article("Scores")): None,
        web.add("/check", "<title>Just a moment...</title><p>Checking your browser</p>"): "blocked",
        web.add("/lapsed", PARKED): "parked",
        web.add("/essay", article("Are you a robot?", TEXT * 10)): None,
        web.add("/contact", article("Contact", "Are you human?") + "<a href=/>Home</a>" * 5): None,
        web.add("/lure", "<meta http-equiv=refresh content='0; url=/private'>"): "robots_forbidden",
        web.url("/gone"): "http_404",
        web.add("/private", article("Private")): "robots_forbidden",
        web.add("/picture", page(b"\x89PNG", "image/png")): "unsupported_type",
        "ftp://files.example/": "invalid_url",
    }
    results = entrawl.json("crawl", *urls)
    assert [(r["url"], r["ok"], r["reason"]) for r in results] == [(u, not r, r) for u, r in urls.items()]
    assert [(r["title"], r["text"]) for r in results[:4]] == [("Fähre", TEXT)] * 4
    assert "/private" not in web.paths()


def test_a_repeat_needs_no_network_unless_refreshed(entrawl, web):
    url = web.add("/news", article("Monday"), article("Tuesday"))
    titles = [entrawl.json("crawl", url, *flags)[0]["title"] for flags in ([], [], ["--refresh"])]
    assert titles == ["Monday", "Monday", "Tuesday"]


def test_private_addresses_are_refused_by_default(entrawl, web):
    [result] = entrawl.json("crawl", web.add("/", article("Home")), ENTRAWL_ALLOW_NETWORKS="")
    assert (result["reason"], web.arrivals) == ("address_forbidden", [])


def test_a_failed_job_exits_with_1_and_a_retry_mends_it(entrawl, web):
    url = web.add("/", status(500))
    assert "entrawl retry 1" in entrawl("crawl", url, status=1).stderr
    assert entrawl.json("jobs")[0]["state"] == "failed"
    assert entrawl.json("jobs", 1)[0]["reason"] == "http_500"
    web.add("/", article("Back"))
    assert entrawl.json("retry", 1)[0]["title"] == "Back"
    assert entrawl.json("jobs")[0]["state"] == "done"


def test_a_detached_job_waits_for_a_fleet_and_can_be_tailed(entrawl, web):
    job = entrawl("crawl", *slow_site(web, 3), web.url("/gone"), "--detach").stdout.strip()
    tail = entrawl.start("tail", job)
    assert "entrawl work" in tail.stderr.readline()
    assert not web.arrivals
    entrawl("work", "--burst")
    assert "done: pages 4/4; failures: http_404 1" in tail.stderr.read()
    assert tail.wait() == 0


def test_a_foreground_command_works_only_on_its_own_job(entrawl, web):
    entrawl("crawl", web.add("/later", article("Later")), "--detach")
    entrawl("crawl", web.add("/now", article("Now")))
    assert [job["state"] for job in entrawl.json("jobs")] == ["done", "queued"]


def test_two_commands_share_a_data_folder_and_the_hosts_delay(entrawl, web):
    urls = slow_site(web, 12)
    both = [
        entrawl.start("crawl", *half, "--json", ENTRAWL_HOST_DELAY="0.1") for half in (urls[:3], urls[3:])
    ]
    results = [json.loads(line) for process in both for line in process.communicate()[0].splitlines()]
    assert [result["title"] for result in results] == [f"Page {number}" for number in range(12)]
    assert min(web.gaps()) >= 0.1


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_job_leaves_no_process_and_resumes(entrawl, web, ending):
    urls = slow_site(web, 8)
    command = entrawl.start("crawl", *urls, ENTRAWL_HOST_DELAY="0.5")
    eventually(lambda: len(web.arrivals) > 3)
    family = descendants(command)
    command.send_signal(ending)
    assert "entrawl retry 1" in command.communicate()[1]
    assert command.returncode == 130
    assert len(family) >= 3
    assert not any(map(is_running, family))
    assert entrawl.json("jobs")[0]["state"] == "queued"
    assert [result["ok"] for result in entrawl.json("retry", 1)] == [True] * 8
    assert Counter(web.paths())["/0"] == 1


def test_cancelling_stops_a_running_job(entrawl, web):
    command = entrawl.start("crawl", *slow_site(web, 100), "--json", ENTRAWL_HOST_DELAY="0.5")
    eventually(lambda: len(web.arrivals) > 2)
    entrawl("cancel", 1)
    results = [json.loads(line) for line in command.communicate()[0].splitlines()]
    assert command.returncode == 1
    assert {result["reason"] for result in results} == {None, "cancelled"}
    assert len(results) == 100


def test_a_strangers_modules_in_the_current_folder_do_no_harm(entrawl, web):
    for name in ("workers", "crawler", "extractors"):
        (entrawl.folder / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    assert entrawl.json("crawl", web.add("/", article("Home")))[0]["ok"]


def test_crawled_text_cannot_steer_the_terminal(entrawl, web):
    url = web.add("/", article("\x1b]0;owned\x07Title", f"\x1b[2J\x9b[31m{TEXT}"))
    printed = entrawl("crawl", url).stdout
    assert TEXT in printed
    assert not set(printed) & set("\x1b\x07\x9b")


def test_a_dry_run_sends_nothing(entrawl, web):
    estimates = entrawl.json("crawl", *slow_site(web, 5), "--dry-run", ENTRAWL_HOST_DELAY="2")
    assert estimates == [{"source": "pages", "requests": 6, "seconds": 10}]
    assert (web.arrivals, entrawl.json("jobs")) == ([], [])


def test_the_local_source_serves_stored_pages(entrawl, web):
    url = web.add("/", article("Home"))
    entrawl("crawl", url)
    web.arrivals.clear()
    results = entrawl.json("crawl", "--file", "-", "--source", "local", stdin=f"{url}\n{url}other\n")
    assert [(result["text"], result["reason"]) for result in results] == [
        (TEXT, None),
        (None, "not_archived"),
    ]
    assert not web.arrivals


def test_an_archive_gives_the_page_from_before_its_domain_was_parked(entrawl, web):
    urls = web.url("/lapsed"), web.url("/never-built")
    entrawl.env |= archive(web, {urls[0]: [article("Old"), article("Last"), PARKED], urls[1]: [PARKED] * 2})
    results = entrawl.json("crawl", *urls, "--source", "cdx")
    assert [(result["title"], result["reason"]) for result in results] == [("Last", None), (None, "parked")]


def test_real_pages_come_through_whole(entrawl, web, shared):
    marks = ("\ufffd", "Ã¤", "Ã¼", "Ã©", "â€")
    files = sorted((shared / "data/pages/html").iterdir())
    bodies = [gzip.decompress(file.read_bytes()) for file in files]
    urls = [
        web.add(f"/{file.name}", page(bodies[number]), host=1 + number % 20)
        for number, file in enumerate(files)
    ]
    results = entrawl.json("crawl", "--file", "-", stdin="\n".join(urls))
    assert [(result["url"], result["reason"]) for result in results] == [(url, None) for url in urls]
    # Some pages were published with such marks in them.
    garbled = [
        result["url"]
        for body, result in zip(bodies, results, strict=True)
        if sum(result["text"].count(mark) for mark in marks if mark.encode() not in body) > 5
    ]
    assert garbled == []
