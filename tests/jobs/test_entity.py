"""The entity job through the command line, with real Redis and workers, on synthetic sources."""

import json

import pytest

from entrawl.api.entities import Entities
from entrawl.demo.scenes.entity import build
from entrawl.demo.web import Web
from extractors.errors import InputError
from tests.support import pywb
from tests.support.parking import PARKED
from tests.support.services import recorded, synthetic
from tests.support.web import Web as Recordings
from tests.support.web import stall


@pytest.fixture
def web(entrawl, tmp_path):
    with Web() as web:
        build(web, tmp_path)
        entrawl.env |= web.environment()
        yield web


def titles(result):
    return [uri["title"] for uri in result["uris"]]


def asked(web, service):
    return [query for name, query in web.requests if name == service]


def test_a_parked_website_is_dead_and_lends_no_title(entrawl, web):
    url = web.page("lapsed", "/", "", html=PARKED, indexed=False, years=[2003])
    web.item("Q7", "Nils Orn", "baker", website=url)
    [[site]] = [result["uris"] for result in entrawl.json("entity", "Q7")]
    assert (site["alive"], site["reason"], site["title"], site["years"]) == (False, "parked", None, [2003])


def test_two_people_who_share_a_name(entrawl, web):
    vague = "Mira Voss has news. " + "It was a long year. " * 12
    web.page("blog", "/a", "Mira Voss: news", f"{vague}Mira Voss, the composer, rests.")
    web.page("blog", "/b", "Mira Voss: more", f"{vague}Mira Voss, the swimmer, rests.")
    late = "<title>Festival</title><p>" + "Many guests came. " * 60 + "So did the cellist Mira Voss."
    web.page("festival", "/", "Festival", "So did the cellist Mira Voss.", html=late)
    web.page("club", "/", "Our guest", "The cellist Mira Voss came.", status=403)
    web.page("clinic", "/", "Mira Voss, dentist", "Mira Voss is a dentist.")
    web.item("Q1", "Nils Orn", "list of people", instance_of=4167410)
    web.page("bakery", "/", "Nils Orn", "Nils Orn bakes bread for the Lantern Quartet.")
    web.item("Q2", "Ada Lark", "tennis player")
    web.item("Q3", "Ada Lark", "British botanist")
    for number in range(25):
        web.page("sport", f"/{number}", "Ada Lark", "Tennis news.")
    herbarium = web.page("herbarium", "/", "Ada Lark", "The botanist and her ferns.")
    names = "mira voss", "Q9002", "Mira Voss (swimmer)", "Nils Orn", "Q404", "Q3", "Lantern Quartet"

    results = cellist, swimmer, by_title, baker, missing, crowded_out, _ = entrawl.json("entity", *names)

    assert cellist["entity"] == {
        "key": "Q9001", "label": "Mira Voss", "type": "person", "description": "cellist and composer"
    }  # fmt: skip
    assert [other["key"] for other in cellist["others"]] == ["Q9002"]
    assert titles(cellist) == [
        *("Mira Voss, cellist", "Mira Voss", "Mira Voss: recordings", None),
        *("An evening with Mira Voss", "Mira Voss: news", "Our guest"),
    ]
    home, _, _, first_home, *_ = cellist["uris"]
    assert (home["score"], home["votes"]) == (25, {"wikidata": 10, "wikipedia": 10, "searxng": 5})
    assert home["alive"]
    assert "plays the cello" in home["snippet"]
    assert (first_home["alive"], first_home["years"]) == (False, [2001, 2002, 2003, 2004, 2005])
    assert first_home["captures"][0]["link"].endswith(f"/20010615120000/{first_home['url']}")
    assert [other["label"] for other in cellist["related"]] == ["Lantern Quartet"]

    assert titles(swimmer) == ["Mira Voss (swimmer)", "Mira Voss wins again", "Mira Voss: more"]
    assert by_title["entity"] == swimmer["entity"]
    assert (baker["entity"]["key"], titles(baker)) == ("name:nils orn", ["Nils Orn"])
    assert [[problem["reason"] for problem in result["problems"]] for result in results] == [
        [], [], [], [], ["no_such_entity"], [], []
    ]  # fmt: skip
    assert missing["uris"] == []
    assert [(uri["url"], uri["score"]) for uri in crowded_out["uris"]] == [(herbarium, 5)]

    web.requests.clear()
    shown = entrawl("entity", "mira voss").stdout
    assert "Others have this name; give a key for one:\n  Mira Voss (Q9002, swimmer)" in shown
    assert entrawl.json("uris", "Q9001") == cellist["uris"]
    assert web.requests == []


def test_outages_are_named_and_a_retry_cures_them(entrawl, web):
    web.down = {"searxng", "cdx"}
    [result] = entrawl.json("entity", "Mira Voss")
    assert [(one["source"], one["reason"]) for one in result["problems"]] == [
        ("searxng", "http_500"),
        ("cdx", "http_500"),
    ]
    assert result["uris"][0]["score"] == 20

    web.down = set()
    [result] = entrawl.json("retry", 1)
    assert (result["problems"], result["uris"][0]["score"], result["uris"][0]["years"][0]) == ([], 25, 2012)


def test_dbpedia_types_and_an_archives_hits_date(entrawl, web):
    web.item("Q1", "Lark Abbey", instance_of=44613, title="Lark Abbey")  # A class that only DBpedia knows.
    url = web.site("abbey") + "/"
    hit = {"originalURL": url, "title": "Lark Abbey", "tstamp": "19990101000000"}
    with Recordings() as arquivo:
        arquivo.add("/textsearch", synthetic({"response_items": [hit]}))
        entrawl.env["ENTRAWL_SOURCES__ARQUIVO__URL"] = arquivo.url()
        entrawl.env["ENTRAWL_SOURCES__ARQUIVO__ENABLED"] = "true"
        [result] = entrawl.json("entity", "Lark Abbey", "--pages", 0, "--dates", 0)
    assert result["entity"]["type"] == "place"
    assert (result["uris"][1]["votes"], result["uris"][1]["years"]) == ({"arquivo": 5}, [1999])
    assert result["uris"][1]["captures"][0]["link"].endswith(f"/wayback/19990101000000/{url}")


def test_without_wikidata_the_store_resolves_and_namesakes_stay_apart(entrawl, web):
    entrawl("entity", "Q9001", "--source", "wikidata", "--pages", 0)
    assert {name for name, _ in web.requests} == {"wikidata"}

    web.down = {"wikidata"}
    known, bare = entrawl.json("entity", "Mira Voss", "Lantern Quartet", "--dates", 0)
    assert (known["entity"]["key"], bare["entity"]["key"]) == ("Q9001", "name:lantern quartet")
    assert "An evening with Mira Voss" in titles(known)
    assert "Mira Voss wins again" not in titles(known)
    assert [problem["source"] for problem in known["problems"]] == ["wikidata"]
    assert not asked(web, "cdx")


def test_with_no_source_in_reach_the_job_fails(entrawl, web):
    web.down = {"wikidata", "wikipedia", "searxng", "cdx"}
    name, qid = entrawl.json("entity", "Mira Voss", "Q9001", status=1)
    assert [problem["source"] for problem in name["problems"]] == ["searxng", "wikidata", "wikipedia"]
    assert [problem["source"] for problem in qid["problems"]] == ["wikidata"]

    entrawl("vote", "Mira Voss", web.site("voss"), "--curator", "test")
    assert "Problem with cdx: HTTP 500" in entrawl("entity", "Mira Voss", "--source", "cdx", status=1).stdout


def test_a_list_in_another_language_spends_few_requests(entrawl, web, tmp_path):
    link = web.site("atlas") + "/"
    for number in range(1, 61):
        facts = {"identifiers": {"P9001": str(number)}, "title": f"Ort {number}", "links": [link]}
        web.item(f"Q{number}", f"Ort {number}", "Stadt", instance_of=515, lang="de", **facts)
    rows = "".join(f"Falsch, {number};Q{number}\r\n" for number in range(1, 61))
    (tmp_path / "orte.csv").write_text(f"Name;QID\r\n{rows}", "utf-8-sig")
    command = "entity", "--file", "orte.csv", "--lang", "de", "--pages", 0, "--dates", 0

    results = entrawl.json(*command, "--source", "wikidata", "--source", "wikipedia")

    assert [result["entity"]["label"] for result in results] == [f"Ort {number}" for number in range(1, 61)]
    assert [uri["votes"] for uri in results[59]["uris"]] == [
        {"wikidata": 10, "wikipedia-search": 5},
        {"wikipedia": 10},
        {"wikidata": 5},
    ]
    assert sorted(query["ids"].count("|") + 1 for query in asked(web, "wikidata") if "ids" in query) == [
        1,
        10,
        25,
        25,
    ]

    limited = {"ENTRAWL_SOURCES__WIKIDATA__RATE": "10", "ENTRAWL_SOURCES__WIKIPEDIA__RATE": "10"}
    estimates = {one["source"]: one for one in entrawl.json(*command, "--dry-run", **limited)}
    assert estimates["wikipedia"]["requests"] == 180
    assert estimates["wikipedia"]["seconds"] > 180 * 6
    assert "This takes about 26 min" in entrawl(*command, "--detach", **limited).stderr


def test_uris_show_before_slow_sources_answer(entrawl, web):
    with Recordings() as slow:
        entrawl.env["ENTRAWL_SOURCES__SEARXNG__URL"] = slow.add("/search", stall)
        process = entrawl.start("entity", "Mira Voss")
        assert any(line.startswith("Found so far for Mira Voss") for line in process.stderr)
        assert process.stderr.readline().strip() == web.site("voss") + "/"


def test_the_users_own_collection_needs_no_network(entrawl, web):
    filler = "The festival had many guests. " * 40
    urls = [
        web.page("own", "/1", "Nils Orn", "Nils Orn bakes."),
        web.page("own", "/2", "A baker's day", f"Nils Orn rises early. {filler} Nils Orn sleeps."),
        web.page("own", "/3", "Festival", f"{filler} Nils Orn came too."),
    ]
    entrawl("crawl", *urls)
    web.requests.clear()
    [result] = entrawl.json("entity", "Nils Orn", "--source", "local")
    assert sorted(uri["url"] for uri in result["uris"]) == urls[:2]
    assert web.requests == []


def test_imported_entities_are_known_by_their_brackets_and_aliases(entrawl, tmp_path):
    (tmp_path / "names.csv").write_text(
        "name,qid,aliases\nNora Pike (swimmer),Q2,\nNils Orn (baker),,\nVoria (state),,\nCologne,,Köln\n"
    )
    texts = [
        "Nora Pike is a swimmer.",
        "Nora Pike is a painter.",
        "Nils Orn is a baker.",
        "Nils Orn is a judge.",
    ]
    texts += ["Voria is a state.", "Köln liegt am Rhein."]
    pages = [{"url": f"http://{n}.example/", "title": text, "text": text} for n, text in enumerate(texts)]
    (tmp_path / "pages.jsonl").write_text("\n".join(map(json.dumps, pages)))
    entrawl("import", "entities", "names.csv")
    entrawl("import", "documents", "pages.jsonl")
    results = entrawl.json("entity", "Q2", "Nils Orn (baker)", "Voria (state)", "Köln", "--source", "local")
    assert [titles(result) for result in results] == [[texts[n]] for n in (0, 2, 4, 5)]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        (" ", {}, "no name was given"),
        ("x" * 251, {}, "1 to 250 characters"),
        ("Ada", {"lang": "a/b"}, "not the code of a Wikipedia"),
        ("Ada", {"dates": -1}, "cannot be negative"),
        ("Ada", {"sources": ["lrclib"]}, "try --source wikidata"),
    ],
)
def test_bad_input(name, options, message):
    with Entities(sources={"lrclib": {"enabled": True}}) as api, pytest.raises(InputError, match=message):
        api.plan_entity(name, **options)


def test_a_recorded_entity(entrawl, shared):
    async def wikidata(request):
        recording = {"Q1299": "entitydata_Q1299"}.get(request.query["ids"], "entitydata_P434")
        return await recorded(shared, f"wikidata/{recording}")(request)

    with Recordings() as server:
        entrawl.env["ENTRAWL_SOURCES__WIKIDATA__URL"] = server.add("/w/api.php", wikidata)
        entrawl.env |= {"ENTRAWL_SOURCES__WIKIDATA__RATE": "0", "ENTRAWL_SOURCES__WIKIDATA__ENABLED": "true"}
        [result] = entrawl.json("entity", "Q1299", "--source", "wikidata", "--pages", 0)  # The URIs are real.
    assert (result["entity"]["label"], result["entity"]["type"]) == ("The Beatles", "organisation")
    assert [uri["uri"].split("/")[0] for uri in result["uris"][:3]] == [
        *("www.thebeatles.com", "en.wikipedia.org", "musicbrainz.org")
    ]


def test_dated_by_a_real_pywb(entrawl, web, shared, tmp_path_factory):
    warcs = [shared / "data/warc" / name for name in ("iana.warc.gz", "dupes.warc.gz", "example.warc.gz")]
    links = ["http://example.com/", "http://www.iana.org/about", "http://www.iana.org/never-captured"]
    web.item("Q1", "IANA", website="https://www.iana.org/", title="IANA", links=links)
    with pywb.serve(tmp_path_factory.mktemp("pywb"), warcs) as collection:
        entrawl.env["ENTRAWL_SOURCES__CDX__URL"] = collection
        [result] = entrawl.json("entity", "IANA", "--pages", 0)  # The URIs are real, so none is fetched.
        [copy] = entrawl.json("crawl", "http://www.iana.org/about", "--source", "cdx")
    uris = {uri["uri"]: uri for uri in result["uris"]}
    assert result["problems"] == []
    assert uris["www.iana.org"]["years"] == uris["www.iana.org/about"]["years"] == [2014]
    assert uris["example.com"]["years"] == [2014, 2017]
    assert uris["www.iana.org/never-captured"]["years"] == []
    assert uris["www.iana.org"]["captures"][0]["link"] == f"{collection}/20140126200624/http://www.iana.org/"
    assert "Internet Assigned Numbers Authority" in copy["text"]
