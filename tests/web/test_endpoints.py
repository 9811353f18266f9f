import json
import re
from pathlib import Path
from urllib.parse import quote

import msgspec
import pytest

from entrawl.web.endpoints import routes
from entrawl.web.openapi import answer_of
from tests.support.commands import eventually
from tests.support.explorer import ODD_KEY, Server


def every_item(server, path):
    items, after = [], ""
    while after is not None:
        page = server(f"{path}?limit=2&after={quote(str(after))}").json
        items, after = items + page["items"], page["after"]
    return items


@pytest.mark.parametrize(
    "path",
    [
        "/api/entities",
        "/api/entities/Q1/uris",
        "/api/jobs",
        "/api/jobs/{cooccur}/results",
        "/api/runs/{cooccur}/answers",
    ],
)
def test_pages_add_up_to_the_whole(server, jobs, path):
    path = path.format(**jobs)
    whole = server(f"{path}?limit=1000").json
    assert len(whole["items"]) > 2
    assert every_item(server, path) == whole["items"]


@pytest.mark.parametrize(
    ("query", "uris"),
    [("year=2003", ["pages.example/~mira"]), ("tag=Cello", ["voss.example"]), ("source=serper", [])],
)
def test_uris_are_filtered(server, query, uris):
    assert [uri["uri"] for uri in server(f"/api/entities/mira%20voss/uris?{query}").json["items"]] == uris


def test_a_key_may_hold_any_character(server):
    assert server(f"/api/entities/{quote(ODD_KEY, safe='')}").json["key"] == ODD_KEY


def test_a_vote_is_cast_and_taken_back(server):
    path = "/api/entities/Q3"
    server(f"{path}/votes", {"url": "new.example", "curator": "ann", "vote": 9, "tags": ["tour"]})
    best = server(f"{path}/uris").json["items"][0]
    assert (best["uri"], best["votes"], best["tags"]) == ("new.example", {"user": 9}, ["tour"])
    assert server(f"{path}/votes?url=new.example&curator=ann", method="DELETE").status == 200
    assert [uri["uri"] for uri in server(f"{path}/uris").json["items"]] == ["arabic.example"]


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/api/entities/Mira%20Vos", None, 404, "did you mean 'Mira Voss'"),
        ("/api/entities?limit=0", None, 400, "limit: expected int >= 1"),
        ("/api/entities?limt=5", None, 400, "unknown field limt"),
        ("/api/entities?after=%00", None, 400, "not text"),
        ("/api/suggestions", None, 400, "missing required field q"),
        ("/api/jobs/999", None, 404, "there is no job 999"),
        ("/api/jobs/999/events", None, 404, "there is no job 999"),
        (f"/api/jobs/{10**30}", None, 400, "job: expected int"),
        ("/api/runs/999/answers", None, 404, "not a finished co-occurrence run"),
        ("/api/lyrics?artist=a&title=b", None, 404, "not been searched for"),
        ("/api/nowhere", None, 404, "nothing at this address"),
        ("/api/workers", {}, 405, "method"),
        ("/api/jobs", b"{", 400, "/api describes the body"),
        ("/api/jobs", b"", 400, "/api describes the body"),
        ("/api/jobs", {"kind": "entity", "names": []}, 400, "no name was given"),
        ("/api/jobs", {"kind": "entity", "names": ["A"], "sources": ["bing"]}, 400, "no source called"),
        ("/api/entities/Q1/votes", {"url": "javascript:1", "curator": "a"}, 400, "no http(s) address"),
        ("/api/entities/Q1/votes", {"url": "a.example", "curator": "a", "vote": 11}, 400, "from 1 to 10"),
    ],
)
def test_errors_name_their_cause(server, path, body, status, words):
    answer = server(path, body)
    assert answer.status == status
    assert words in answer.json["error"]


def test_jobs_run_with_no_further_set_up(server, jobs):
    assert {server(f"/api/jobs/{job}").json["job"]["state"] for job in jobs.values()} == {"done"}
    assert {worker["role"] for worker in server("/api/workers").json} == {"fetcher", "extractor"}
    crawled = server(f"/api/jobs/{jobs['crawl']}/results").json["items"]
    assert [page["reason"] for page in crawled] == [None, "http_404", "invalid_url"]
    assert server(f"/api/jobs/{jobs['crawl']}").json["reasons"] == {"http_404": 1, "invalid_url": 1}
    assert re.search(r'entrawl_jobs{state="done"} [1-9]', server("/metrics").text)


def test_without_workers_a_job_waits_for_a_fleet(entrawl, web):
    server = Server(entrawl, "--no-workers")
    server("/api/jobs", {"kind": "crawl", "urls": [web.site("brandt") + "/"]})
    assert "entrawl work" in server("/jobs/1").text
    assert server("/api/jobs/1/cancel", b"").json["job"]["state"] == "cancelled"
    assert server("/api/jobs/1/retry", b"").json["job"]["state"] == "queued"
    assert server("/api/workers").json == []
    entrawl.start("work", "--extractors", 1)
    *_, last, end = re.findall(r"event: (\w+)\ndata: (.*)\n\n", server("/api/jobs/1/events").text)
    assert (json.loads(last[1])["progress"]["job"]["state"], end[0]) == ("done", "end")
    eventually(lambda: len(server("/api/workers").json) == 2)


def test_every_listing_works_on_postgresql(entrawl, postgres):
    server = Server(entrawl, "--no-workers", ENTRAWL_DATABASE_URL=postgres.new_database())
    paths = [
        "/",
        "/search?q=a",
        "/documents?q=a",
        "/entities",
        "/songs",
        "/categories",
        "/collection",
        "/jobs",
    ]
    assert {path: server(path).status for path in paths} == dict.fromkeys(paths, 200)


def test_every_answer_has_the_type_that_is_described(server, jobs):
    values = {"name": "Q1", "number": 1, "job": jobs["cooccur"], "q": "cello", "instance": "Sleet"}
    values |= {"other": "heavy metal", "artist": "The Tin Herons", "title": "Slack Water"}
    description = server("/api/openapi.json").json
    for route in routes:
        operation = description["paths"][route.path][route.method.lower()]
        media, kinds = answer_of(route)
        if route.method == "GET":
            needed = [
                one["name"] for one in operation["parameters"] if one["required"] and one["in"] == "query"
            ]
            query = "&".join(f"{name}={quote(values[name])}" for name in needed)
            answer = server(f"{route.path.format(**values)}?{query}")
            assert (answer.status, answer.headers.get_content_type()) == (200, media), route.path
            if media == "application/json":
                assert any(is_a(kind, answer.text) for kind in kinds), route.path
    references = set(re.findall(r"#/components/schemas/([^\"]+)", json.dumps(description)))
    assert references == description["components"]["schemas"].keys()


def is_a(kind, text):
    try:
        msgspec.json.decode(text, type=kind)
    except msgspec.ValidationError:
        return False
    return True


def test_the_manual_lists_every_route():
    manual = (Path(__file__).parents[2] / "docs/http-api.md").read_text()
    listed = re.findall(r"^\| `([A-Z]+) (\S+)`", manual, re.MULTILINE)
    assert sorted(listed) == sorted((route.method, route.path) for route in routes)
