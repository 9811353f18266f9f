import csv
import io
import json
from xml.etree import ElementTree

import pytest
from aiohttp import web as http

from entrawl.api.cooccur import Cooccurrences
from entrawl.demo.web import Web
from extractors.errors import InputError
from extractors.uris import unify
from tests.support import web as raw
from uristore.documents import StoredDocument
from uristore.rows import save
from uristore.subjects import Subject, name_rows

CORPUS = [
    "Ash plays jazz. Ash and Birch love jazz.",
    "jazz artists such as Ash and Birch",
    "Cedar and other rock artists play grunge with Birch.",
    "Cedar is grunge.",
]
INSTANCES, CATEGORIES = ["Ash", "Birch", "Cedar", "Dune"], ["jazz", "rock"]
SYNONYMS = {"rock": ["grunge"]}
PATTERNS = ["[genre] artists such as [artist]", "[artist] and other [genre] artists"]
PAIRS = ["Ash jazz", "Birch jazz", "Birch rock", "Cedar rock", "Ash Birch", "Birch Cedar"]
# Queries, and the counts of PAIRS. With the synonym there are n = 4 instances and m = 3 categories.
ON_PAPER = {
    "pm": (2 * (4 + 3), [2, 1, 1, 3, 1, 1]),
    "pcm": (4 * 3 + 6, [2, 2, 2, 3, 2, 1]),
    "dm": (4 + 3, [6, 5, 4, 6, 5, 2]),
}


def collect(api, texts, *rows):
    pages = [
        StoredDocument.of(unify(f"http://x.example/{n}"), "", text, "2004") for n, text in enumerate(texts)
    ]
    with api._workspace.store.write() as connection:
        save(connection, [*pages, *rows])


def enqueue(api, method, **choices):
    patterns = PATTERNS if method == "pm" else ()
    return api.cooccur(INSTANCES, CATEGORIES, synonyms=SYNONYMS, method=method, patterns=patterns, **choices)


def exported(entrawl):
    counts = {}
    for row in entrawl.json("export", "cooccurrence"):
        assert row["evidence"]
        counts.setdefault((row["method"], row["engine"]), {})[f"{row['instance']} {row['other']}"] = row[
            "count"
        ]
    return counts


def write_lists(folder, **more):
    files = {"instances": INSTANCES, "categories": CATEGORIES, "synonyms": ["grunge\trock"], **more}
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines))
    return [word for name in files for word in (f"--{name}", name)]


def test_each_method_gives_the_counts_worked_out_on_paper(entrawl, database_url, monkeypatch):
    monkeypatch.setenv("ENTRAWL_DATABASE_URL", database_url)
    with Cooccurrences() as api:
        collect(api, CORPUS)
        jobs = {method: enqueue(api, method, neighbours=0) for method in ON_PAPER}
        shallow = enqueue(api, "dm", top_k=1)
        entrawl("work", "--burst", "--fetchers", 1, "--extractors", 1)
        for method, job in jobs.items():
            ash, _, cedar, dune = job.results()
            assert api.run(job.id).queries == ON_PAPER[method][0]
            assert ash.counts == {"jazz": ON_PAPER[method][1][0], "rock": 0}
            assert (ash.category, cedar.category, dune.category, dune.confidence) == (
                "jazz",
                "rock",
                None,
                None,
            )
        assert api.run().flags.top_k == 1
        assert next(shallow.results()).counts["jazz"] == 4
        assert api.heat_map(jobs["dm"].id, 1, 1)[0].heat == [1, 0.8]
        assert [one.text for one in api.snippets("cedar", "ROCK", jobs["dm"].id)] == CORPUS[2:]
        assert {(one.url, one.text) for one in api.snippets("Cedar", "rock", jobs["pcm"].id)} == {
            (f"http://x.example/{n}", CORPUS[n]) for n in (2, 3)
        }
        assert [run.id for run in api.runs()] == [4, 3, 2, 1]
    for run, (method, (_, counts)) in enumerate(ON_PAPER.items(), 1):
        rows = list(
            csv.DictReader(
                io.StringIO(entrawl("export", "cooccurrence", "--run", run, "--format", "csv").stdout)
            )
        )
        assert {f"{r['instance']} {r['other']}": int(r["count"]) for r in rows} == dict(
            zip(PAIRS, counts, strict=True)
        )
        assert {(r["method"], r["engine"], bool(r["date"] and r["evidence"])) for r in rows} == {
            (method, "local", True)
        }


def test_a_web_engine_gives_the_same_counts_and_keeps_them_apart(entrawl, monkeypatch):
    with Web() as web:
        for name, value in web.environment("searxng").items():
            monkeypatch.setenv(name, value)
        for n, text in enumerate(CORPUS):
            web.page("site", f"/{n}", "", text)
        with Cooccurrences() as api:
            with pytest.raises(InputError, match="searxng gives no hit counts"):
                enqueue(api, "pcm", sources=["searxng"])
            with pytest.raises(InputError, match="cannot be mixed"):
                enqueue(api, "dm", sources=["searxng", "local"])
            enqueue(api, "pm")
            enqueue(api, "dm").wait()
            api.job(1).wait()
            assert [name for name, _ in web.requests].count("searxng") == ON_PAPER["pm"][0] + ON_PAPER["dm"][
                0
            ]
            assert api.plan_cooccur(INSTANCES).sources == ["local"]  # The pages that were read are in it now.
    assert exported(entrawl) == {
        (method, "searxng"): dict(zip(PAIRS, ON_PAPER[method][1], strict=True)) for method in ("pm", "dm")
    }


def test_an_unanswered_query_is_no_count_of_zero(entrawl, tmp_path):
    refused, text = {'"Cedar"'}, "<title>Gigs</title><p>Ash and Cedar play jazz.</p>"

    async def engine(request):
        if request.query["q"] in refused or "all" in refused:
            return http.Response(status=400)
        hits = [{"url": page, "title": "", "content": ""}] * (request.query["q"].strip('"') in text)
        return http.json_response({"results": hits})

    with raw.Web() as web:
        page = web.add("/page", text)
        web.add("/search", engine)
        entrawl.env |= {"ENTRAWL_SOURCES__SEARXNG__URL": web.url(), "ENTRAWL_SOURCES__SEARXNG__RATE": "0"}
        entrawl.env["ENTRAWL_SOURCES__SEARXNG__ENABLED"] = "true"
        command = ["cooccur", *write_lists(tmp_path), "--source", "searxng", "--method", "dm"]
        ash, _, cedar, _ = entrawl.json(*command)
        assert (ash["category"], ash["problems"]) == ("jazz", [])
        assert (cedar["category"], cedar["counts"]) == (None, {"jazz": None, "rock": None})
        assert cedar["problems"] == ["searxng: http_400"]
        refused.clear()
        assert entrawl.json("retry", 1)[2]["counts"] == {"jazz": 2, "rock": 0}
        with Cooccurrences() as api:
            assert [(one.url, one.title) for one in api.snippets("Ash", "jazz")] == [(page, "Gigs")]
        refused.add("all")
        assert entrawl.json(*command, "--refresh", status=1)[0]["counts"] == {"jazz": None, "rock": None}


def test_the_default_scoring_from_the_command_line(entrawl, tmp_path):
    mirrors = [
        f"Cedar was seen at a jazz club near the old harbour wall, said mirror {n}." for n in range(30)
    ]
    known = [Subject("Q1", "Dune"), *name_rows("Q1", ["Dune"], ["Sandhill", "Ash"])]
    with Cooccurrences() as api:
        more = [
            "Ash met Sandhill.",
            "Cedar, whose long and loud career is the history of grunge itself, say critics who were there.",
        ]
        collect(api, [*CORPUS, *mirrors, *more], *known)
    truth = ["Ash\tjazz", "cedar\tRock", "Dune\trock", "Unlisted\tpop"]
    command = ["cooccur", *write_lists(tmp_path, truth=truth, tags=["love", "R&B <b>"]), "--explain"]
    done = entrawl(*command, "--json")
    ash, _, cedar, dune = map(json.loads, done.stdout.splitlines())
    assert (ash["category"], cedar["category"], cedar["engine"]) == ("jazz", "rock", "local")
    assert ([one["name"] for one in dune["related"]], dune["own_category"]) == (["Ash"], None)
    assert ash["tags"][0]["name"] == "love"
    assert len(cedar["evidence"]["rock"]) == 3  # The longest page ranks below all the mirrors.
    with Cooccurrences() as api:
        assert len(api.snippets("Cedar", "jazz")) == 1
    assert ash["evidence"]["jazz"][0] == {"url": "http://x.example/0", "title": "", "text": CORPUS[0]}
    assert "Accuracy: 66.7% (2 of 3)" in done.stderr
    assert "1  rock taken for jazz: Dune" in done.stderr

    entrawl("export", "cooccurrence", "--output", "graph.graphml")
    graph = ElementTree.parse(tmp_path / "graph.graphml")
    labels = {node.get("id"): node[0].text for node in graph.iterfind(".//{*}node")}
    edges = {(labels[e.get("source")], labels[e.get("target")]): e for e in graph.iterfind(".//{*}edge")}
    assert list(labels.values()) == [*INSTANCES, *CATEGORIES, "love", "R&B <b>"]
    assert float(edges["Ash", "jazz"][0].text) == ash["counts"]["jazz"]
    assert edges["Ash", "Birch"][1].text == "true"


def test_only_the_default_scoring_reads_a_categorys_plural(entrawl):
    with Cooccurrences() as api:
        collect(api, ["The otter is among the mammals that hunt in rivers and lakes for fish."])
        runs = [api.cooccur(["otter"], ["fish", "mammal"], method=one).run() for one in (None, "dm")]
    assert [answer.category for [answer] in runs] == ["mammal", "fish"]


def test_search_from_the_command_line(entrawl):
    with Cooccurrences() as api:
        collect(api, [*CORPUS, "Birch and Ash, Birch and Ash"])
    assert [hit["snippet"] for hit in entrawl.json("search", "jazz artists")] == [CORPUS[1]]
    assert entrawl.json("search", "Ash and Birch")[-1]["url"] == "http://x.example/4"
    assert entrawl("search", "--phrase", "ash and birch", "--count", "--rebuild").stdout == "2\n"
    assert "No document" in entrawl("search", "jazz", "--year", 1999).stderr


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"instances": [" "]}, "no instance"),
        ({"instances": ["x" * 500]}, "over 400 characters"),
        ({"instances": map(str, range(2000)), "method": "pcm"}, "2,003,000 queries"),
        ({"method": "best"}, "no method called"),
        ({"top_k": 0}, "--top-k is 0"),
        ({"neighbours": -1}, "--neighbours is -1"),
        ({"patterns": PATTERNS}, "add --method pm"),
        ({"method": "pm", "patterns": ["like [band]"]}, "needs two slots"),
        ({"synonyms": {"punk": ["oi"]}}, "in none of the lists"),
        ({"truth": {"Ash": "pop"}}, "no line of the truth"),
        ({"truth": {"jazz": "Ash"}}, "order of its columns"),
        ({"sources": ["bing"]}, "no source called"),
    ],
)
def test_bad_input_is_refused_before_a_job_exists(choices, message):
    with Cooccurrences() as api:
        with pytest.raises(InputError, match=message):
            api.cooccur(**{"instances": INSTANCES, "categories": CATEGORIES, **choices})
        assert api.jobs() == []
